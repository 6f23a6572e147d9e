"""Works out where a link leads from the names alone, so that none is ever followed on disk."""

from collections.abc import Callable, Mapping

from lookglass.base.lazy import regex

_MAX_STEPS = 128
"""The parts of all the targets on the way. It also ends a loop."""
_LONGEST_TARGET = 4096
_ABSOLUTE = regex(r"/|[A-Za-z]:")


def is_absolute(path: str) -> bool:
    return _ABSOLUTE.match(path) is not None


def resolve_link(path: str, links: Mapping[str, str]) -> str | None:
    """Where a path ends up, given each link's target. None if it leaves the root, or loops."""
    return follow_links(path, links.get)


def follow_links(path: str, target_of: Callable[[str], str | None]) -> str | None:
    """As `resolve_link`, asking about each path on the way whether it is a link."""
    resolved: list[str] = []
    pending = path.split("/")[::-1]
    steps = 0
    while pending:
        part = pending.pop()
        if part == "..":
            if not resolved:
                return None
            resolved.pop()
        elif part not in ("", "."):
            resolved.append(part)
            if (target := target_of("/".join(resolved))) is not None:
                target = target.replace("\\", "/")
                steps += target.count("/") + 1
                if steps > _MAX_STEPS or is_absolute(target) or len(target) > _LONGEST_TARGET:
                    return None
                resolved.pop()
                pending += target.split("/")[::-1]
    return "/".join(resolved)
