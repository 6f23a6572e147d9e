"""Changes that outlast the task."""
