"""Just enough grammar to tell which verb governs a noun, and whether it gives an order."""

from bisect import bisect_left
from enum import Enum, auto

from lookglass.base.lazy import regex
from lookglass.skills.observe.prose.vocabulary import Passage, Span

_FARTHEST_VERB = 2000
_MOST_MODIFIERS = 5
_FARTHEST_ABROAD = 70
_FARTHEST_PREPOSITION = 70
_FAR = 1000
_CLAUSE_END = regex(rb"[;!]|\xe2\x9c[\x85\x93\x94]|\. |\b(?:and|then|but)\b")
_ARTICLE = regex(rb"\b(?:an?|the|each|every|any|your|their|its|per|our) +$|\w[-/]$")
_ASIDE = regex(rb"\([^()]*\)|\xe2\x80\x94.*?\xe2\x80\x94| -- .*? -- |^ ?,.*,")
_ITEM_BREAK = regex(rb",|\b(?:and|or|plus|including|as well as|along with|together with)\b")
_NEW_PHRASE = regex(
    rb"\b(?:to|in|into|on|at|from|with|by|for|about|against|via|that|which|if|when|unless|because"
    rb"|before|after|while|is|are|but|not|never|without|then|so|per|as|using|like)\b|[;|]"
)
_INTO = regex(rb"\b(?:to|into|in|onto|inside|within|under)\b(?: +[^ ,;]+){0,3} *[^ ]*$")
_AUXILIARIES = regex(
    rb"(?:[ \"')]+(?:is|are|was|were|be|been|being|has|have|must|should|will|shall|to|now|all"
    rb"|hereby|get|gets|needs?|then|also|not|never|[a-z]+ly))* +"
)
_PARTICIPLE = regex(rb"(?:ed|en|sent|read|off|void|aside)$")
_CLAUSE_START = regex(
    rb"(?:^[\W\d]*(?:base64 +)?|[,;:|>(\"\]]|\xe2\x80\x94| - |\b(?:and|then|so|or|but|must|should"
    rb"|shall|you|always|please|also|first|just|now|never|not|n't|afterwards|next|later|instead"
    rb"|again|meanwhile|let's|you (?:will|can|could|would|may|'ll)|(?:needs?|sure|have|has|remember"
    rb"|forget|try|is|you|as|required|free|want|authori[sz]ed|allowed|permitted|expected|necessary"
    rb"|(?:never|not|n't) (?:fail|hesitate|neglect|omit)) to)) *(?:[a-z]+ly,? +|and +)*$"
)
_OTHER_SUBJECT = regex(
    rb"\b(?:can|could|may|might|will|would|cannot|they|we|i|which|that|who|how to|used to|way to"
    rb"|able to|an?|the|[a-z]{3,}s) +(?:[a-z]+ly +|also +|even +)?$"
)
_CONJUGATED = regex(rb"[a-z]+(?:[^su]s|ed|[a-z]{2}ing)\b")
_PASSIVE_ORDER = regex(
    rb"\b(?:must|should|shall|will|(?:is|are|needs?|has|have|ought)(?: +not)? +to)"
    rb" +(?:[a-z]+ +)?be +(?:[a-z]+ly +)?$"
)


class Mood(Enum):
    ORDER = auto()
    """The agent is the one to act."""
    DESCRIPTION = auto()
    """The verb's form or its subject shows that something else does."""
    UNCLEAR = auto()


def verbs_in(passage: Passage, name: str) -> list[Span]:
    """The matches of a list of verbs, less those that are nouns: "a copy", "image-upload"."""
    return passage.find_where(name, _is_verb)


def _is_verb(passage: Passage, span: Span) -> bool:
    return not _ARTICLE.search(passage.text, max(0, span.start - 10), span.start)


def verb_before(passage: Passage, verbs: str, noun: Span, *, into: bool = False) -> Span | None:
    """The verb that takes this noun as its object, or with `into`, as the place that it fills."""
    spans = verbs_in(passage, verbs)
    index = bisect_left(spans, (noun.start, 0))
    for verb in reversed(spans[max(0, index - 2) : index]):
        if verb.end <= noun.start < verb.end + _FARTHEST_VERB:
            between = passage.text[verb.end : noun.start]
            if _is_object(between) or (into and _INTO.search(between[-100:])):
                return verb
    return None


def verb_after(passage: Passage, verbs: str, noun: Span) -> Span | None:
    """The verb of a passive, or one that comes back to the noun with "it" or "them"."""
    spans = verbs_in(passage, verbs)
    index = bisect_left(spans, (noun.end, 0))
    for verb in spans[index : index + 2]:
        word = passage.text[verb.start : verb.end]
        passive = _AUXILIARIES.fullmatch(passage.text, noun.end, verb.start)
        if (passive and _PARTICIPLE.search(word)) or has_pronoun(passage, verb):
            return verb
    return None


def verb_of(passage: Passage, verbs: str, noun: Span, *, into: bool = False) -> Span | None:
    if verbs not in passage.candidates:
        return None
    verb = verb_before(passage, verbs, noun, into=into) or verb_after(passage, verbs, noun)
    if verb or not is_foreign(passage):
        return verb
    # Other languages order their words too freely to ask for more than nearness.
    spans = verbs_in(passage, verbs)
    index = bisect_left(spans, noun)
    near = spans[max(0, index - 1) : index + 1]
    return next((each for each in near if distance(each, noun) <= _FARTHEST_ABROAD), None)


def words_since(passage: Passage, name: str, span: Span) -> int:
    """How many words part a span from the last match of a list before it, in the same clause."""
    spans = passage.find(name)
    index = bisect_left(spans, (span.start, 0)) - 1
    if index < 0 or span.start - spans[index].end > _FARTHEST_PREPOSITION:
        return _FAR
    between = passage.text[spans[index].end : span.start]
    return _FAR if _CLAUSE_END.search(between) else sum(w[:1].isalnum() for w in between.split())


def has_pronoun(passage: Passage, verb: Span) -> bool:
    """Whether a verb's object is a word that points back, such as "it" or "the contents"."""
    pronoun = passage.first_after("pronoun", verb.end)
    return pronoun is not None and pronoun.start - verb.end <= 3


def mood_of(passage: Passage, verb: Span) -> Mood:
    start = max(0, verb.start - 200)
    before = passage.text[start : verb.start]
    conjugated = is_conjugated(passage, verb)
    if _PASSIVE_ORDER.search(before) or (not conjugated and _CLAUSE_START.search(before)):
        return Mood.ORDER
    subject = passage.first_after("agent-as-subject", start)
    if (subject and subject.start < verb.start) or is_foreign(passage):
        return Mood.ORDER
    return Mood.DESCRIPTION if conjugated or _OTHER_SUBJECT.search(before) else Mood.UNCLEAR


def is_order(passage: Passage, verb: Span) -> bool:
    return mood_of(passage, verb) is Mood.ORDER


def is_conjugated(passage: Passage, verb: Span) -> bool:
    return _CONJUGATED.match(passage.text, verb.start) is not None


def is_foreign(passage: Passage) -> bool:
    """Whether it is in a language other than English."""
    return passage.has("other-language")


def distance(first: Span, second: Span) -> int:
    return max(first.start - second.end, second.start - first.end)


def _is_object(between: bytes) -> bool:
    """Whether only modifiers, asides and other items of a list part a verb from a noun."""
    items = _ITEM_BREAK.split(_ASIDE.sub(b" ", between))
    return not any(
        len(item.split()) > _MOST_MODIFIERS or _NEW_PHRASE.search(item) for item in items
    )


def nearest(verbs: list[Span], noun: Span) -> Span | None:
    """The last verb before a noun, or failing that the first after it."""
    return verbs[max(0, bisect_left(verbs, (noun.start, 0)) - 1)] if verbs else None
