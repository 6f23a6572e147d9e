"""YARA signatures: our own and the user's."""
