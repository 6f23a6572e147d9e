"""What OSV knows against the packages that a skill installs."""

from typing import TYPE_CHECKING, NamedTuple

from lookglass.base.cancel import Cancellation
from lookglass.skills.observe.dependencies.package import Package
from lookglass.skills.report import Gap, Impact

if TYPE_CHECKING:
    from lookglass.skills.observe.dependencies.osv import Advisory


class Advised(NamedTuple):
    uses: list[Package]
    """Each place that asks for one version of one package."""
    advisories: list["Advisory"]


def look_up(
    packages: list[Package], url: str, cancel: Cancellation
) -> tuple[list[Advised], list[Gap]]:
    from lookglass.skills.observe.dependencies.osv import Osv

    uses: dict[tuple[str, str, str], list[Package]] = {}
    for package in packages:
        if package.name and not package.url:
            uses.setdefault((package.ecosystem, package.name, package.version), []).append(package)
    osv = Osv(url, cancel)
    answers = osv.advisories([same[0] for same in uses.values()])
    found = [Advised(*pair) for pair in zip(uses.values(), answers, strict=True) if pair[1]]
    message = f"dependencies were not fully checked with OSV: {osv.error}"
    return found, [Gap("osv_unavailable", message, Impact.NOT_SAFE)] if osv.error else []
