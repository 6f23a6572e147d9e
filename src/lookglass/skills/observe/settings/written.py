"""The settings that a skill's code writes into an agent's configuration."""

from collections.abc import Iterator

from lookglass.base.cancel import Cancellation
from lookglass.code.facts import Action, Facts, Place
from lookglass.code.paths import PathKind, path_kind
from lookglass.skills.formats.config_readers import read_json, read_toml
from lookglass.skills.observe.settings.documents import Document, Kind


def written_settings(facts: Facts, cancel: Cancellation) -> Iterator[Document]:
    """Every value is located at the code that writes it."""
    for access in facts.accesses:
        is_write = access.action is Action.WRITE and access.target.endswith(("json", "toml"))
        if is_write and path_kind(access.target) is PathKind.AGENT_SETTINGS:
            data = access.value.encode(errors="replace")
            read = read_toml if access.target.endswith(".toml") else read_json
            root = read(data, Place(access.place.file, 0, len(data)), cancel)
            for node in root.walk():
                node.place = access.place
            yield Document(Kind.WRITTEN, root)
