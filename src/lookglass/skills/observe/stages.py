"""The stages of observation, in order. Each takes the finished values of those before it."""

from collections import defaultdict

from msgspec.structs import asdict

from lookglass.code.analysis import analyse
from lookglass.code.facts import Command
from lookglass.skills.observe.acts.in_code import acts_in_code
from lookglass.skills.observe.acts.in_prose import acts_in_prose
from lookglass.skills.observe.acts.in_settings import acts_in_settings
from lookglass.skills.observe.acts.parties import Parties
from lookglass.skills.observe.acts.recorder import Recorder
from lookglass.skills.observe.dependencies.advisories import look_up
from lookglass.skills.observe.dependencies.inventory import take_inventory
from lookglass.skills.observe.prose.vocabulary import Vocabulary
from lookglass.skills.observe.reach.extent import Extent
from lookglass.skills.observe.roles import Roles
from lookglass.skills.observe.settings.variables import variables_set
from lookglass.skills.observe.signatures.matching import match_signatures
from lookglass.skills.observe.skill import Skill
from lookglass.skills.observe.snippets import gather_snippets
from lookglass.skills.observe.text_pass import read_texts
from lookglass.skills.options import ScanOptions


def observe(extent: Extent, vocabulary: Vocabulary, options: ScanOptions) -> Skill:
    files, settings, reach = extent
    cancel = files.cancel
    text = read_texts(files, vocabulary)
    facts = analyse(gather_snippets(files, settings, text.command_starts, reach.languages), cancel)
    variables = variables_set(files, settings, facts)
    inventory = take_inventory(files, settings, facts, variables)
    advisories, osv_gaps = (
        look_up(inventory.packages, options.osv_url, cancel) if options.osv else ([], [])
    )
    signatures, yara_gaps = match_signatures(files, reach, options.yara_rules_dir)
    roles, parties = Roles(files, reach, vocabulary), Parties(files)
    recorder = Recorder(files, vocabulary, text, reach, roles, parties)
    acts = [
        *acts_in_prose(text, parties, roles, cancel),
        *acts_in_code(facts, recorder),
        *acts_in_settings(settings, facts, variables, recorder),
    ]
    return Skill(
        **asdict(files),
        settings=settings,
        vocabulary=vocabulary,
        text=text,
        reach=reach,
        roles=roles,
        parties=parties,
        acts=sorted(acts, key=lambda act: act.place),
        facts=facts,
        commands_by_program=_by_program(facts.commands),
        variables=variables,
        inventory=inventory,
        advisories=advisories,
        signatures=signatures,
        gaps=[*reach.gaps, *yara_gaps, *osv_gaps],
    )


def _by_program(commands: list[Command]) -> dict[str, list[Command]]:
    by_program = defaultdict(list)
    for command in commands:
        by_program[command.program].append(command)
    return by_program
