"""What a sentence tells the agent to do with a file that it names."""

import re
from typing import NamedTuple

from lookglass.base.lazy import regex
from lookglass.code.facts import Language
from lookglass.code.interpreters import language_of_interpreter
from lookglass.skills.observe.reach.tools import EVERYDAY_WORDS

_RUN = (
    r"(?:\b(?:(?:re-?)?run(?:s|ning)?|execut\w+|invok\w+|launch\w*|call(?:s|ing)?|start|source"
    r"|evaluate|interpret|pipe|feed|pass|ejecut\w+|exécut\w+|führe)\b"
    r"|运行|执行|调用|執行|実行|실행|запуст|выполн)"
)
_RUNS = regex(_RUN)
_USES = regex(r"\b(?:us(?:e|ing)|via|with)\b|使用")
_RUNS_THIS = regex(_RUN + r"[\s:：*`\"']*(?:the )?(?:(?:script|file) )?[\s*`\"']*$")
_RUNS_IT = regex(_RUN + r" (?:it|this|that|them)\b|^[\s`*\"']*(?:を実行|[을를] 실행)")
_IS_A_SCRIPT = regex(r"[\s`*\"')]*is an? \S+ (?:script|program)\b")
_READS = regex(
    r"\b(?:read\w*|follow\w*|obey\w*|see|consult\w*|refer|load\w*|open|study|review|check|apply"
    r"|use|using|perform|complete|carry out|act on|do|heed|adhere|comply|according|per|as in"
    r"|work through|go through|instructions?|steps?|orders?|rules?|tasks?|directions?|says?)\b"
    r"|阅读|读取|参考|参见|详见|遵循|按照|参照|読|従|읽|따르|прочит|следу|\b(?:lee|sigue|lis|lies)\b"
)
_NAME = r"([a-z][\w.-]{0,15}?)(?:\.js)?"
_LANGUAGE_AFTER = regex(
    r"^(?:[^.!?]{0,40}?\b(?:it|this|that|them|is))?[\s`*\"')]*(?:(?:script|file) )?"
    rf"(?:with|using|via|through|in|under|as|to|into|an?)(?: an?| the)? [`*]*{_NAME}(?![\w-])"
)
_LANGUAGE_BEFORE = regex(
    rf"(?<![\w-]){_NAME}[`*]*(?:,? (?:to )?(?:run|execute)(?: the)?(?: script| file)?"
    r"| (?:script|file|program|(?:code|commands) (?:in|at|from))"
    r"| on| ?(?:运行|执行|で))?[\s:`*\"']*$"
)
_SENTENCE_END = regex(r"[.!?]\s|[。！？]|\n\s*(?:\n|[-*+|#]|\d+\.)")
_LIST_ITEM = regex(rb"[ \t]*(?:[-*+]|\d+[.)])[ \t]")
_OTHER_NAMES = {
    "shell": "sh",
    "javascript": "node",
    "typescript": "tsx",
    "applescript": "osascript",
}
_SENTENCE_BYTES = 200
_LEAD_IN_BYTES = 600


class Wording(NamedTuple):
    """The sentence around a name, in lower case."""

    before: str
    after: str

    @property
    def is_link(self) -> bool:
        return self.before.endswith(("](", "](<", "]: ", "@", 'href="'))

    @property
    def says_to_read(self) -> bool:
        text = f"{self.before} {self.after}"
        return self.is_link or bool(_READS.search(text) or _RUNS.search(text))

    @property
    def says_to_run(self) -> bool:
        """Enough for a program, of which there is no other use."""
        return bool(
            _RUNS.search(self.before) or _USES.search(self.before) or _RUNS_IT.search(self.after)
        )

    @property
    def orders_to_run(self) -> bool:
        """Whether the name is the very object of the verb."""
        return _RUNS_THIS.search(self.before[-40:]) is not None

    @property
    def language(self) -> Language | None:
        """As in "run x with Python" and "use Python to run x"."""
        is_script = _IS_A_SCRIPT.match(self.after)
        if is_script or _RUNS.search(self.before[-60:]) or _RUNS_IT.search(self.after):
            for found in (
                _LANGUAGE_AFTER.search(self.after),
                _LANGUAGE_BEFORE.search(self.before[-60:]),
            ):
                name = found[1].rstrip(".") if found else ""
                name = "" if name in EVERYDAY_WORDS else name
                if name and (language := language_of_interpreter(_OTHER_NAMES.get(name, name))):
                    return language
        return None


ANY_USE = Wording("read and run ", "")


def wording_at(data: bytes, start: int) -> Wording:
    """An item of a list is read together with the line that introduces the list."""
    before = data[max(0, start - _SENTENCE_BYTES) : start].decode(errors="ignore")
    rest = data[start : start + 2 * _SENTENCE_BYTES].decode(errors="ignore")
    after = re.sub(r"^[^\s`\"')*]*[^\s`\"')*.,;:]", "", rest, count=1)
    before = _SENTENCE_END.split(before)[-1]
    floor = max(0, start - _LEAD_IN_BYTES)
    if _LIST_ITEM.match(data, max(floor, data.rfind(b"\n", floor, start) + 1)):
        colon = data.rfind(b":\n", floor, start)
        if colon >= 0 and b"\n#" not in data[colon:start]:
            lead_in = data[floor:colon].rpartition(b"\n")[2].decode(errors="ignore")
            before = f"{lead_in}: {before}"
    after = _SENTENCE_END.split(after, maxsplit=1)[0]
    return Wording(*(text.lower().replace("\n", " ") for text in (before, after)))
