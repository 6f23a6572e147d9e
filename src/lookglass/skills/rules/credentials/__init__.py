"""Secrets that are read, printed or asked for."""
