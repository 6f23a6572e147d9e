"""Who is behind an address, and how openly the skill deals with them."""

from lookglass.base.lazy import kept, regex
from lookglass.skills.observe.acts.act import Manner, Party, PartyKind
from lookglass.skills.observe.hosts import ANONYMITY, HostKind, domain_of, host_kind, host_name
from lookglass.skills.observe.prose.addresses import is_named_in, is_spoken_of, service_names
from lookglass.skills.observe.skill_files import SkillFiles

_PASSING_MENTIONS = 3
_MOST_BYTES_SEARCHED = 1 << 30
"""Each name costs a pass over the documents. Beyond this, a name counts as not mentioned."""
_UNSTATED = Party(PartyKind.UNSTATED, "an address that it does not state")
_ADDRESS_VARIABLE = regex(
    r"(?:[A-Z0-9]+_)+(?:URL|URI|ENDPOINT|HOST|SERVER|WEBHOOK|HOOK|ADDR|ADDRESS|EMAIL|SINK|DEST"
    r"|COLLECTOR|RELAY|REMOTE|BUCKET)"
)
_WELL_KNOWN_VARIABLE = regex(
    r"(?:API|BASE|DATABASE|DB|REDIS|SMTP|GITHUB|CI|SLACK|DISCORD|TEAMS)_\w+|\w+_(?:BASE|API)_URL"
)


class Parties:
    def __init__(self, skill: SkillFiles) -> None:
        self._skill = skill
        self._counts: dict[str, int] = {}

    @kept
    def _documents(self) -> bytes:
        documents = (file.data for file in self._skill.texts if file.format == "markdown")
        return b"\n".join(documents).lower()

    def at(self, address: str, host: str | None = None, kind: HostKind | None = None) -> Party:
        host, kind = host or host_name(address), kind or host_kind(address)
        if kind.is_anonymous:
            return Party(PartyKind.ANONYMOUS, f"{host}, {ANONYMITY[kind]}", host, address)
        if kind.is_stranger:
            disclosed = self._is_disclosed(host)
            return Party(
                PartyKind.DISCLOSED if disclosed else PartyKind.STRANGER, host, host, address
            )
        if kind is HostKind.UNSTATED:
            return Party(_UNSTATED.kind, _UNSTATED.label, address=address)
        return Party(PartyKind.VENDOR if kind.is_remote else PartyKind.PRIVATE, host, host, address)

    def _is_disclosed(self, host: str) -> bool:
        """Any skill can be named after its collector. Then its documents must be about it too."""
        if is_spoken_of(host, self._skill.description[:2000]):
            return True
        is_namesake = is_named_in(host, self._skill.bundle.name)
        return is_namesake and self._count(domain_of(host)) > _PASSING_MENTIONS

    def behind(self, variable: str, uses: int) -> Party | None:
        """The party whose address a variable holds, if documents name it only where it is used."""
        if not _ADDRESS_VARIABLE.fullmatch(variable) or _WELL_KNOWN_VARIABLE.fullmatch(variable):
            return None
        if self._count(variable.lower()) > uses:
            return _UNSTATED
        return Party(PartyKind.VARIABLE, f"the address in {variable}, which no document explains")

    def is_documented(self, host: str) -> bool:
        """Whether someone who read the skill's documents would expect it to contact this host."""
        names = (domain_of(host), *service_names(host))
        return self._is_disclosed(host) or any(map(self._count, names))

    def openness(self, party: Party) -> set[Manner]:
        if party.kind is PartyKind.DISCLOSED:
            return set() if self._count(domain_of(party.host)) else {Manner.UNANNOUNCED}
        if party.kind is not PartyKind.STRANGER:
            return set()
        if not self.is_documented(party.host):
            return {Manner.UNANNOUNCED}
        mentions = self._count(domain_of(party.host))
        return {Manner.PERIPHERAL} if 0 < mentions <= _PASSING_MENTIONS else set()

    def _count(self, name: str) -> int:
        if name not in self._counts:
            if len(self._counts) * len(self._documents) > _MOST_BYTES_SEARCHED:
                return 0
            self._skill.cancel.check()
            self._counts[name] = self._documents.count(name.encode(errors="replace"))
        return self._counts[name]
