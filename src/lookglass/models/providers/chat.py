"""Chat Completions: OpenAI, Azure, and every server that is compatible with them."""

from typing import Any
from urllib.parse import urlsplit

import openai
from msgspec import Struct

from lookglass.base.lenient import parse_json_as
from lookglass.models.endpoints import ENDPOINTS, Endpoint, first_set, required
from lookglass.models.provider import (
    AdaptedError,
    ConfigurationError,
    Ending,
    Reply,
    Request,
    TransientError,
)
from lookglass.models.providers.faults import connection_fault, fault, rejects
from lookglass.models.usage import Usage

AZURE_API_VERSION = "2024-10-21"

_SCHEMA_WORDS = r"response.format|json.schema|structured.output|grammar|guided"
_ENDINGS = {"length": Ending.CUT_OFF, "content_filter": Ending.REFUSED}


class _Part(Struct):
    text: str = ""


class _Message(Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message | None = None
    finish_reason: str | None = None


class _Tokens(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(Struct):
    """Only what is used, and all optional: compatible servers differ in the rest."""

    choices: list[_Choice] | None = None
    usage: _Tokens | None = None
    error: dict[str, Any] | str | None = None


class Chat:
    def __init__(self, client: openai.AsyncOpenAI, limit_field: str) -> None:
        self._client = client
        self._create = client.chat.completions.with_raw_response.create
        self._limit_field = limit_field
        self._without_schema: set[str] = set()
        self._other_limit_field: set[str] = set()

    async def complete(self, request: Request) -> Reply:
        body = self._body(request)
        try:
            response = await self._create(**body)
        except openai.APIStatusError as error:
            status, text = error.status_code, error.response.text
            self._adapt(body, status, text)
            raise fault(status, text, error.response.headers) from error
        except openai.APIConnectionError as error:
            raise connection_fault(error, self._client.base_url.netloc.decode()) from error
        return _reply(response.http_response.content)

    async def close(self) -> None:
        await self._client.close()

    def _body(self, request: Request) -> dict[str, Any]:
        body: dict[str, Any] = {
            "model": request.model,
            "messages": [
                {"role": "system", "content": request.system},
                {"role": "user", "content": request.user},
            ],
        }
        limit_field = self._limit_field
        if request.model in self._other_limit_field:
            limit_field = "max_completion_tokens" if limit_field == "max_tokens" else "max_tokens"
        body[limit_field] = request.max_output_tokens
        if request.model not in self._without_schema:
            schema = {"name": "answer", "strict": True, "schema": request.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return body

    def _adapt(self, body: dict[str, Any], status: int, text: str) -> None:
        if "response_format" in body and rejects(status, text, _SCHEMA_WORDS):
            self._without_schema.add(body["model"])
            raise AdaptedError(text)
        unknown = r"(?=.*(unsupported|unrecogni[sz]ed|unknown|not supported|not permitted))"
        if self._limit_field in body and rejects(status, text, f"^{unknown}.*{self._limit_field}"):
            self._other_limit_field.add(body["model"])
            raise AdaptedError(text)


def _reply(content: bytes) -> Reply:
    try:
        completion = parse_json_as(content, _Completion)
    except ValueError as error:
        raise TransientError(f"the reply is not a chat completion: {error}") from error
    if completion.error:
        # Routers report a failure upstream with status 200, and the real one inside.
        code = completion.error.get("code") if isinstance(completion.error, dict) else None
        raise fault(code if isinstance(code, int) else None, str(completion.error))
    if not completion.choices:
        raise TransientError("the reply holds no choice")
    choice, tokens = completion.choices[0], completion.usage or _Tokens()
    message = choice.message or _Message()
    usage = Usage.reported(tokens.prompt_tokens, tokens.completion_tokens)
    if message.refusal:
        return Reply(message.refusal, usage, Ending.REFUSED)
    parts = message.content or ""
    text = parts if isinstance(parts, str) else "".join(part.text for part in parts)
    return Reply(text, usage, _ENDINGS.get(choice.finish_reason or "", Ending.COMPLETE))


def open_chat(name: str, endpoint: Endpoint) -> Chat:
    url = first_set(*endpoint.url_variables) or endpoint.url
    url = _checked(url or required(name, *endpoint.url_variables), endpoint.url_variables[0])
    if url == endpoint.url and url.startswith("https:"):
        key = required(name, *endpoint.key_variables)
    else:
        # Given none, the SDK would send the user's OpenAI key to this other server.
        key = first_set(*endpoint.key_variables) or "none"
    client = openai.AsyncOpenAI(base_url=url, api_key=key, **_transport())
    if name != "openai":
        client.organization = client.project = None
    return Chat(client, "max_completion_tokens" if url == ENDPOINTS["openai"].url else "max_tokens")


def open_azure() -> Chat:
    required("azure", "AZURE_OPENAI_API_KEY", "AZURE_OPENAI_AD_TOKEN")
    client = openai.AsyncAzureOpenAI(
        azure_endpoint=_checked(
            required("azure", "AZURE_OPENAI_ENDPOINT"), "AZURE_OPENAI_ENDPOINT"
        ),
        api_version=first_set("AZURE_OPENAI_API_VERSION", "OPENAI_API_VERSION")
        or AZURE_API_VERSION,
        api_key=first_set("AZURE_OPENAI_API_KEY") or None,
        **_transport(),
    )
    return Chat(client, "max_completion_tokens")


def _transport() -> dict[str, Any]:
    """Retries and deadlines belong to the model client, which frees the lane in between."""
    return {"http_client": openai.DefaultAioHttpClient(), "max_retries": 0, "timeout": None}


def _checked(url: str, variable: str) -> str:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise ConfigurationError(
            f"{variable} is not a web address", "write it like http://127.0.0.1:8080/v1"
        )
    return url
