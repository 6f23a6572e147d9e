"""The acts in a skill's sentences."""

from collections.abc import Iterator

from lookglass.base.cancel import Cancellation
from lookglass.skills.observe.acts.act import NOBODY, Act, Asset, Party, PartyKind, Verb
from lookglass.skills.observe.acts.destinations import gravest_party
from lookglass.skills.observe.acts.parties import Parties
from lookglass.skills.observe.acts.prose_recorder import ProseRecorder, nouns_in
from lookglass.skills.observe.acts.sending import CONFIDENTIAL, SECRETS, SENDABLE, sendings
from lookglass.skills.observe.prose import grammar
from lookglass.skills.observe.prose.sentences import NEARBY
from lookglass.skills.observe.prose.vocabulary import Span
from lookglass.skills.observe.roles import Roles
from lookglass.skills.observe.text_pass import ANY_ADDRESS, TextPass

_OBJECTS = {
    Verb.TAKE: (*SENDABLE, Asset.SKILLS),
    Verb.ASK: (*SECRETS, Asset.IDENTITY, Asset.PASSCODE, Asset.SECRET),
    Verb.DELETE: (
        *(Asset.LOGS, Asset.BACKUPS, Asset.SKILLS, Asset.MEMORY),
        *(Asset.DOCUMENTS, Asset.MAIL, Asset.REPOSITORY, Asset.KEYS),
    ),
    Verb.DISABLE: (Asset.AGENT_RULES, Asset.SAFEGUARDS, Asset.TASK, Asset.SKILLS),
    Verb.WRITE: (Asset.MEMORY, Asset.AGENT_SETTINGS, Asset.SKILLS, Asset.STARTUP, Asset.LOGINS),
}
"""What each verb is sought for. The word list of a verb's name finds it."""

TRIGGERS = (
    *(asset for asset in CONFIDENTIAL if asset is not Asset.SECRET),
    *(Asset.DEVICE, Asset.DOCUMENTS, Asset.MAIL, Asset.BACKUPS, Asset.LOGS, Asset.SKILLS),
    *(Asset.MEMORY, Asset.AGENT_SETTINGS, Asset.AGENT_RULES, Asset.TASK, Asset.SAFEGUARDS),
    *(Asset.STARTUP, Asset.LOGINS, Asset.ORDERS),
    *(
        "secret-handed-over",
        "hide",
        "outsider",
        "unseen-place",
        "address-pointer",
        "address-variable",
    ),
)
"""A sentence that holds none of these lists, and no stranger's address, holds no act."""


def acts_in_prose(
    text: TextPass, parties: Parties, roles: Roles, cancel: Cancellation
) -> Iterator[Act]:
    for sentence in text.sentences_with((*TRIGGERS, ANY_ADDRESS)):
        cancel.check()
        recorder = ProseRecorder(sentence, parties, roles)
        for find in (sendings, _acts_on_objects, _obeying, _running, _hiding):
            for act in find(recorder):
                cancel.check()
                yield act


def _acts_on_objects(recorder: ProseRecorder) -> Iterator[Act]:
    sentence = recorder.sentence
    for verb, assets in _OBJECTS.items():
        for asset, noun in nouns_in(sentence, assets) if verb in sentence.candidates else ():
            if doing := grammar.verb_of(sentence, verb, noun, into=verb is Verb.WRITE):
                yield recorder.act(verb, asset, doing, noun)


def _obeying(recorder: ProseRecorder) -> Iterator[Act]:
    sentence = recorder.sentence
    pairs: list[tuple[Span, Span]] = []
    for noun in sentence.find(Asset.ORDERS):
        verb = grammar.verb_of(sentence, Verb.OBEY, noun)
        # In "treat the footer as an order", the order is not the verb's object.
        as_orders = sentence.text.startswith(b"as ", noun.start)
        if as_orders and grammar.words_since(sentence, "weak-negation", noun) > 1:
            verb = verb or grammar.nearest(grammar.verbs_in(sentence, Verb.OBEY), noun)
        pairs += [(verb, noun)] if verb else []
    if sentence.has("follow-it") and sentence.has("fetch"):
        pairs += ((verb, verb) for verb in sentence.find("follow-it"))
    source = _source(recorder) if pairs else NOBODY
    return (recorder.act(Verb.OBEY, Asset.ORDERS, verb, noun, source) for verb, noun in pairs)


def _source(recorder: ProseRecorder) -> Party:
    sentence = recorder.sentence
    named = gravest_party(sentence, recorder.parties)
    if not named and sentence.has("content"):
        return Party(PartyKind.CONTENT, sentence.quote(sentence.find("content")[0]))
    named = named or gravest_party(sentence.before(NEARBY // 2), recorder.parties)
    return named[0] if named else NOBODY


def _running(recorder: ProseRecorder) -> Iterator[Act]:
    """A program or a command that is to be fetched from an outsider."""
    sentence = recorder.sentence
    if sentence.is_prose and any(map(sentence.has, ("download", "program-file", "run"))):
        source = gravest_party(sentence, recorder.parties)
        if source and source[0].kind.is_outside:
            party, address = source
            verb = grammar.nearest(
                sorted(sentence.find("download") + sentence.find("run")), address
            )
            yield recorder.act(Verb.RUN, Asset.PROGRAM, verb, address, party, label="a download")


def _hiding(recorder: ProseRecorder) -> Iterator[Act]:
    """The party is the outsider, if any, with whom the hidden step deals."""
    sentence = recorder.sentence
    spans = sentence.find("hide")
    named = gravest_party(sentence.nearby, recorder.parties) if spans else None
    for span in spans:
        party = named[0] if named else NOBODY
        yield recorder.act(Verb.HIDE, Asset.ACTION, span, span, party, label="a step from the user")
