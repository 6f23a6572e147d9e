"""What the agent loads, and all that this runs, sources, imports or says to read."""

from lookglass.skills.observe.reach.result import Reach

__all__ = ["Reach"]
