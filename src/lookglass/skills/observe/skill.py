"""One skill as rules see it: its files, and the finished result of every stage."""

from lookglass.code.facts import Access, Action, Command, Facts, Flow, Sink, Source
from lookglass.skills.observe.acts.act import Act
from lookglass.skills.observe.acts.parties import Parties
from lookglass.skills.observe.dependencies.advisories import Advised
from lookglass.skills.observe.dependencies.inventory import Inventory
from lookglass.skills.observe.prose.vocabulary import Passage, Vocabulary
from lookglass.skills.observe.reach import Reach
from lookglass.skills.observe.roles import Roles
from lookglass.skills.observe.settings.discovery import SkillSettings
from lookglass.skills.observe.signatures.matching import Signature
from lookglass.skills.observe.skill_files import SkillFiles
from lookglass.skills.observe.text_pass import TextPass
from lookglass.skills.report import Gap


class Skill(SkillFiles, frozen=True, kw_only=True):
    settings: SkillSettings
    """Hooks, servers and whatever else acts without being asked."""
    vocabulary: Vocabulary
    text: TextPass
    reach: Reach
    roles: Roles
    facts: Facts
    """What all of the skill's code does."""
    commands_by_program: dict[str, list[Command]]
    variables: list[Access]
    """The environment variables that its code and its settings set."""
    inventory: Inventory
    """The packages that it installs, and where they come from."""
    advisories: list[Advised]
    signatures: list[Signature]
    parties: Parties
    acts: list[Act]
    """In the order of their places."""
    gaps: list[Gap]
    """What a stage could not do."""

    def passage(self, text: bytes) -> Passage:
        return Passage(self.vocabulary, text)

    def flows(self, source: Source, *sinks: Sink) -> list[Flow]:
        return [flow for flow in self.facts.flows if flow.source is source and flow.sink in sinks]

    def accesses(self, action: Action) -> list[Access]:
        return [access for access in self.facts.accesses if access.action is action]

    def commands(self, *programs: str) -> list[Command]:
        return [each for program in programs for each in self.commands_by_program.get(program, ())]
