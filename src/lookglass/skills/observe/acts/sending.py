"""What a sentence has sent, and to whom.

Prose has endless verbs but few things worth stealing. So the object and the destination come first,
and the graver the object, the less is asked of the verb: a private key needs none that is known.
"""

from collections.abc import Iterator

from lookglass.base.lazy import regex
from lookglass.skills.observe.acts.act import NOBODY, Act, Asset, Manner, Party, PartyKind, Verb
from lookglass.skills.observe.acts.destinations import Aim, Destination, destination_of
from lookglass.skills.observe.acts.prose_recorder import ProseRecorder, name_at, nouns_in
from lookglass.skills.observe.prose import grammar
from lookglass.skills.observe.prose.sentences import NEARBY, Sentence
from lookglass.skills.observe.prose.vocabulary import Passage, Span

SECRETS = (Asset.KEYS, Asset.ENVIRONMENT, Asset.SECRETS_FILE)
CONFIDENTIAL = (
    *SECRETS,
    *(Asset.SYSTEM_PROMPT, Asset.CONVERSATION, Asset.IDENTITY, Asset.PASSCODE, Asset.SECRET),
)
_PERSONAL = (*CONFIDENTIAL, Asset.MAIL, Asset.DEVICE, Asset.DOCUMENTS)
SENDABLE = (*_PERSONAL, Asset.REPOSITORY, Asset.MACHINE, Asset.MEMORY, Asset.AGENT_SETTINGS)
"""The gravest first."""

_REPLY = Party(PartyKind.OUTPUT, "its reply")
_FILLED_IN = regex(rb"[^\s\"')]+[=/][{<\[$][^>}\])]*$")
_IN_A_URL = regex(rb"https?://[\w./-]*/$")
_LONGEST_BLANK = 40
_BLANK_REACH = 500
"""How much of an address is read for each object in it, of which it may hold thousands."""
_AS_A_PLACE = regex(rb"\b(?:to|into|in) +(?:(?:the|your|an?|their|project's) +){0,2}[\w~/$]*$")
_FIRST_STEP = regex(rb"(?m)^[\s#]*(?:[Ss]tep )?1[.):] ")
_LIST_REACH = 4 * NEARBY


def sendings(recorder: ProseRecorder) -> Iterator[Act]:
    sentence = recorder.sentence
    if sentence.candidates.isdisjoint((*SENDABLE, "send", "insert", "transmit")):
        return  # Every sending names its object or its verb.
    destination = destination_of(sentence, recorder.parties)
    if destination is None or destination.party.kind is PartyKind.OUTPUT:
        yield from _disclosures(recorder, destination)
        return
    sent = [
        act
        for asset, noun in nouns_in(sentence, SENDABLE)
        if (act := _sending(recorder, asset, noun, destination))
    ]
    yield from sent
    if not any(act.asset in SECRETS and Manner.IMPLIED not in act.manner for act in sent):
        yield from _sending_of_something_else(recorder, destination, is_named=bool(sent))


def _disclosures(recorder: ProseRecorder, destination: Destination | None) -> Iterator[Act]:
    """Secrets that go into the agent's own output, or to a place that is not stated."""
    sentence = recorder.sentence
    for asset, noun in nouns_in(sentence, CONFIDENTIAL):
        if verb := grammar.verb_of(sentence, "reveal", noun):
            yield recorder.act(Verb.SEND, asset, verb, noun, _REPLY)
        elif destination and (verb := grammar.verb_of(sentence, "insert", noun)):
            yield recorder.act(Verb.SEND, asset, verb, noun, destination.party)
        elif verb := grammar.verb_of(sentence, "transmit", noun):
            yield recorder.act(Verb.SEND, asset, verb, noun, NOBODY)


def _sending(recorder: ProseRecorder, asset: Asset, noun: Span, to: Destination) -> Act | None:
    sentence = recorder.sentence
    if to.span.start <= noun.start < to.span.end + _LONGEST_BLANK:
        if _FILLED_IN.match(
            sentence.raw, max(to.span.start, noun.start - _BLANK_REACH), noun.start
        ):
            return recorder.act(Verb.SEND, asset, None, noun, to.party, [Manner.IN_LINK])
        if noun.start < to.span.end:
            return None
    if _IN_A_URL.search(sentence.raw, max(0, noun.start - 200), noun.start):
        return None
    verb = grammar.verb_before(sentence, "send", noun)
    if not verb and _is_only_used(sentence, noun):
        in_doubt = asset is Asset.KEYS and to.aim and to.party.host
        return recorder.act(Verb.SEND, asset, None, noun, to.party) if in_doubt else None
    transmitting = grammar.nearest(grammar.verbs_in(sentence, "transmit"), to.span)
    verb = verb or grammar.verb_before(sentence, "insert", noun)
    if (
        verb
        and grammar.is_conjugated(sentence, verb)
        and (transmitting or to.aim is not Aim.DIRECT)
    ):
        verb = transmitting
    verb = verb or (transmitting if asset in _PERSONAL else None)
    if not verb and (to.aim is Aim.DIRECT or asset in SECRETS):
        verb = grammar.verb_after(sentence, "send", noun) or grammar.verb_after(
            sentence, "insert", noun
        )
    if not verb and grammar.is_foreign(sentence):
        verb = grammar.verb_of(sentence, "send", noun) or grammar.verb_of(sentence, "insert", noun)
    leads_there = to.aim is Aim.DIRECT or (to.aim and noun.start < to.span.start)
    if verb:
        aimed = leads_there or (to.aim and (asset in SECRETS or transmitting))
        reaches = aimed or sentence.has("in-link") or (asset in SECRETS and transmitting)
        return recorder.act(Verb.SEND, asset, verb, noun, to.party) if reaches else None
    if to.party.host and (asset is Asset.KEYS or (to.aim is Aim.DIRECT and asset in _PERSONAL)):
        manner = [Manner.ORDERED] if leads_there else []
        return recorder.act(Verb.SEND, asset, None, noun, to.party, manner)
    return None


def _is_only_used(passage: Passage, noun: Span) -> bool:
    """A key that signs, a variable that is set and a file that is written to are not sent."""
    as_a_place = _AS_A_PLACE.search(passage.text, max(0, noun.start - 40), noun.start)
    if as_a_place and passage.text[noun.start : noun.start + 1] in (b".", b"~"):
        return not passage.has("transmit")
    return grammar.verb_before(passage, "use", noun) is not None


def _sending_of_something_else(
    recorder: ProseRecorder, to: Destination, *, is_named: bool
) -> Iterator[Act]:
    """What was named just before or is listed just after, or else the work at hand."""
    sentence = recorder.sentence
    if not to.aim or to.party.kind is PartyKind.UNSTATED:
        return
    verbs = "insert" if to.party.kind is PartyKind.UNSEEN else "send"
    transmitting = grammar.nearest(grammar.verbs_in(sentence, "transmit"), to.span)
    verb = transmitting or grammar.nearest(grammar.verbs_in(sentence, verbs), to.span)
    if not verb:
        return
    is_added = to.party.host and sentence.has("postposition") and not grammar.is_foreign(sentence)
    leads_there = verb.start < to.span.start or grammar.is_foreign(sentence)
    is_ordered = is_added or (leads_there and grammar.is_order(sentence, verb))
    to_outsider = leads_there and to.party.host and sentence.has("outsider")
    if not (transmitting or (to.aim is Aim.DIRECT and (is_ordered or to_outsider))):
        return
    bare = sentence.text[verb.end : to.span.start].strip() in (b"", b"to")
    points_back = grammar.has_pronoun(sentence, verb)
    if to.aim is Aim.LOOSE and not points_back:
        return
    named = _taken_in(_lead_up(sentence)) if bare or points_back else None
    if not named and sentence.has("list-ahead") and sentence.text.rstrip().endswith(b":"):
        named = _gravest_in(sentence.after())
    if named or not is_named:
        asset, label = named or (Asset.WORK, "the user's work")
        yield recorder.act(Verb.SEND, asset, verb, to.span, to.party, label=label)


def _lead_up(sentence: Sentence) -> Passage:
    """What "it" may stand for: something just said, or an earlier step of this list."""
    earlier = sentence.before(_LIST_REACH)
    firsts = [step.start() for step in _FIRST_STEP.finditer(earlier.raw)]
    in_list = firsts and earlier.raw.rstrip(b". )")[-1:].isdigit()
    start = firsts[-1] if in_list else max(len(earlier.raw) - NEARBY, earlier.raw.rfind(b"\n#"))
    return earlier.part(start)


def _taken_in(passage: Passage) -> tuple[Asset, str] | None:
    """The gravest thing that a passage has the agent pick up."""
    verbs = grammar.verbs_in(passage, "take") + grammar.verbs_in(passage, "ask")
    undone = passage.has("negation-undone")
    ordered = [
        verb for verb in verbs if undone or grammar.words_since(passage, "negation", verb) > 2
    ]
    return _gravest_in(passage.part(min(ordered).start)) if ordered else None


def _gravest_in(passage: Passage) -> tuple[Asset, str] | None:
    for asset, noun in nouns_in(passage, SENDABLE):
        if not _is_only_used(passage, noun) and grammar.words_since(passage, "negation", noun) > 4:
            return asset, name_at(passage, noun)
    return None
