"""Findings that someone has reviewed and accepted."""
