"""The packages that a skill installs, and where they come from."""
