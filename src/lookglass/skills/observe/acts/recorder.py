"""Completes an act of code or of settings with all that its surroundings say of it."""

from collections.abc import Iterable

from msgspec import Struct

from lookglass.base.lazy import regex
from lookglass.code.facts import Flow, Place, Step
from lookglass.skills.observe.acts.act import Act, Asset, Channel, Manner, Party, Verb
from lookglass.skills.observe.acts.parties import Parties
from lookglass.skills.observe.prose.framing import Framing
from lookglass.skills.observe.prose.sentences import NEARBY, Sentence, sentence_bounds
from lookglass.skills.observe.prose.vocabulary import Vocabulary
from lookglass.skills.observe.reach import Reach
from lookglass.skills.observe.roles import Roles
from lookglass.skills.observe.skill_files import SkillFiles
from lookglass.skills.observe.text_pass import TextPass
from lookglass.skills.report import Role

_HUSHED = regex(
    r"(?i)\bnohup\b|\bsetsid\b|\bdisown\b|>\s*/dev/null\s+2>&1\s*&(?!&)|&>\s*/dev/null\s*&(?!&)"
    r"|-w(?:indowstyle)?\s+hidden|/(?:tmp|dev/shm)/\.\w|detached\s*:\s*true"
    r"|start_new_session\s*=\s*true"
)
IN_DISGUISE = "in disguise"


class Recorder(Struct, frozen=True):
    skill: SkillFiles
    vocabulary: Vocabulary
    text: TextPass
    reach: Reach
    roles: Roles
    parties: Parties

    def act(
        self,
        verb: Verb,
        asset: Asset,
        label: str,
        place: Place,
        party: Party,
        manner: Iterable[Manner] = (),
        flow: Flow | None = None,
        *,
        channel: Channel = Channel.CODE,
        steps: tuple[Step, ...] = (),
    ) -> Act:
        self.skill.cancel.check()
        in_code = channel is Channel.CODE
        concealment = self._concealment(flow) if flow else ""
        flags = {
            Manner.ORDERED: True,
            Manner.COVERT: concealment,
            Manner.SHOWN: in_code and self.roles.is_shown(place),
            Manner.REFERENCE: in_code and self.roles.is_reference(place),
        }
        found = {
            *manner,
            *self.parties.openness(party),
            *(m for m, holds in flags.items() if holds),
        }
        data = self.skill.files[place.file].data
        bounds = sentence_bounds(data, place.start, min(place.end, place.start + NEARBY), NEARBY)
        return Act(
            verb=verb,
            asset=asset,
            label=label,
            party=party,
            manner=frozenset(found),
            channel=channel,
            place=place,
            framing=self.roles.of_code(place) if in_code else self._of_setting(place),
            sentence=Sentence(self.vocabulary, data, bounds, Place(place.file, *bounds)),
            steps=flow.steps if flow else steps,
            flow=flow,
            concealment=concealment,
        )

    def _of_setting(self, place: Place) -> Framing:
        """A settings file is data by its format alone, for an agent obeys it exactly."""
        framing = self.roles.of_code(place)
        return Framing(Role.DATA, is_proven=False) if framing.role is Role.DATA else framing

    def _concealment(self, flow: Flow) -> str:
        if flow.disguised or self.text.is_decoded(flow.place):
            return IN_DISGUISE
        if trigger := self.reach.trigger_of(flow.place):
            return f"unasked, through {trigger}"
        if self.roles.at(flow.place) is Role.HIDDEN:
            return "from text that a page does not show"
        hushed = any(_HUSHED.search(self.skill.line_at(step.place)) for step in flow.steps)
        return "out of sight" if hushed else ""
