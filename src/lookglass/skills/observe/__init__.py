"""Finds what a skill reaches, and the acts in its prose, code and settings. It gives no scores."""
