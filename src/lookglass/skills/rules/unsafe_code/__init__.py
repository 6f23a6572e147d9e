"""Flaws that let data become code."""
