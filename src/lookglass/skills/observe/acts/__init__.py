"""One record of what a skill does, whether its prose, its code or its settings do it."""
