"""What skills cost when they are not used, and how turns go when they are."""

from array import array
from collections import Counter, defaultdict
from statistics import median

from lookglass.review.installed import Installed, SkillIndex
from lookglass.review.result import CostBenefit, Exposure, Turns, Unused
from lookglass.review.trace import Listing, Load, Trace
from lookglass.sessions.analyzers.routing import PaidTurn, paid_turns
from lookglass.sessions.analyzers.signal import FRICTION, blamed_turn
from lookglass.sessions.prices import Pricing
from lookglass.sessions.results import Analysed
from lookglass.sessions.usage import Spend


class CostBenefitTally:
    """Takes in one session at a time."""

    def __init__(self, installed: list[Installed], index: SkillIndex, pricing: Pricing) -> None:
        self._installed = [skill for skill in installed if skill.is_skill]
        self._index = index
        self._pricing = pricing
        self._with, self._without = _Sample(), _Sample()
        self._by_skill: dict[str, _Sample] = defaultdict(_Sample)
        self._listings: dict[Installed | str, Listing] = {}
        self._requests: Counter[Installed | str] = Counter()

    def add(self, session: Analysed, trace: Trace, loads: list[tuple[Exposure, Load]]) -> None:
        for listing in trace.listings:
            key = self._index.find(listing.name, listing.path) or listing.name
            self._listings[key] = listing
            self._requests[key] += listing.requests
        rough = {blamed_turn(signal) for _, signal in session.signals() if signal.kind in FRICTION}
        for turn in session.result(paid_turns) or ():
            names = {skill.name for skill, load in loads if turn.turn in load.turns}
            spend = self._spend(turn)
            own = [self._by_skill[name] for name in names]
            for sample in (self._with if names else self._without, *own):
                sample.add(spend, turn.turn in rough)

    def finish(self, skills: list[Exposure]) -> CostBenefit:
        used = [skill for skill in skills if skill.uses]
        paths = {skill.path for skill in used if skill.installed}
        # A harness may list a plugin's skill as `plugin:skill`, and load it by its own name.
        names = {skill.name.rpartition(":")[2] for skill in used}
        unused = [
            Unused(skill.name, skill.item.path, True, skill.tokens, self._requests[skill])
            for skill in self._installed
            if skill.item.path not in paths
        ]
        unused += [
            Unused(key, listing.path, False, listing.tokens, self._requests[key])
            for key, listing in self._listings.items()
            if isinstance(key, str) and key.rpartition(":")[2] not in names
        ]
        return CostBenefit(
            unused=sorted(unused, key=lambda each: (not each.installed, -each.tokens, each.name)),
            with_skill=self._with.turns(),
            without_skill=self._without.turns(),
            by_skill={name: self._by_skill[name].turns() for name in sorted(self._by_skill)},
        )

    def _spend(self, turn: PaidTurn) -> Spend:
        spend = Spend()
        for response in turn.responses:
            spend.add(response, self._pricing)
        return spend


class _Sample:
    def __init__(self) -> None:
        self._equivalents = array("d")
        self._dollars = array("d")
        self._rough = 0

    def add(self, spend: Spend, rough: bool) -> None:
        self._equivalents.append(spend.equivalents)
        self._rough += rough
        if spend.dollars is not None and not spend.unpriced:
            self._dollars.append(spend.dollars)

    def turns(self) -> Turns:
        """A few huge turns make most of any sum, so the usual turn is the median one."""
        return Turns(
            len(self._equivalents),
            self._rough,
            round(median(self._equivalents or [0]), 2),
            round(median(self._dollars), 6) if self._dollars else None,
        )
