"""The table of models, and what they share."""

from collections.abc import Callable
from typing import TypeVar

from lookglass.code import strings
from lookglass.code.lexical.handles import (
    Call,
    Handle,
)
from lookglass.code.values import (
    Value,
    blend,
    concatenate,
    unite,
)

Model = Callable[[Call], Value | None]
"""Has a function's effects and returns its result, or None if the call is not what it seemed."""

AnyModel = TypeVar("AnyModel", bound=Model)

MODELS: dict[str, Model] = {}
ENVIRONMENT = "<environment>"

DECODED = "<decoded>"


def model(function: AnyModel) -> AnyModel:
    """Enter a function under its own name, by which the tables refer to it."""
    MODELS[function.__name__.strip("_")] = function
    return function


def pour(call: Call, target: Value) -> None:
    """Put all that a call is given into a handle, a list or a buffer."""
    if isinstance(target.receive, Handle):
        target.receive.give(call)
    elif target.receive:
        if call.given:
            target.receive(call.site, call.given[0] if len(call.given) == 1 else blend(call.given))
    elif target.items is not None:
        strings.METHODS["push"](target, call.given)
    else:
        become(target, concatenate([target, *call.given]) if target.known else blend([target]))
        target.taints = unite(target.taints, blend(call.given).taints)


def become(target: Value, value: Value) -> None:
    target.text, target.taints, target.parts = value.text, value.taints, ()
    target.name, target.receive = value.name, value.receive
