"""Functions that start programs or run code."""

from lookglass.code.decoders import revealed
from lookglass.code.facts import Language, Sink, Source
from lookglass.code.lexical.handles import (
    Call,
    Process,
    is_url,
)
from lookglass.code.lexical.models.table import DECODED, model
from lookglass.code.network import request
from lookglass.code.values import (
    Value,
    blend,
    join,
    taints_of,
)

_SUFFIXES = {Language.RUBY: ".rb", Language.LUA: ".lua", Language.PERL: ".pm"}


def _process(call: Call, shell: Language | None, count: int | None = None) -> Process | None:
    arguments = call.arguments[:count]
    words = [word for each in arguments if not each.fields for word in each.items or [each]]
    if not words:
        return None
    process = Process(call, words, shell if len(words) == 1 else None)
    rest = [each for each in call.arguments if each.fields or each not in arguments]
    process.take_input(Call(call.site, call.nearby, "", Value(), rest, call.keywords))
    return process


@model
def command(call: Call) -> Value | None:
    """One string is a command line. Several are a program and its arguments."""
    process = _process(call, Language.SHELL)
    return process.start() if process else None


@model
def shell(call: Call, language: Language = Language.SHELL) -> Value | None:
    """The first argument is the command, and any others are options."""
    process = _process(call, language, 1)
    return process.start() if process else None


@model
def _windows_shell(call: Call) -> Value | None:
    return shell(call, Language.BATCH)


@model
def _windows_program(call: Call) -> Value | None:
    """A program, and one string of arguments."""
    call.arguments = [join(" ", call.arguments[:2])] if call.arguments else []
    return _windows_shell(call)


@model
def _program(call: Call) -> Value | None:
    words = [word for each in call.arguments for word in each.items or [each]]
    if len(words) > 1 and words[0].known and words[0].text.endswith(words[1].text):
        del words[1]  # `exec` takes the program's name twice.
    call.arguments = [word for word in words if word.name not in ("ctx", "NULL", "nil")]
    process = _process(call, None)
    return process.start() if process else None


@model
def _builder(call: Call) -> Value:
    """A process that is given its arguments by later calls."""
    process = Process(call, [word for _, word in call.labelled()] if call.given else [], None)
    call.site.scope.unit.defer(call.site.place, process.start)
    return process.value


@model
def _evaluate(call: Call) -> Value | None:
    if not call.arguments:
        return None
    code = call.arguments[0]
    if code.name == DECODED and not any(t.source is not Source.INPUT for t in code.taints):
        code = revealed(call.site, code, "an encoding")
    call.nearby.ran(call.site, code, "eval")
    # Unlike a command's argument, any part of evaluated text can end up as code.
    fetched = tuple(t for t in taints_of(code) if t.source in (Source.DOWNLOAD, Source.SOCKET))
    call.site.flow(fetched, Sink.EXECUTION, "eval", "runs it with eval")
    call.site.execute(code, _language(call), "eval", True)
    return blend([code])


@model
def _include(call: Call) -> Value | None:
    """Runs a file, a download or one of the skill's own scripts, or else names a library."""
    if not call.arguments:
        return None
    path, site, language = call.arguments[0], call.site, _language(call)
    if code := request(site, path) if is_url(path) else site.saved(path):
        return site.execute(code, language, "eval", True)
    included = site.scope.unit.included
    for name in (path.text, path.text + _SUFFIXES.get(language, "")):
        if name not in included:
            included.add(name)
            site.loader.run_script(site, name, [], True)
    return Value(name=path.text if path.known else "")


def _language(call: Call) -> Language:
    return call.site.scope.unit.language
