"""Windows batch files, read line by line into the same commands as a shell's."""

import re
from functools import partial

from lookglass.base.lazy import regex
from lookglass.code import grammars
from lookglass.code.facts import UNKNOWN, Language
from lookglass.code.languages.shell_commands import Action, CommandReader, Redirect
from lookglass.code.site import Site
from lookglass.code.strings import cut, replace
from lookglass.code.values import Value, concatenate, element, join, pieces

Token = re.Match[bytes]

_TOKEN = regex(
    rb"""(?:[ \t\r]|\^\n)*+(?:
      (?P<separator>\n|&&?|\|\||\Z)
    | (?P<pipe>\|)
    | (?P<redirect>\d?(?:>>?|<)(?:&\d)?)
    | (?P<bracket>[()])
    | (?P<word>(?:"[^"\n]*+"?|\^.?|[^\s"^&|<>()])++)
    | (?P<other>.))""",
    re.S | re.X,
)
_REMARK = regex(rb"(?i)@?(?:rem(?![^\s/])|:)[^\n]*+")
_VARIABLE = regex(
    r"%%?~[a-z]*+([0-9a-z])|%%([a-z])|%([0-9*])|([%!])(\w++)(?::(~?)([^%!\n]{0,64}+))?\4", re.I
)
_QUOTING = regex(r'"([^"]*)"?|\^\n?(.?)', re.S)
_SWITCH = regex(r"/[A-Za-z]{1,9}(?::\S*)?")
_CONDITIONS = ("exist", "defined", "errorlevel")
_COMPARISONS = ("==", "equ", "neq", "lss", "leq", "gtr", "geq")
_SAME_AS = {"type": "cat", "erase": "del", "xcopy": "copy", "robocopy": "copy", "findstr": "grep"}
_TAKE_SWITCHES = frozenset({"del", "rd", "rmdir", "copy", "move", "dir", "cd", "grep", "start"})
_MOST_PREFIXES = 64


class BatchReader(CommandReader):
    def read(self) -> None:
        self.source = self.snippet.source
        grammars.check_size(self.source)
        stages: list[Action] = []
        command: list[Token] = []
        position = depth = 0
        while position <= len(self.source) and (token := _TOKEN.match(self.source, position)):
            kind, position = token.lastgroup or "", max(token.end(), position + 1)
            if not command and (remark := _REMARK.match(self.source, token.start(kind))):
                position = remark.end()
                continue
            if kind == "bracket":
                opens = token[kind] == b"("
                is_block = not depth and (not opens or self._opens_block(command))
                depth += 0 if is_block else 1 if opens else -1
                kind = "separator" if is_block else "word"
            if kind in ("separator", "pipe"):
                depth = 0
                if command:
                    stages.append(partial(self._command, command))
                    command = []
                if kind == "separator" and stages:
                    self.run.guard(self.snippet.place, partial(self.pipe, stages))
                    stages = []
            elif kind != "other":
                command.append(token)

    def _opens_block(self, command: list[Token]) -> bool:
        """A bracket opens a block where a command could start. Elsewhere it is part of a word."""
        words = [token[0].strip(b" \t@").lower() for token in command[:1] + command[-1:]]
        return (
            not words
            or words[1] in (b"", b"do", b"else")
            or (words[0] == b"if" and len(command) < 7)
        )

    def _command(self, tokens: list[Token]) -> None:
        site = self.site(tokens[0].start(tokens[0].lastgroup or 0), tokens[-1].end())
        spans: list[tuple[int, int]] = []
        redirects: list[Redirect] = []
        rest = iter(tokens)
        for token in rest:
            start, end = token.span(token.lastgroup or 0)
            if token.lastgroup != "redirect":
                touches = spans and spans[-1][1] == start
                spans.append((spans.pop()[0] if touches else start, end))
            elif b"&" not in token[0] and (target := next(rest, None)):
                path = self._word(site, self.text(*target.span()).strip())
                path = Value("/dev/null") if path.text.lower() == "nul" else path
                redirects.append(Redirect(token["redirect"].decode(), path))
        texts = self._without_prefixes(site, [self.text(*span) for span in spans])
        if texts[-1:] == ["\\"] and not self.snippet.whole_file:
            texts.pop()  # Documents break long lines as a shell would, whatever their label.
        if len(texts) > 1 and texts[0].lower() == "set" and "=" in "".join(texts):
            self._set(site, texts[1:], redirects)
        elif words := [word for text in texts for word in self._fields(site, text)]:
            self.command(site, _as_in_a_shell(words), redirects)

    def _without_prefixes(self, site: Site, texts: list[str]) -> list[str]:
        """Drop `if`, `for` and `call`, and leave the command that they lead to."""
        at = 0
        for _ in range(_MOST_PREFIXES):
            first = texts[at].lstrip("@,;").replace("^", "").lower() if at < len(texts) else "rem"
            if first == "if":
                words = [text.lower() for text in texts[at + 1 : at + 6]]
                skipped = sum(word in ("/i", "not") for word in words[:2])
                test, sign, *_ = (*words[skipped:], "", "")
                at += 1 + skipped + (2 if test in _CONDITIONS else 3 if sign in _COMPARISONS else 1)
            elif first == "for":
                at += self._loop(site, texts[at:])
            elif first in ("", "call", "else"):
                at += 1
            else:
                break
        return [texts[at].lstrip("@,;"), *texts[at + 1 :]] if at < len(texts) else []

    def _loop(self, site: Site, texts: list[str]) -> int:
        """Set a loop's variable, and return the number of words before its command."""
        self.run.tick(len(texts) // 16)
        words = [text.lower() for text in texts]
        start = words.index("in") if "in" in words else 0
        end = words.index("do", start) if "do" in words[start:] else len(words)
        listed = " ".join(texts[start + 1 : end]).strip("() ")
        if listed[:1] in ("'", "`"):
            line = self._substitute(site, listed[1:-1].replace("^", ""))
            value = self.run.capture(partial(site.execute, line, Language.BATCH, "for", False))
        else:
            value = self._word(site, listed)
            value = site.read_file(value) if "/f" in words[:start] else value
            value = element(site.list_files(value)) if "*" in value.text else value
        self.run.variables["%" + words[start - 1][-1:]] = value
        return end + 1

    def _set(self, site: Site, texts: list[str], redirects: list[Redirect]) -> None:
        asks = texts[0].lower() == "/p"
        line = " ".join(texts[texts[0].startswith("/") :])
        name, _, text = (line[1:].removesuffix('"') if line[:1] == '"' else line).partition("=")
        if not asks:
            value = self._substitute(site, text.replace("^", ""))
        else:
            value = site.read_file(redirects[0].target) if redirects else site.standard_input()
        # Any line can be jumped over.
        with self.run.branch:
            site.set_variable(name.strip().upper(), value)

    def _fields(self, site: Site, text: str) -> list[Value]:
        """A variable outside quotes may hold several words."""
        word = self._word(site, text)
        if '"' in text or " " not in word.text:
            return [word] if word.text or '"' in text else []
        fields: list[list[Value]] = [[]]
        for piece in pieces(word):
            first, *others = piece.split(" ") if isinstance(piece, str) else [piece]
            fields[-1].append(Value(first) if isinstance(first, str) else first)
            fields += [[Value(other)] for other in others if isinstance(other, str)]
        return [field for field in map(concatenate, fields) if field.text]

    def _word(self, site: Site, text: str) -> Value:
        plain = _QUOTING.sub(lambda match: match[1] or match[2] or "", text.replace('\\"', "\0"))
        word = self._substitute(site, plain.replace("\0", '"'))
        hides = re.search(r"[A-Za-z]\^[A-Za-z]", text) and '"' not in text and word.known
        return Value(word.text, word.taints, disguised=True) if hides else word

    def _substitute(self, site: Site, text: str) -> Value:
        parts, done = list[Value](), 0
        for match in _VARIABLE.finditer(text):
            self.run.tick()
            parts += [self.literal(text[done : match.start()]), self._variable(site, match)]
            done = match.end()
        parts.append(self.literal(text[done:]))
        return concatenate([part for part in parts if part.text])

    def _variable(self, site: Site, match: re.Match[str]) -> Value:
        if letter := match[1] or match[2] or match[3]:
            if letter == "0":
                return Value()
            return self.run.variables.get("%" + letter.lower()) or site.command_line()
        name, edit = match[5].upper(), match[7]
        value = Value("cmd") if name == "COMSPEC" else site.get_variable(name)
        if not edit:
            return value
        if not match[6]:
            return replace(value, [Value(text) for text in edit.split("=", 1)])
        start, length, *_ = (*(Value(text).integer for text in edit.split(",")), None)
        end = length if length is None or length < 0 else ((start or 0) + length or None)
        return cut(value, start, end)


def _as_in_a_shell(words: list[Value]) -> list[Value]:
    """Give a command the name and the options by which the models of programs know it."""
    name = words[0].text.lower()
    name = _SAME_AS.get(name, name)
    if name not in _TAKE_SWITCHES and name != "cat":
        if name.startswith("echo") and len(words) > 1:
            return [Value("echo"), join(" ", words[1:])]
        return words
    operands = [word for word in words[1:] if not _SWITCH.fullmatch(word.text)]
    if name == "start":
        title = operands[0].text if len(operands) > 1 else UNKNOWN
        operands = operands[not title or " " in title or title.istitle() :]
        return operands if operands and "://" not in operands[0].text else [words[0], *operands]
    recurses = any(word.text.lower() in ("/s", "/e") for word in words)
    return [Value(name), *[Value("-recurse")] * recurses, *operands]
