"""Lists what a pickle would import, without loading it."""

import warnings
from collections.abc import Iterator
from contextlib import suppress

from lookglass.base.cancel import Cancellation

_STORES = ("PUT", "BINPUT", "LONG_BINPUT")
_FETCHES = ("GET", "BINGET", "LONG_BINGET")


def pickled_names(data: bytes, cancel: Cancellation) -> Iterator[str]:
    """Each `module.name`, up to any damage: a loader would have acted on them by then too."""
    import pickletools

    memo: dict[object, object] = {}
    before: object = None
    last: object = None
    names = []
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        for code, argument, _ in pickletools.genops(data):
            cancel.check()
            if code.name in ("GLOBAL", "INST"):
                names.append(str(argument).replace(" ", "."))
            elif code.name == "STACK_GLOBAL":
                names.append(f"{before}.{last}")
            if code.name == "MEMOIZE" or code.name in _STORES:
                memo[len(memo) if argument is None else argument] = last
            elif code.name != "FRAME":
                before, last = last, memo.get(argument) if code.name in _FETCHES else argument
    return iter(dict.fromkeys(names))
