"""The parts of a skill that act without being prose or a script: hooks, settings, manifests."""
