"""The one limiter that every model call of this process passes, on an event loop of its own."""

import asyncio
import threading
from collections import deque
from collections.abc import AsyncIterator, Coroutine, Hashable
from concurrent.futures import Future
from contextlib import asynccontextmanager
from typing import Any, TypeVar

Result = TypeVar("Result")


class Limiter:
    """Lanes are handed out in the order they were asked for. Only `submit` is thread-safe."""

    def __init__(self) -> None:
        self.flights: dict[Hashable, asyncio.Future[Any]] = {}
        """The answers that are being fetched, so that overlapping runs can share them."""
        self._widths: dict[object, int] = {}
        self._busy = 0
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="model-limiter", daemon=True).start()

    def submit(self, work: Coroutine[Any, Any, Result]) -> Future[Result]:
        """Start `work` on the limiter's loop, from any thread."""
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def join(self, user: object, width: int) -> None:
        """Users share the lanes. While several differ on the width, the narrowest holds."""
        self._widths[user] = width

    def leave(self, user: object) -> None:
        self._widths.pop(user, None)
        self._admit()

    @asynccontextmanager
    async def lane(self) -> AsyncIterator[None]:
        turn = self._loop.create_future()
        self._waiting.append(turn)
        self._admit()
        try:
            await turn
            yield
        finally:
            # A waiter can be cancelled just after it was given a lane.
            if not turn.cancelled():
                self._busy -= 1
                self._admit()

    def _admit(self) -> None:
        width = min(self._widths.values(), default=1)
        while self._waiting and self._busy < width:
            turn = self._waiting.popleft()
            if not turn.cancelled():
                self._busy += 1
                turn.set_result(None)


_limiters: list[Limiter] = []
_starting = threading.Lock()


def the_limiter() -> Limiter:
    """The process-wide limiter. Its thread starts on first use."""
    with _starting:
        if not _limiters:
            _limiters.append(Limiter())
    return _limiters[0]
