"""Where each provider is reached, and the variables that hold its address and its key."""

import os
from typing import NamedTuple

from lookglass.models.provider import ConfigurationError


class Endpoint(NamedTuple):
    """A server that speaks Chat Completions. The first variable that is set counts."""

    url: str
    url_variables: tuple[str, ...]
    key_variables: tuple[str, ...]


def _endpoint(prefix: str, url: str, *other_keys: str) -> Endpoint:
    return Endpoint(url, (f"{prefix}_BASE_URL",), (f"{prefix}_API_KEY", *other_keys))


ENDPOINTS = {
    "openai": _endpoint("OPENAI", "https://api.openai.com/v1"),
    "openrouter": _endpoint("OPENROUTER", "https://openrouter.ai/api/v1"),
    "nvidia": _endpoint("NVIDIA", "https://integrate.api.nvidia.com/v1", "NVIDIA_INFERENCE_KEY"),
    "gemini": _endpoint(
        "GEMINI", "https://generativelanguage.googleapis.com/v1beta/openai", "GOOGLE_API_KEY"
    ),
    "ollama": _endpoint("OLLAMA", "http://127.0.0.1:11434/v1"),
    "vllm": _endpoint("VLLM", "http://127.0.0.1:8000/v1"),
    "llamacpp": _endpoint("LLAMACPP", "http://127.0.0.1:8080/v1"),
    "compatible": Endpoint(
        "",
        ("LOOKGLASS_COMPAT_BASE_URL", "SKILLSPECTOR_COMPAT_BASE_URL"),
        ("LOOKGLASS_COMPAT_API_KEY", "SKILLSPECTOR_COMPAT_API_KEY"),
    ),
}


def first_set(*variables: str) -> str:
    """The value of the first variable that has one. A pasted key often ends in a line break."""
    for name in variables:
        value = os.environ.get(name, "").strip()
        if not (value.isascii() and value.isprintable()):
            raise ConfigurationError(f"{name} holds a stray character", "copy its value again")
        if value:
            return value
    return ""


def required(provider: str, *variables: str) -> str:
    if value := first_set(*variables):
        return value
    raise ConfigurationError(
        f"the `{provider}` provider needs {variables[0]}", "set it, or pass --no-llm"
    )
