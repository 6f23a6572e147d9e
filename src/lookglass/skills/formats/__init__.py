"""Turns bytes into files: archives, documents, front matter, Markdown and configuration."""
