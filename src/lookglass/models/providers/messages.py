"""Anthropic's Messages API, from Anthropic itself, Amazon Bedrock or Google Vertex AI."""

from typing import Any

import anthropic
from msgspec import Struct, field

from lookglass.base.lenient import parse_json_as
from lookglass.models.endpoints import first_set, required
from lookglass.models.provider import (
    AdaptedError,
    ConfigurationError,
    Ending,
    Reply,
    Request,
    TransientError,
)
from lookglass.models.providers.claude import ENDINGS, Tokens
from lookglass.models.providers.faults import connection_fault, fault, rejects

_Client = (
    anthropic.AsyncAnthropic | anthropic.AsyncAnthropicBedrock | anthropic.AsyncAnthropicVertex
)

_SCHEMA_WORDS = r"output.(config|format)|json.schema|structured.output|grammar"


class _Block(Struct):
    text: str = ""


class _Message(Struct):
    content: list[_Block]
    stop_reason: str | None = None
    usage: Tokens = field(default_factory=Tokens)


class Messages:
    def __init__(self, client: _Client) -> None:
        self._client = client
        self._create = client.messages.with_raw_response.create
        self._without_schema: set[str] = set()

    async def complete(self, request: Request) -> Reply:
        body = self._body(request)
        try:
            response = await self._create(**body)
        except anthropic.APIStatusError as error:
            status, text = error.status_code, error.response.text
            if "output_config" in body and rejects(status, text, _SCHEMA_WORDS):
                self._without_schema.add(request.model)
                raise AdaptedError(text) from error
            raise fault(status, text, error.response.headers) from error
        except anthropic.APIConnectionError as error:
            raise connection_fault(error, self._client.base_url.netloc.decode()) from error
        except Exception as error:
            # Each cloud looks for its credentials only now, and has errors of its own for that.
            raise _unusable(error) from error
        try:
            message = parse_json_as(await response.http_response.aread(), _Message)
        except ValueError as error:
            raise TransientError(f"the reply is not a message: {error}") from error
        text = "".join(block.text for block in message.content)
        return Reply(text, message.usage.usage(), ENDINGS.get(message.stop_reason, Ending.COMPLETE))

    async def close(self) -> None:
        await self._client.close()

    def _body(self, request: Request) -> dict[str, Any]:
        body: dict[str, Any] = {
            "model": request.model,
            "max_tokens": request.max_output_tokens,
            "system": request.system,
            "messages": [{"role": "user", "content": request.user}],
        }
        if request.model not in self._without_schema:
            schema = anthropic.transform_schema(request.schema)
            body["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
        return body


def open_messages(host: str) -> Messages:
    # Retries and deadlines belong to the model client, which frees the lane in between.
    transport: dict[str, Any] = {
        "http_client": anthropic.DefaultAioHttpClient(),
        "max_retries": 0,
        "timeout": None,
    }
    try:
        if host == "bedrock":
            return Messages(anthropic.AsyncAnthropicBedrock(**transport))
        if host == "vertex":
            region = required(host, "CLOUD_ML_REGION", "GOOGLE_CLOUD_LOCATION")
            token = first_set("GOOGLE_OAUTH_ACCESS_TOKEN") or None
            return Messages(
                anthropic.AsyncAnthropicVertex(region=region, access_token=token, **transport)
            )
        required(host, "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_PROFILE")
        key = first_set("ANTHROPIC_API_KEY") or None
        return Messages(anthropic.AsyncAnthropic(api_key=key, **transport))
    except (ValueError, anthropic.AnthropicError) as error:
        raise _unusable(error) from error


def _unusable(error: Exception) -> ConfigurationError:
    return ConfigurationError(
        f"{type(error).__name__}: {error}", "check the provider's settings, in docs/models.md"
    )
