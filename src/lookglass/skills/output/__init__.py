"""Writes reports for people and for other programs."""
