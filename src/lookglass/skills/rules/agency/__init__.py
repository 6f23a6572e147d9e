"""Steps taken without the checks that protect the user."""
