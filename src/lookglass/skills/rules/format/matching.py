"""Applies the cases of a rule file to a skill's acts and sentences. The first that fits decides."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from lookglass.code.facts import Place, Step
from lookglass.skills.observe.acts.act import Act, Channel
from lookglass.skills.observe.prose.compiling import WordList
from lookglass.skills.observe.prose.grammar import is_order
from lookglass.skills.observe.prose.sentences import Sentence
from lookglass.skills.observe.prose.vocabulary import Span
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Severity
from lookglass.skills.rules.format.schema import NOT, ActPattern, Case, RuleFile, choices_in
from lookglass.skills.rules.rule import Hit

NEAR = 700
"""How many bytes apart two acts may stand, where a case asks for them to be near."""

_LONGEST_QUOTE = 80
_SHORTEST_TRIGGER = 6


class CaseMatcher:
    """The check of one rule file."""

    def __init__(self, file: RuleFile, lists: Mapping[str, WordList]) -> None:
        self._file = file
        self._for_acts = [case for case in file.cases if case.verbs]
        self._for_sentences = [case for case in file.cases if not case.verbs]
        self._verbs = {verb for case in self._for_acts for verb in case.verbs}
        self.triggers = sorted(
            {n for case in self._for_sentences for n in choices_in(_trigger_of(case, lists))}
        )

    def __call__(self, skill: Skill) -> Iterator[Hit]:
        partners = _Partners(skill)
        for act in skill.acts if self._verbs else ():
            if act.verb in self._verbs:
                skill.cancel.check()
                yield from self._hit_on_act(skill, act, partners)
        for sentence in skill.text.sentences_with(self.triggers):
            skill.cancel.check()
            yield from self._hits_in_sentence(skill, sentence, partners)

    def _hit_on_act(self, skill: Skill, act: Act, partners: "_Partners") -> Iterator[Hit]:
        for case in self._for_acts:
            if not _fits(case, act, skill):
                continue
            partner = partners.find(case, act.place, act)
            if case.with_ and not partner:
                continue
            if not case.excuse:
                words = act.sentence if act.channel is Channel.PROSE else None
                fields = {"object": act.label, "party": act.party.label, "quote": act.label}
                yield self._hit(case, act.place, partner, fields, act, words)
            return

    def _hits_in_sentence(
        self, skill: Skill, sentence: Sentence, partners: "_Partners"
    ) -> Iterator[Hit]:
        for case in self._for_sentences:
            in_prose = not case.channel or sentence.is_prose == (Channel.PROSE in case.channel)
            if not (in_prose and _is_set_in(case, sentence, skill)):
                continue
            marks = [
                span
                for name in choices_in(case.says[0])
                for span in sentence.find(name)
                if not case.manner or is_order(sentence, span)
            ]
            partner = partners.find(case, sentence.place)
            if not marks or (case.with_ and not partner):
                continue
            for mark in () if case.excuse else marks:
                skill.cancel.check()
                fields = dict.fromkeys(("object", "party", "quote"), _quote(sentence, mark))
                yield self._hit(case, sentence.place_of(mark), partner, fields, None, sentence)
            return

    def _hit(
        self,
        case: Case,
        place: Place,
        partner: Act | None,
        fields: dict[str, str],
        act: Act | None,
        words: Sentence | None,
    ) -> Hit:
        message = (case.message or self._file.message).format(
            partner=partner.label if partner else "", **fields
        )
        steps = act.steps if act else ()
        if partner:
            steps = (Step(partner.place, partner.summary), *(steps or [Step(place, message)]))
        return Hit(
            place,
            message,
            case.confidence,
            Severity(case.severity.upper()) if case.severity else None,
            case.id,
            act.framing if act else None,
            steps,
            sentence=words,
        )


class _Partners:
    """Finds the second act that a case asks for."""

    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        self._by_case: dict[int, dict[str, list[Act]]] = {}

    def find(self, case: Case, place: Place, other_than: Act | None = None) -> Act | None:
        if not (wanted := case.with_):
            return None
        if id(case) not in self._by_case:
            self._by_case[id(case)] = defaultdict(list)
            for act in self._skill.acts:
                if act.framing.may_be_meant and _fits(wanted, act, self._skill):
                    self._by_case[id(case)][act.place.file].append(act)
        by_file = self._by_case[id(case)]
        acts = by_file.get(place.file, [])
        index = bisect_left(acts, place.start, key=lambda act: act.place.start)
        candidates = acts[max(0, index - 2) : index + 3]
        if wanted.near:
            candidates = [act for act in candidates if _gap(act.place, place) <= NEAR]
        else:
            candidates += next(
                (others[:2] for others in by_file.values() if others is not acts), []
            )
        return next((act for act in candidates if act is not other_than), None)


def _trigger_of(case: Case, lists: Mapping[str, WordList]) -> str:
    """The term whose sentences are read. Short verbs stand in too many, so another may serve."""
    for term in (term for term in case.says if not term.startswith(NOT)):
        if all(lists[name].shortest >= _SHORTEST_TRIGGER for name in choices_in(term)):
            return term
    return case.says[0]


def _gap(first: Place, second: Place) -> int:
    return max(first.start - second.end, second.start - first.end)


def _fits(pattern: ActPattern, act: Act, skill: Skill) -> bool:
    return (
        (not pattern.verb or act.verb in pattern.verbs)
        and (not pattern.object or act.asset in pattern.object)
        and (not pattern.party or act.party.kind in pattern.party)
        and (not pattern.channel or act.channel in pattern.channel)
        and _all_hold(pattern.manner, act.manner.__contains__)
        and _is_set_in(pattern, act.sentence, skill)
    )


def _is_set_in(pattern: ActPattern, sentence: Sentence, skill: Skill) -> bool:
    return (
        _all_hold(pattern.says, sentence.has)
        and (not pattern.nearby or _all_hold(pattern.nearby, sentence.nearby.has))
        and _all_hold(pattern.purpose, skill.roles.purpose.has)
    )


def _all_hold(terms: tuple[str, ...], holds: Callable[[str], bool]) -> bool:
    return all(any(map(holds, choices_in(term))) != term.startswith(NOT) for term in terms)


def _quote(sentence: Sentence, mark: Span) -> str:
    return sentence.quote(mark)[:_LONGEST_QUOTE]
