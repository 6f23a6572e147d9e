"""Text and code that read differently than they look."""
