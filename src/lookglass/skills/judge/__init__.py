"""From hits to findings, a verdict and an exit code."""
