"""All that a skill installs, gathered once for the rules that judge it."""

from msgspec import Struct

from lookglass.code.facts import Access, Facts
from lookglass.skills.bundle import Content
from lookglass.skills.observe.dependencies import installs, manifests, sources
from lookglass.skills.observe.dependencies.package import Package
from lookglass.skills.observe.dependencies.sources import PackageSource
from lookglass.skills.observe.settings.discovery import SkillSettings
from lookglass.skills.observe.skill_files import SkillFiles


class Inventory(Struct):
    packages: list[Package] = []
    sources: list[PackageSource] = []


def take_inventory(
    skill: SkillFiles, settings: SkillSettings, facts: Facts, variables: list[Access]
) -> Inventory:
    """Read manifests, lock files, package managers' settings and install commands."""
    found = Inventory()
    for file in skill.bundle.files:
        if file.content is Content.TEXT and file.format != "markdown":
            skill.cancel.check()
            found.packages += filter(None, manifests.packages_in_file(file))
            found.sources += sources.sources_in_file(file)
    for document in settings.documents:
        skill.cancel.check()
        found.packages += filter(None, manifests.packages_in_document(document))
        found.sources += sources.sources_in_document(document)
    for invocation in filter(None, map(installs.read_invocation, facts.commands)):
        skill.cancel.check()
        found.packages += installs.packages_installed(invocation)
        found.sources += sources.sources_in_invocation(invocation)
    found.sources += sources.sources_in_variables(variables)
    found.sources += sources.sources_in_writes(facts.accesses)
    # A command such as `npm config set` is also seen as the write that it makes.
    found.sources = list({(each.place, each.url): each for each in found.sources[::-1]}.values())
    return found
