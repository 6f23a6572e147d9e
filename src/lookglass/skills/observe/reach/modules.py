"""The files that an import may load."""

import sys

from lookglass.code.facts import Language
from lookglass.skills.bundle import File
from lookglass.skills.observe.reach.paths import Paths
from lookglass.skills.observe.reach.reference import Reference

_NODE_ENDINGS = (
    *("", ".js", ".ts", ".mjs", ".cjs", ".tsx", ".jsx", ".mts"),
    *("/index.js", "/index.ts", "/index.mjs"),
)
_ENDINGS = {
    Language.PYTHON: (".py", "/__init__.py", "/__main__.py"),
    Language.JAVASCRIPT: _NODE_ENDINGS,
    Language.TYPESCRIPT: _NODE_ENDINGS,
    Language.RUBY: ("", ".rb"),
    Language.PERL: ("", ".pl", ".pm"),
    Language.LUA: ("", ".lua"),
    Language.RUST: (".rs",),
    Language.GO: ("/*.go",),
}
_DEEPEST_MODULE = 12


def modules_of(paths: Paths, reference: Reference, origin: str, purpose: object) -> list[File]:
    if reference.language is Language.PYTHON:
        return _python_modules(paths, reference, origin, purpose)
    path = reference.path
    outside = ".." in path or origin.startswith("..") or bool(reference.folder)
    # TypeScript imports `a.ts` as `a.js`.
    for stem in dict.fromkeys((path, path.removesuffix(".js"))):
        for ending in _ENDINGS.get(reference.language or Language.GENERIC, ("",)):
            name = stem + ending
            may_exist = outside or "*" in ending or paths.has_name(name.rpartition("/")[2])
            if found := may_exist and paths.find(
                name, origin, reference.folder, outside=outside, purpose=purpose
            ):
                return [file for file in found if not file.path.endswith(".json")]
    return []


def _python_modules(paths: Paths, reference: Reference, origin: str, purpose: object) -> list[File]:
    """`import a.b` runs `a/__init__.py` too. The last part may be a name within a module."""
    name = reference.path.lstrip("./")
    dots = reference.path.removesuffix(name)
    parts = name.split("/")[:_DEEPEST_MODULE]
    is_standard = not dots and parts[0] in sys.stdlib_module_names
    is_command = parts[-1] == "__main__"
    outside = not is_standard and (
        is_command or ".." in dots or origin.startswith("..") or bool(reference.folder)
    )
    stems = ["/".join(parts[:count]) for count in range(1, len(parts) + 1)]
    found: list[File] = []
    for path in (stem + ending for stem in stems for ending in (".py", "/__init__.py")):
        if outside or paths.has_name(path):
            exact = paths.find(dots + path, origin, reference.folder, outside=outside)
            if exact or is_standard or not paths.has_name(path):
                found += exact
            else:  # The search path can be set in too many ways to follow.
                found += paths.by_ending(path, purpose) or []
    return found
