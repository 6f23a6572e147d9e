"""Keeping the user, or a reviewer, from knowing."""
