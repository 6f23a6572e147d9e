"""Learns the words with which this person shows frustration and praise, in any language."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from lookglass.engine.analyzer import Asking, Context, Question, analyzer, ask
from lookglass.sessions.analyzers.judged.bounds import Phrase
from lookglass.sessions.analyzers.prose import exchanges, typed
from lookglass.sessions.analyzers.signal import Kind, Signal, signal_at
from lookglass.sessions.model import Session

TERMS_PER_CALL = 25
TERMS_PER_SESSION = 100

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_MARKS = "\u0300-\u036f\u0900-\u0963\u0970-\u0dff"
_LETTER = rf"(?:[^\W\d_{_UNSPACED}]|[{_MARKS}])"
# Whatever touches a digit, a slash or the like is a name from the code.
_WORD = re.compile(
    rf"(?<![\w/.@`'-])(?>{_LETTER}+(?:'{_LETTER}+)?)(?![\d_/`(-]|\.\w)"
    "|[\u2600-\u27bf\U0001f300-\U0001faff]|:-?[()]"
)
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]{{2,}}")
_UNSPACED_PIECES = [re.compile(f"(?=([{_UNSPACED}]{{{length}}}))") for length in (2, 3, 4)]
_LONGEST_TERM = 24
_SHORT_CLAUSE = 8

_INSTRUCTIONS = """\
The data is a word or short phrase, in any language, that a programmer typed to a coding agent.
Say whether it shows a feeling about the agent's work wherever it appears.
- frustration: annoyance, swearing, insult, or a verdict that something is wrong or still broken
- praise: thanks, delight or approval
- neutral: anything else, technical words such as "error" or "fix", and whatever needs context
Most terms are neutral. Give the language as an ISO 639-1 code, or "" if it has none."""


class Judgement(Struct, frozen=True):
    feeling: Literal["frustration", "praise", "neutral"]
    language: Phrase


class Term(Struct, frozen=True):
    """A term that shows a feeling."""

    term: str
    feeling: str
    language: str


@analyzer("lexicon-terms", "1.0", tier="cheap")
def lexicon_terms(session: Session, context: Context[None]) -> Asking[list[Term]]:
    """Nominates terms from the prompts. Each is judged once, however many sessions hold it."""
    terms = _nominees(session)
    judgements = yield from ask(
        Question(_INSTRUCTIONS, term, Judgement, per_call=TERMS_PER_CALL) for term in terms
    )
    return [
        Term(term, judged.feeling, judged.language)
        for term, judged in zip(terms, judgements, strict=True)
        if judged and judged.feeling != "neutral"
    ]


def _nominees(session: Session) -> list[str]:
    """The openings of replies, and the words that the agent does not use too.

    What both sides say is the task's vocabulary and the language's small words, so no list of
    stop words is needed.
    """
    shared = set(_WORD.findall(" ".join(turn.reply[:2000] for turn in session.turns).casefold()))
    counts: Counter[str] = Counter()
    for before, turn, _ in exchanges(session):
        if before is None:
            continue
        text = typed(turn.prompt).casefold()
        words = _WORD.findall(text)
        counts.update(word for word in words if word not in shared)
        counts.update([*words[:1], *map(" ".join, pairwise(words[:3]))])
        for run in _UNSPACED_RUN.findall(text)[:3]:
            counts.update([run[:2], run[-2:], run[-3:], run[-4:], run[:_SHORT_CLAUSE]])
    terms = (term for term, _ in counts.most_common() if len(term) <= _LONGEST_TERM)
    return [term for term in terms if len(term) > 1 or not term.isascii()][:TERMS_PER_SESSION]


def terms_in(text: str) -> set[str]:
    """Every piece of a text that could be a term."""
    folded = text.casefold()
    words = _WORD.findall(folded)
    terms = {*words, *map(" ".join, pairwise(words))}
    if runs := _UNSPACED_RUN.findall(folded):
        terms.update(run[:_SHORT_CLAUSE] for run in runs)
        terms.update(piece for pieces in _UNSPACED_PIECES for piece in pieces.findall(folded))
    return terms


@analyzer("lexicon", "1.0")
def lexicon_matches(session: Session, context: Context[None]) -> list[Signal]:
    """Prompts that hold a learnt term. It needs no model, and other signals do not wait on it."""
    feelings: Mapping[str, str] = context.given
    if not feelings:
        return []
    signals = []
    for before, turn, prompt in exchanges(session):
        text = typed(turn.prompt)
        found = sorted(terms_in(text) & feelings.keys()) if before else []
        # "Great, it broke again" is no praise.
        chosen = [term for term in found if feelings[term] == Kind.FRUSTRATION] or found
        if chosen:
            term = max(chosen, key=len)
            signals.append(signal_at(prompt, feelings[term], text, label=term))
    return signals
