"""The agent's work turned against its user."""
