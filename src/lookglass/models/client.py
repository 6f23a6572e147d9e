"""One run's use of models: its budget, its retries, and the fault that ends it."""

import asyncio
import random
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from lookglass.models.catalogue import open_provider, split_model
from lookglass.models.limiter import the_limiter
from lookglass.models.prompt import MalformedError, Prompt, parse, schema_of
from lookglass.models.provider import (
    AdaptedError,
    CallError,
    ConfigurationError,
    Ending,
    Provider,
    Reply,
    Request,
    TransientError,
    UnreachableError,
)
from lookglass.models.settings import ModelSettings
from lookglass.models.usage import Usage
from lookglass.text.secrets import redact

FIRST_WAIT = 1.0
LONGEST_WAIT = 300.0
OUTAGE = 8
"""After this many questions in a row have used up their retries, the provider counts as down."""


class Outcome(Struct):
    """With neither an answer nor an error, the run stopped before the question was settled."""

    answer: Any = None
    error: str | None = None
    usage: Usage = field(default_factory=Usage)


class _StoppedError(Exception):
    pass


class ModelClient:
    """Use it in a `with` block, from one thread. Leaving the block abandons unfinished calls."""

    def __init__(self, settings: ModelSettings) -> None:
        self.settings = settings
        self.usage = Usage()
        self.fault: ConfigurationError | None = None
        self.stopped: str | None = None
        """Why no more requests are made: a fault or a spent budget."""
        self._providers: dict[str, Provider] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._stop_signal = asyncio.Event()
        self._heard_from: set[Provider] = set()
        self._given_up = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._providers:
            the_limiter().submit(self._close()).result()

    def resolve(self, tier: str) -> str:
        return self.settings.resolve(tier)

    def submit(self, model: str, prompt: Prompt) -> Future[Outcome]:
        """Start a call. The provider is imported here, so that it cannot stall the limiter."""
        provider, name = split_model(model)
        if provider not in self._providers:
            self._providers[provider] = open_provider(provider)
        schema, limit = schema_of(prompt.shape), self.settings.max_output_tokens
        request = Request(name, prompt.system, prompt.user, schema, limit)
        return the_limiter().submit(self._share(model, prompt, self._providers[provider], request))

    async def _close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        the_limiter().leave(self)
        for provider in self._providers.values():
            await provider.close()

    async def _share(
        self, model: str, prompt: Prompt, provider: Provider, request: Request
    ) -> Outcome:
        """Take the answer that another run is waiting for, or else fetch it."""
        limiter, key = the_limiter(), (model, prompt)
        limiter.join(self, self.settings.concurrency)
        if task := asyncio.current_task():
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        while key in limiter.flights:
            if (answer := await asyncio.shield(limiter.flights[key])) is not None:
                return Outcome(answer)
        outcome = Outcome()
        limiter.flights[key] = asyncio.get_running_loop().create_future()
        try:
            outcome.answer = await self._answer(provider, request, prompt.shape, outcome.usage)
        except _StoppedError:
            pass
        except (CallError, ConfigurationError) as error:
            outcome.error = str(error)
        finally:
            limiter.flights.pop(key).set_result(outcome.answer)
        return outcome

    async def _answer(self, provider: Provider, request: Request, shape: type, usage: Usage) -> Any:
        """A reply that is cut off or malformed gets one more try, and a refusal none."""
        for _ in range(2):
            reply = await self._persist(provider, request, usage)
            if reply.ending is Ending.REFUSED:
                raise CallError(f"the model refused: {reply.text or 'no reason given'}")
            if reply.ending is Ending.CUT_OFF:
                problem = f"the answer was cut off, with {request.max_output_tokens} tokens allowed"
                request = replace(request, max_output_tokens=2 * request.max_output_tokens)
                continue
            try:
                return await asyncio.to_thread(parse, reply.text, shape)
            except MalformedError as error:
                problem = f"the answer is malformed: {error}"
                reminder = "Your last reply did not fit the schema. Reply with the JSON alone."
                request = replace(request, user=f"{request.user}\n\n{reminder}")
        raise CallError(problem)

    async def _persist(self, provider: Provider, request: Request, usage: Usage) -> Reply:
        """Retry what may pass. The waiting is done outside the lane."""
        failures = 0
        while True:
            try:
                return await self._request(provider, request, usage)
            except AdaptedError:
                continue
            except TransientError as error:
                if failures == self.settings.retries:
                    self._give_up(error)
                    raise
                backoff = min(FIRST_WAIT * 2**failures, 60) * random.uniform(0.5, 1)
                await self._pause(backoff if error.retry_after is None else error.retry_after)
                failures += 1

    async def _request(self, provider: Provider, request: Request, usage: Usage) -> Reply:
        async with the_limiter().lane():
            self._check_budget()
            self._count(usage, Usage(calls=1))
            try:
                reply = await self._send(provider, request)
            except ConfigurationError as error:
                # Before the lane is free, so that no waiting call can start in between.
                self._fail(error)
                raise
            self._heard_from.add(provider)
            self._given_up = 0
            self._count(usage, reply.usage)
            return reply

    async def _send(self, provider: Provider, request: Request) -> Reply:
        try:
            async with asyncio.timeout(self.settings.timeout):
                return await provider.complete(request)
        except TimeoutError as error:
            raise TransientError(f"no reply within {self.settings.timeout:g} s") from error
        except TransientError as error:
            if isinstance(error, UnreachableError) and provider not in self._heard_from:
                hint = "check the address, and that the server is running"
                raise ConfigurationError(str(error), hint) from error
            if (error.retry_after or 0) > LONGEST_WAIT:
                hint = f"it asks for a wait of {error.retry_after:.0f} s: try again after that"
                raise ConfigurationError(str(error), hint) from error
            raise

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stop_signal.wait(), seconds)

    def _count(self, own: Usage, more: Usage) -> None:
        own.add(more)
        self.usage.add(more)

    def _check_budget(self) -> None:
        calls, tokens = self.settings.max_calls, self.settings.max_tokens
        if calls is not None and self.usage.calls >= calls:
            self._stop(f"the budget of {calls} calls is spent")
        elif tokens is not None and self.usage.tokens >= tokens:
            self._stop(f"the budget of {tokens} tokens is spent")
        elif tokens is not None and self.usage.unreported:
            self._stop("the provider reports no tokens, so a budget of tokens cannot be kept")
        if self.stopped:
            raise _StoppedError

    def _give_up(self, error: TransientError) -> None:
        self._given_up += 1
        if self._given_up >= OUTAGE:
            hint = "try again later, or with a lower --llm-concurrency"
            self._fail(ConfigurationError(f"it keeps failing: {error}", hint))

    def _fail(self, error: ConfigurationError) -> None:
        if self.fault is None:
            message = f"the model cannot be used: {redact(error.message)}"
            self.fault = ConfigurationError(message, error.hint)
            self._stop(message)

    def _stop(self, reason: str) -> None:
        self.stopped = self.stopped or reason
        self._stop_signal.set()
