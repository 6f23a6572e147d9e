"""Shell words: quotes, escapes, variables and substitutions."""

from collections.abc import Sequence
from functools import partial

from lookglass.base.lazy import regex
from lookglass.code.decoders import unescape
from lookglass.code.facts import UNKNOWN, Language
from lookglass.code.languages.shell_lexer import PARAMETER_HEAD
from lookglass.code.languages.shell_syntax import (
    Compound,
    Kind,
    Part,
    SimpleCommand,
    Statement,
    Word,
)
from lookglass.code.reader import Reader
from lookglass.code.site import Site
from lookglass.code.strings import cut, replace
from lookglass.code.values import (
    Value,
    any_of,
    blend,
    concatenate,
    either,
    for_each,
    one_of,
    variants,
)

# In Python 3.11, to look up a member of an enum takes as long as a call.
_TEXT, _VARIABLE = Kind.TEXT, Kind.VARIABLE
_SPLIT = (Kind.VARIABLE, Kind.PARAMETER, Kind.SUBSTITUTION, Kind.BACKTICKS)
_SEARCH = regex(rb"which |command -v ")
_ALTERNATIVES = regex(r"\{([^{},]*+,[^{}]*+)\}")
_ESCAPED_IN_BACKTICKS = regex(r"\\([$`\\])")
_TRIM = regex(r"([#%])\1?([\w./:-]+)")
_SHELL_VARIABLES = frozenset(
    {"PWD", "OLDPWD", "RANDOM", "LINENO", "SECONDS", "OPTARG", "OPTIND", "REPLY", "FUNCNAME"}
    | {"UID", "EUID", "PPID", "OSTYPE", "PIPESTATUS", "BASHPID", "ZSH_VERSION"}
    | {"BASH_SOURCE", "BASH_REMATCH", "BASH_VERSION", "BASH_VERSINFO", "BASH_LINENO"}
)
_MOST_FIELDS = 256
_FIELDS = "<fields>"
"""The arguments that a word becomes, kept together while it may also become others."""


class WordReader(Reader):
    def statements(self, nodes: Sequence[Statement]) -> None:
        raise NotImplementedError

    def text(self, start: int, end: int) -> str:
        # Bash drops null bytes as it reads.
        return self.snippet.source[start:end].decode(errors="replace").replace("\0", "")

    def word(self, word: Word) -> Value:
        """Expand a word that is not split."""
        if not word.parts:
            return self.literal(self.text(word.start, word.end))
        return self.joined(word.parts)

    def joined(self, parts: Sequence[Part]) -> Value:
        if not parts:
            return Value("")
        values = [value for value in self._values(parts) if value.text or value.others]
        return concatenate(values) if values else Value("")

    def fields(self, word: Word) -> list[Value]:
        """Expand a word into the arguments that it becomes."""
        if parts := word.parts:
            last = parts[-1]
            if last.kind is not _TEXT or (last.quoted and len(parts) > 1):
                return self._expand(parts)
            ending = self.text(last.start, last.end)
            if last.quoted:
                return [self.literal(ending)]
            if "{" in ending and len(endings := _alternatives(ending)) > 1:
                head = self.joined(parts[:-1])
                return [concatenate([head, self.literal(each)]) for each in endings]
            return self._expand(parts)
        text = self.text(word.start, word.end)
        texts = text.split()
        if "{" in text:
            texts = [choice for each in texts for choice in _alternatives(each)]
        return list(map(self.literal if self.gaps else Value, texts))

    def _values(self, parts: Sequence[Part]) -> list[Value]:
        values = []
        for part in parts:
            if part.kind is _TEXT:
                values.append(self.literal(self.text(part.start, part.end)))
            else:
                self.run.tick()
                values.append(self._part(part))
        return values

    def _expand(self, parts: Sequence[Part]) -> list[Value]:
        values = self._values(parts)
        for part, value in zip(parts, values, strict=True):
            if value.items or not value.text or (not part.quoted and part.kind in _SPLIT):
                break
        else:
            return [concatenate(values)]
        first, *others = [_fields(parts, each) for each in variants(values)]
        if not others:
            return first
        self.run.tick(len(others))
        packed = (
            each[0] if len(each) == 1 else Value(name=_FIELDS, items=each or [Value("")])
            for each in (first, *others)
        )
        return [one_of(list(packed))]

    def variable(self, name: str, start: int, end: int) -> Value:
        stored = self.run.variables.get(name)
        if stored and name != "IFS" and (stored.taints or not name.isupper()):
            return stored
        site = self.site(start, end)
        if name in ("@", "*") or (name.isdecimal() and name != "0"):
            given = self.run.arguments
            if not given:
                return site.command_line()
            if name in ("@", "*"):
                return Value(UNKNOWN, blend(given).taints, items=given)
            return next(iter(given[int(name[:9]) - 1 :]), None) or Value()
        if name == "IFS":
            return Value(" ")
        if name.isupper() and name not in _SHELL_VARIABLES:
            value = site.get_variable(name)
            if name in ("SHELL", "BASH") and not value.known:
                return Value("/bin/sh")
            return value if value.taints else self.run.variables.setdefault(name, value)
        return self.run.variables.setdefault(name, Value())

    def _part(self, part: Part) -> Value:
        kind, start, end = part.kind, part.start, part.end
        if kind is _VARIABLE:
            return self.variable(self.text(start + 1, end).replace("\\\n", ""), start, end)
        if kind is Kind.PARAMETER:
            return self._parameter(part)
        if kind is Kind.SUBSTITUTION:
            return self._printed(part)
        if kind is Kind.ANSI_C:
            return unescape(self.text(start, end))
        if kind is Kind.BACKTICKS:
            site = self.site(start, end)
            code = self.literal(_ESCAPED_IN_BACKTICKS.sub(r"\1", self.text(start + 1, end - 1)))
            return self.run.capture(lambda: site.execute(code, Language.SHELL, "sh", True))
        if kind is Kind.OPAQUE:
            self.joined(part.parts)
            return Value()
        if kind is Kind.OUTPUT_PIPE:

            def receive(_site: Site, data: Value) -> None:
                self.run.feed(data, partial(self.statements, part.body))

            self.run.capture(partial(receive, self.site(start, end), Value()))
            return Value(name="<pipe>", receive=receive)
        return Value(name="<pipe>", items=[self._printed(part)])

    def _printed(self, part: Part) -> Value:
        match part.body:
            case []:
                return Value("")
            case [SimpleCommand(words=[], assignments=[], redirections=[only])] if (
                only.operator == "<"
            ):
                return self.site(part.start, part.end).read_file(self.word(only.target))
        printed = self.run.capture(partial(self.statements, part.body))
        match part.body:
            case [Compound(body=[SimpleCommand() as first, *_])] if printed.known:
                # Of `which a || which b`, only one prints.
                if _SEARCH.match(self.snippet.source, first.start):
                    return printed.reworded(printed.text.partition("\n")[0])
        return printed

    def _parameter(self, part: Part) -> Value:
        start, end = part.start, part.end
        match = PARAMETER_HEAD.match(self.snippet.source, start, end)
        operand = self.joined(part.parts)
        if not match or match[1] == b"#" or not match[2].strip(b"_"):
            return Value()
        value, operator = self.variable(match[2].decode(), start, end), match[4]
        if match[1] and value.known:
            return self.variable(value.text, start, end)
        if match[3] and (items := value.items):
            index = Value(match[3][1:-1].decode(errors="replace")).integer
            if index is not None:
                value = next(iter(items[index:]), Value())
            elif match[3] not in (b"[@]", b"[*]"):
                value = any_of(items[:_MOST_FIELDS]) or value
        if not part.parts or operator.endswith(b"?"):
            return value
        if operator.endswith((b"-", b"=")):
            value = either(value, operand)
            if operator.endswith(b"="):
                self.run.assign(match[2].decode(), value)
            return value
        if operator.endswith(b"+"):
            return operand
        rest = self.text(match.end(), end - 1)
        return for_each(value, partial(_edited, operator, rest))


def _edited(operator: bytes, rest: str, value: Value) -> Value:
    """A value after a replacement, a cut, a trim or a change of case."""
    if operator.startswith(b"/"):
        old, _, new = rest.partition("/")
        return replace(value, [Value(old), Value(new)])
    if operator == b":":
        offset, _, length = rest.partition(":")
        first, count = Value(offset.strip()).integer, Value(length).integer
        return cut(value, first, None if count is None else (first or 0) + count)
    if rest in (",,", "^^"):
        return value.reworded(value.text.lower() if rest == ",," else value.text.upper())
    if rest in ("%/", "%%/"):
        return value
    if value.known and (trim := _TRIM.fullmatch(rest)):
        remove = str.removeprefix if trim[1] == "#" else str.removesuffix
        return value.reworded(remove(value.text, trim[2]))
    return blend([value])


def splits(word: Value) -> bool:
    """Tell whether a word may become more or fewer arguments than one."""
    return any(each.name == _FIELDS for each in (word, *word.others))


def flattened(words: Sequence[Value]) -> list[Value]:
    """The arguments, once it is chosen what each word becomes."""
    return [
        field
        for word in words
        for field in (word.items if word.name == _FIELDS and word.items else (word,))
        if field.text or field is word
    ]


def _fields(parts: Sequence[Part], values: Sequence[Value]) -> list[Value]:
    """Join the values of a word's parts, and split those that are not quoted."""
    fields: list[list[Value]] = [[]]
    spaced = False
    for part, value in zip(parts, values, strict=True):
        if part.kind not in _SPLIT:
            fields[-1].append(value)
            continue
        spaced |= value.text == " " and not part.quoted
        first, *others = _split(value, part.quoted)
        fields[-1].append(first)
        fields += [[other] for other in others]
    words = [concatenate([p for p in each if p.text] or [Value("")]) for each in fields if each]
    if spaced:
        return [Value(word.text, word.taints, disguised=True) for word in words if word.text]
    # An empty expansion that is not quoted leaves no argument.
    vanishes = not any(part.quoted for part in parts)
    return [word for word in words if word.text] if vanishes else words


def _alternatives(text: str) -> list[str]:
    """Expand the first pair of braces, as in `{a,b}.txt`."""
    found = _ALTERNATIVES.search(text)
    if not found or found[1].count(",") >= _MOST_FIELDS:
        return [text]
    choices = (text[: found.start()] + each + text[found.end() :] for each in found[1].split(","))
    return list(filter(None, choices))


def _split(value: Value, quoted: bool) -> list[Value]:
    if value.items:
        return value.items
    if quoted or (" " not in value.text and "\n" not in value.text):
        return [value]
    texts = value.text.split(None, _MOST_FIELDS) or ["", ""]
    return [
        value.reworded(text) if value.known or UNKNOWN in text else Value(text) for text in texts
    ]
