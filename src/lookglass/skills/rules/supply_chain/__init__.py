"""Packages, images and programs that the skill brings in."""
