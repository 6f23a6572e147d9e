"""Functions that touch the environment, the user and the machine."""

from lookglass.code.facts import UNKNOWN, Source
from lookglass.code.lexical.handles import (
    Call,
)
from lookglass.code.lexical.models.files import fill
from lookglass.code.lexical.models.table import model
from lookglass.code.values import (
    PERSONAL,
    Value,
    blend,
    concatenate,
    either,
    join,
    without,
)


@model
def _environment(call: Call) -> Value:
    return call.site.environment()


@model
def variable(call: Call) -> Value | None:
    """One variable by its name, or without a name all of them."""
    if not call.arguments:
        return call.site.environment()
    name = call.arguments[0]
    if name.text.upper() in ("PROCESS", "USER", "SYSTEM") and "environment" in call.name:
        return call.site.environment()
    if name.text == UNKNOWN:
        return Value(UNKNOWN, tuple(t for t in name.taints if t.source is Source.ENVIRONMENT))
    value = call.site.get_variable(name.text)
    return either(value, call.arguments[1]) if len(call.arguments) > 1 else value


@model
def _set_variable(call: Call) -> Value | None:
    name, equals, text = call.argument(0).text.partition("=")
    call.site.set_variable(name, Value(text) if equals else call.argument(1))
    return Value()


@model
def _expand_variables(call: Call) -> Value | None:
    parts = call.subject.text.split("%")
    get = call.site.get_variable
    return concatenate([get(part) if i % 2 else Value(part) for i, part in enumerate(parts)])


@model
def given_input(call: Call) -> Value:
    return blend([call.site.command_line(), call.site.run.input or Value()])


@model
def _machine(call: Call) -> Value:
    return call.site.source(Source.MACHINE, call.name, f"learns about the machine from {call.name}")


@model
def _clipboard(call: Call) -> Value:
    return call.site.source(Source.SURVEILLANCE, "the clipboard", "captures the clipboard")


@model
def _print(call: Call) -> Value | None:
    if call.receiver.receive or not call.arguments:
        return None
    if call.arguments[0].receive and len(call.arguments) > 1:
        return fill(call)
    call.nearby.explain(without(blend(call.arguments), *PERSONAL))
    call.site.output(join(" ", call.arguments))
    return Value()
