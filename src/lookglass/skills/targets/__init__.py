"""Turns what the user named into bundles of files."""
