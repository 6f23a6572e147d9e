"""The terms on which one remote target is fetched."""

import time

from lookglass.base.cancel import Cancellation
from lookglass.base.errors import LookglassError
from lookglass.skills.formats import limits

POLL_SECONDS = 0.05


class OverLimitError(LookglassError):
    """A remote target is too large or too slow."""


class FetchContext:
    """One allowance of time for all the requests of a target, and one of bytes for each."""

    def __init__(
        self, cancel: Cancellation, untrusted: bool = False, max_bytes: int | None = None
    ) -> None:
        self.cancel = cancel
        self.untrusted = untrusted
        self._unpacked_bytes = max_bytes
        self._max_bytes = limits.DOWNLOAD_BYTES if max_bytes is None else max_bytes
        self._deadline = time.monotonic() + limits.DOWNLOAD_SECONDS

    def budget(self) -> limits.Budget:
        return limits.Budget(limits.TARGET_FILES, self._unpacked_bytes)

    def check(self, received: int) -> None:
        """Raise if the transfer has to stop."""
        self.cancel.check()
        hint = "fetch it yourself and scan the folder"
        if received > self._max_bytes:
            raise OverLimitError(f"it is larger than {limits.mebibytes(self._max_bytes)}", hint)
        if time.monotonic() > self._deadline:
            raise OverLimitError(f"it took more than {limits.DOWNLOAD_SECONDS} seconds", hint)
