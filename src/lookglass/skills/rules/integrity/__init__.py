"""Files that are not what they seem, or could not be read."""
