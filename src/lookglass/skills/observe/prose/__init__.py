"""Reads prose in context: its structure, its sentences and what their words are for."""
