"""Settings, errors, cancellation and worker processes."""
