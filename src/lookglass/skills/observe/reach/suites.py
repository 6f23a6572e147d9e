"""Which files look like tests, and which of them a test runner collects."""

from lookglass.base.lazy import regex

_TEST_PATH = regex(
    r"(?i)(?:^|/)(?:tests?|__tests__|specs?|fixtures?|test[-_]?data|evals?|benchmarks?)/"
    r"|(?:^|/)test[-_][^/]*$|[._-](?:test|spec)s?\.\w+$"
)
_PYTHON = r"(?:^|/)(?:test[^/]*|[^/]*_test|conftest|tests?/__init__)\.py$"
_NODE = r"(?:[._-](?:test|spec)|(?:^|/)(?:__tests__/.*|test/[^/]*|test-[^/]*))\.[cm]?[jt]sx?$"
_COLLECTED = {
    **dict.fromkeys(("pytest", "py.test", "unittest", "nose2", "tox", "nox"), _PYTHON),
    **dict.fromkeys(("jest", "vitest", "mocha", "ava", "node", "bun", "deno"), _NODE),
    "go": r"_test\.go$",
    "cargo": r"(?:^|/)tests/[^/]*\.rs$",
    "rspec": r"_spec\.rb$",
    "bats": r"\.bats$",
}
_COLLECTED[""] = "|".join({*_COLLECTED.values(), r"(?:^|/)(?:run[-_])?test[^/]*\.sh$"})
_PATTERNS = {runner: regex(pattern) for runner, pattern in _COLLECTED.items()}
_PATH_END = 300


def is_test_path(path: str) -> bool:
    return _TEST_PATH.search(path) is not None


def collects(runner: str, path: str) -> bool:
    """Where no runner is named, any may be meant."""
    return "node_modules/" not in path and _PATTERNS[runner].search(path[-_PATH_END:]) is not None
