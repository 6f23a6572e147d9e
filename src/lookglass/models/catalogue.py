"""The providers by name. Nothing here imports an SDK until a provider is opened."""

from lookglass.base.errors import MissingExtraError
from lookglass.models.endpoints import ENDPOINTS
from lookglass.models.provider import ConfigurationError, Provider

CLAUDE_HOSTS = ("anthropic", "bedrock", "vertex")
COMMANDS = ("claude-cli", "codex-cli", "gemini-cli")
PROVIDERS = (*ENDPOINTS, "azure", *CLAUDE_HOSTS, *COMMANDS)

SKILLSPECTOR_PROVIDERS = {
    "nv_build": "nvidia",
    "openai_compatible": "compatible",
    "azure_openai": "azure",
    **{name.replace("-", "_"): name for name in PROVIDERS},
}


def split_model(model: str) -> tuple[str, str]:
    """The provider and the name in `PROVIDER/NAME`. The name may hold slashes of its own."""
    provider, _, name = model.partition("/")
    if provider not in PROVIDERS or not (name or provider in COMMANDS):
        raise ConfigurationError(
            f"`{model}` does not name a model",
            f"write PROVIDER/NAME, with one of {', '.join(PROVIDERS)}",
        )
    return provider, name


def open_provider(name: str) -> Provider:
    """Import what a provider needs and check its settings. No request is made."""
    if name in COMMANDS:
        from lookglass.models.providers.agents import open_agent

        return open_agent(name.removesuffix("-cli"))
    try:
        if name in CLAUDE_HOSTS:
            from lookglass.models.providers.messages import open_messages

            return open_messages(name)
        from lookglass.models.providers.chat import open_azure, open_chat

        return open_azure() if name == "azure" else open_chat(name, ENDPOINTS[name])
    except ImportError as error:
        raise MissingExtraError.for_feature(f"the `{name}` provider", "models") from error
