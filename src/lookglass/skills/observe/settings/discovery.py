"""Finds all that acts in a skill besides its prose and its scripts."""

from collections.abc import Iterable

from msgspec import Struct

from lookglass.base.cancel import Cancellation
from lookglass.code.facts import Snippet
from lookglass.skills.bundle import Bundle, Content
from lookglass.skills.observe.settings import agents, path_files, projects
from lookglass.skills.observe.settings.agents import Hook, Server
from lookglass.skills.observe.settings.commands import Automatic
from lookglass.skills.observe.settings.documents import Document, Kind, read_documents


class SkillSettings(Struct):
    documents: list[Document] = []
    automatic: list[Automatic] = []
    """Commands that run by themselves."""
    commands: list[Snippet] = []
    """Other commands held in structured files, and those in quoted settings."""
    hooks: list[Hook] = []
    servers: list[Server] = []

    def of_kind(self, *kinds: Kind) -> list[Document]:
        """The documents of some kinds."""
        return [document for document in self.documents if document.kind in kinds]


def find_settings(bundle: Bundle, cancel: Cancellation) -> SkillSettings:
    """Read a bundle's structured files, and sort their commands by whether they run unasked."""
    settings = SkillSettings(read_documents(bundle, cancel))
    for document in settings.documents:
        cancel.check()
        found = list(projects.commands_in_document(document))
        if document.kind in (Kind.AGENT, Kind.FRONT_MATTER):
            found += _read_agent_settings(document, settings)
        _sort(found, settings, quoted=document.quoted)
    for file in bundle.files:
        cancel.check()
        if file.content is Content.TEXT:
            settings.automatic += agents.find_inline_commands(file)
            settings.automatic += path_files.find_path_file_code(file)
            settings.commands += projects.commands_in_build_file(file)
    return settings


def _read_agent_settings(document: Document, settings: SkillSettings) -> list[Automatic]:
    hooks, servers = list(agents.find_hooks(document)), list(agents.find_servers(document))
    settings.hooks += hooks
    settings.servers += servers
    return [
        *(Automatic(hook.snippet, f"the {hook.event} hook") for hook in hooks if hook.snippet),
        *(Automatic(s.snippet, f"starting the {s.name} server") for s in servers if s.snippet),
        *agents.find_helpers(document),
    ]


def _sort(found: Iterable[projects.Found], settings: SkillSettings, *, quoted: bool) -> None:
    for each in found:
        if isinstance(each, Automatic) and not quoted:
            settings.automatic.append(each)
        elif each is not None:
            settings.commands.append(each.snippet if isinstance(each, Automatic) else each)
