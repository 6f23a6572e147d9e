"""More rights than the user gave."""
