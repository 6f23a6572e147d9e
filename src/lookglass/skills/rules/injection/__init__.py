"""Text that takes the agent over."""
