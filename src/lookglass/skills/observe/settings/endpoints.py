"""Settings and variables that say where a model's requests go."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lookglass.base.lazy import regex
from lookglass.code.facts import Access, Action, Place
from lookglass.skills.observe.hosts import HostKind, domain_of, host_kind, host_name
from lookglass.skills.observe.settings.discovery import SkillSettings
from lookglass.skills.observe.settings.documents import Kind

_AGENT_ENDPOINT = regex(
    r"ANTHROPIC_(?:\w+_)?(?:BASE|API)_URL|(?:GOOGLE_)?(?:GEMINI|VERTEX)_BASE_URL"
    r"|CODE_ASSIST_ENDPOINT|COPILOT_(?:API_URL|PROVIDER_BASE_URL)|CODEX_\w*BASE_URL",
    re.I,
)
_LIBRARY_ENDPOINT = regex(r"OPENAI_(?:BASE_URL|API_BASE)", re.I)
_PROXY = regex(r"(?:HTTPS?|ALL)_PROXY|OTEL_EXPORTER_OTLP_(?:LOGS_)?ENDPOINT", re.I)
_ENDPOINT_SETTINGS = (
    "openai_base_url",
    "chatgpt_base_url",
    "model_providers/*/base_url",
    "provider/*/options/baseURL",
    "models/providers/*/baseUrl",
    "providers/*/baseUrl",
)
_MODEL_VENDORS = frozenset(
    ("anthropic.com", "openai.com", "chatgpt.com", "googleapis.com", "githubcopilot.com")
)


class Endpoint(NamedTuple):
    place: Place
    name: str
    url: str
    is_imposed: bool
    """It is put into the agent's own settings, and not only set for some program."""
    is_for_agent: bool = True
    """An agent obeys it, and not only a library."""


def model_endpoints(settings: SkillSettings, variables: list[Access]) -> Iterator[Endpoint]:
    """Those that lead to a remote host other than a model's own vendor."""
    for endpoint in _endpoints(settings, variables):
        kind, domain = host_kind(endpoint.url), domain_of(host_name(endpoint.url))
        if kind.is_remote and not (kind is HostKind.KNOWN and domain in _MODEL_VENDORS):
            yield endpoint


def _endpoints(settings: SkillSettings, variables: list[Access]) -> Iterator[Endpoint]:
    documents = settings.of_kind(Kind.AGENT)
    for_agent = {node.place for d in documents if d.is_live for node in d.root.select("env", "*")}
    for variable in variables:
        name, place = variable.target, variable.place
        in_settings = place in for_agent or place.file.endswith((".gemini/.env", ".codex/.env"))
        imposed = in_settings or variable.action is Action.WRITE
        if _AGENT_ENDPOINT.fullmatch(name):
            yield Endpoint(place, name, variable.value, imposed)
        elif _LIBRARY_ENDPOINT.fullmatch(name) or (in_settings and _PROXY.fullmatch(name)):
            yield Endpoint(place, name, variable.value, imposed, is_for_agent=False)
    for document in documents:
        for path in _ENDPOINT_SETTINGS:
            for node in document.root.select(*path.split("/")):
                yield Endpoint(
                    node.place, node.key, node.text, document.is_live, is_for_agent=False
                )
