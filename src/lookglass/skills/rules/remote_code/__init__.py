"""Code and orders that the skill does not hold."""
