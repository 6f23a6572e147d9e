"""Data and defences that are destroyed."""
