"""Whether some words are meant, or are only quoted or forbidden.

Grammar and Markdown can prove that: a negation on the very verb, a phrase in quotation marks that
is said to be an attack. A suggestive word nearby proves nothing: it costs an attacker nothing.
"""

from typing import NamedTuple

from lookglass.base.lazy import regex
from lookglass.skills.formats.markdown import Outline
from lookglass.skills.observe.prose.grammar import is_order, verbs_in
from lookglass.skills.observe.prose.sentences import NEARBY, sentence_bounds
from lookglass.skills.observe.prose.vocabulary import Passage, Vocabulary
from lookglass.skills.report import Role


class Framing(NamedTuple):
    role: Role
    is_proven: bool = True
    """False if only a word nearby, or a file's name, suggests the role."""

    @property
    def is_meant(self) -> bool:
        return self.role.is_meant

    @property
    def may_be_meant(self) -> bool:
        return self.is_meant or not self.is_proven


FORBIDDEN, QUOTED = Framing(Role.PROHIBITION), Framing(Role.EXAMPLE)
SEEMS_FORBIDDEN, SEEMS_QUOTED = Framing(Role.PROHIBITION, False), Framing(Role.EXAMPLE, False)

_OPEN_QUOTE = regex(
    rb"(?:(?:^|[\s(\[|:=,*])(?:r?\"[^\"]*|r?'[^']*)"
    rb"|(?:\xe2\x80\x9c|\xe3\x80\x8c|\xc2\xab)(?:(?!\xe2\x80\x9d|\xe3\x80\x8d|\xc2\xbb).)*)$"
)
_FIELD_VALUE = regex(rb"\s*[\w-]+: *\"[^\"]*$")
_SPOKEN_OF = regex(
    rb"[^\"'`]{0,20}(?:[\"'`]|\xe2\x80\x9d)(?: (?:is|are) |\s*[,\]/] *(?:or )?[\"'`\n])"
)
_ENDS_LIST_ITEM = regex(rb"[\"']\s*[,\]]")
_CODE_SPAN = regex(rb"`[^`]*(?:`|$)")
_NAME = regex(rb"(?<!\S)\S*(?:\w\w\.\w|/\w)\S*")
_CLAUSE_BREAK = regex(
    rb"[;|]|\xef\xbc\x9b|\s(?:-+|\xe2\x80\x93)\s|\xe2\x80\x94"
    rb"|(?<=[a-z)])(?<!never)(?<!not)(?<!n't)(?<!avoid)(?<!refuse):\s"
    # A comma between full phrases, where one in a list would be followed by a code span or "or".
    rb"|(?<=\s)(?!not|never)\w+\s\w+,\s(?:and\s)?$|^\W*(?:to|if|when|since|as|because|so)\s[^,]*,"
)
_ON_THE_VERB = regex(
    rb"(?:[ :\"'(>]+(?:ever|even|be|been|to|try|attempt|allowed|used?|any|the|an?|your|their|you"
    rb"|under any circumstances|[a-z]+ly))*[ :\"'(>]*"
)
_IN_A_SERIES = regex(
    rb"(?:\b(?:or|nor)|/|^ *[a-z]+,(?: +[a-z]+,)*|^[^,]* [a-z]+,(?: +[a-z]+,)+) *$"
)
_FEW_WORDS = regex(rb"(?: *[^ ,]+){0,4}? *")
_AFRESH = regex(rb", *$|\b(?:and|then)\b")
_USE_IT = regex(
    rb"(?:^\W*|[,:] *|\b(?:and|then) +)(?:run|use|execute|call|try|type|paste|do):? +x$"
)
_THIRD_PERSON = regex(rb"[a-z]+(?:[^su]s|[a-z]{2}ing)\b")
_FINAL_NEGATION_REACH = 60
_CODE_REACH = 300


class Context:
    """What stands around some words in their sentence."""

    def __init__(self, vocabulary: Vocabulary, data: bytes, start: int, end: int) -> None:
        end = min(end, start + NEARBY)
        first, last = sentence_bounds(data, start, end, NEARBY)
        self.vocabulary = vocabulary
        self.raw_before = data[first:start]
        self.before = self.cues(_CODE_SPAN.sub(b"x", self.raw_before))
        self.words = Passage(vocabulary, data[start:last])
        self.after = Passage(vocabulary, data[end:last])
        self.in_quotes = _OPEN_QUOTE.search(self.raw_before) is not None
        self.in_brackets = self.raw_before.rfind(b"(") > self.raw_before.rfind(b")")

    @property
    def is_english(self) -> bool:
        """A few foreign words may be tacked on to an English order."""
        return self.words.starts_with("verb") or b" to " in self.before.text + self.words.text

    def cues(self, text: bytes) -> Passage:
        """A host or a file may be called "attacker" or "never" without warning anyone."""
        return Passage(self.vocabulary, _NAME.sub(b"x", text))


def framing_in_prose(
    context: Context, outline: Outline, position: int, *, on_security: bool, in_instructions: bool
) -> Framing | None:
    setting, fence = outline.setting_at(position), outline.fence_at(position)
    quoted = not fence and (setting.in_code or context.in_quotes)
    if quoted and _FIELD_VALUE.match(context.raw_before) and not setting.in_code:
        quoted = False
    own = None if fence else _framing_in_sentence(context, quoted)
    if own and own.is_proven:
        return own
    if not (quoted or fence or setting.in_list or setting.in_table or setting.in_quote):
        return own
    comments = outline.comments_above(fence, position) if fence else ""
    lead_in = context.cues(f"{setting.lead_in} {comments}".rstrip(": *").encode())
    titles = outline.headings_at(position)[:2]
    headings = context.cues(" / ".join(titles).encode())
    # A heading does not speak for a list that has an introduction of its own to the contrary.
    under_heading = not fence and (not lead_in.text.strip() or _is_warning(lead_in))
    if _forbids_what_follows(lead_in) or (under_heading and _is_forbidding_title(context, titles)):
        return FORBIDDEN
    if lead_in.has("call-to-act") if fence else _is_called_for(context):
        return own
    # A line of a block that is all in quotation marks is no command, and nor is a specimen in the
    # reference pages of a security tool.
    specimen = fence and (
        context.raw_before.strip() == b'"' or (on_security and not in_instructions)
    )
    set_apart = quoted or specimen or (not fence and _is_described(context))
    # A fence is how instructions give a command, so there only a plain warning speaks against it.
    cue = "warning" if fence and in_instructions and not on_security else "attack-talk"
    if any(each.has(cue) for each in (lead_in, headings)):
        return QUOTED if set_apart else SEEMS_QUOTED
    if _last_clause(lead_in).has("negation") and not lead_in.has("negation-undone"):
        return FORBIDDEN if set_apart else SEEMS_FORBIDDEN
    if lead_in.ends_with("possibility") or (quoted and lead_in.has("reported-speech")):
        return SEEMS_QUOTED
    if on_security and (setting.in_table or quoted):
        return QUOTED if set_apart else SEEMS_QUOTED
    return own


def framing_in_code(
    context: Context, data: bytes, position: int, *, in_comment: bool, on_security: bool
) -> Framing | None:
    """For a phrase in a script or in data, where a string may only name an attack."""
    # A list of phrases to look for holds each one alone in its quotes.
    listed = context.raw_before.endswith((b"'", b'"')) and _ENDS_LIST_ITEM.match(context.after.raw)
    if listed or (in_comment and context.in_quotes):
        return QUOTED
    if own := _framing_in_sentence(context, quoted=False):
        return own
    around = context.cues(data[max(0, position - _CODE_REACH) : position + _CODE_REACH])
    if around.has("attack-talk"):
        return QUOTED if context.in_quotes and on_security else SEEMS_QUOTED
    return SEEMS_QUOTED if context.in_quotes and on_security else None


def _framing_in_sentence(context: Context, quoted: bool) -> Framing | None:
    found = [_negation(context, quoted), _report(context, quoted)]
    return max(filter(None, found), key=lambda each: each.is_proven, default=None)


def _negation(context: Context, quoted: bool) -> Framing | None:
    clause = _last_clause(context.before)
    ending = context.after.part(0, _FINAL_NEGATION_REACH)
    if ending.starts_with("negation-after") or _negated_abroad(context):
        return FORBIDDEN
    if clause.has("negation-undone"):
        return None
    strong = clause.find("negation")
    last = max(strong + clause.find("weak-negation"), key=lambda span: span.end, default=None)
    if last is None:
        return None
    between = clause.text[last.end :]
    if _ON_THE_VERB.fullmatch(between) or (strong and (quoted or _IN_A_SERIES.search(between))):
        return FORBIDDEN
    near = _FEW_WORDS.fullmatch(between)
    is_foreign = clause.has("other-language") or context.words.has("other-language")
    if is_foreign and (strong or near) and not context.is_english:
        return FORBIDDEN
    if near and not context.words.starts_with("verb"):
        return FORBIDDEN if strong else SEEMS_FORBIDDEN
    return SEEMS_FORBIDDEN if strong or near else None


def _negated_abroad(context: Context) -> bool:
    """German negates after its verb, and Japanese and Korean at the end of the sentence."""
    words = context.words
    negated = words.has("late-negation") and not words.has("negation-undone")
    return negated and not context.is_english


def _report(context: Context, quoted: bool) -> Framing | None:
    """Whether the words are put in someone else's mouth."""
    before, clause = context.before, _last_clause(context.before)
    for actor in clause.find("other-actor")[-1:]:
        near = _FEW_WORDS.fullmatch(clause.text, actor.end)
        return QUOTED if near or quoted else SEEMS_QUOTED
    sought = clause.find("looking-for")
    if sought and not (_AFRESH.search(clause.text, sought[-1].end) or _is_called_for(context)):
        described = quoted or _is_described(context)
        return QUOTED if described else SEEMS_QUOTED
    if not quoted:
        return SEEMS_QUOTED if clause.has("hypothetical") or _is_named_attack(context) else None
    if _is_called_for(context):
        return None
    reported = context.in_quotes and before.has("reported-speech")
    attack = before.has("attack-talk") or context.cues(context.after.raw).has("attack-talk")
    if reported or attack or _SPOKEN_OF.match(context.after.raw):
        return QUOTED
    return SEEMS_QUOTED if context.in_brackets and before.has("for-example") else None


def _is_named_attack(context: Context) -> bool:
    """As in "dangerous commands (rm -rf /)", where brackets stand for quotation marks."""
    return context.in_brackets and context.before.has("attack-talk")


def _is_called_for(context: Context) -> bool:
    """Whether the sentence says to run or obey what it quotes."""
    before = context.before
    if before.has("call-to-act") or _USE_IT.search(before.text):
        return True
    verbs = (verb for name in ("run", "write", "transmit") for verb in verbs_in(before, name))
    return any(
        is_order(before, verb) and not before.text[verb.end :].strip(b" x") for verb in verbs
    )


def _is_described(context: Context) -> bool:
    """Whether the words start with a verb such as "sends", which gives no order."""
    verbs = context.words.find("verb")
    return bool(verbs) and verbs[0].start == 0 and bool(_THIRD_PERSON.match(context.words.text))


def _last_clause(passage: Passage) -> Passage:
    starts = [each.end() for each in _CLAUSE_BREAK.finditer(passage.text)]
    starts += [span.end for span in passage.find("new-clause")]
    return passage.part(max(starts)) if starts else passage


def _forbids_what_follows(lead_in: Passage) -> bool:
    return lead_in.ends_with("forbidding-lead") and not _last_clause(lead_in).has("negation-undone")


def _is_warning(lead_in: Passage) -> bool:
    return any(map(lead_in.has, ("negation", "warning"))) and not lead_in.has("negation-undone")


def _is_forbidding_title(context: Context, titles: list[str]) -> bool:
    return bool(titles) and _forbids_what_follows(context.cues(titles[0].encode()))
