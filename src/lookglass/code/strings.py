"""Operations on strings and collections, under the names that each language gives them."""

import re
from collections.abc import Callable, Mapping, Sequence

from lookglass.base.lazy import regex
from lookglass.code.facts import UNKNOWN, Source
from lookglass.code.values import (
    ANY_VARIABLE,
    ENVIRONMENT_COPY,
    ENVIRONMENTS,
    LONGEST_TEXT,
    MOST_ITEMS,
    NUMBER,
    WORDS,
    Value,
    blend,
    concatenate,
    either,
    element,
    holds_environment,
    join,
    number,
    tainted,
    taints_of,
    unite,
    without,
)

PERCENT_FIELD = regex(r"%(?:\((\w+)\))?[-\d.]*[sdrf]")
BRACE_FIELD = regex(r"\{(\w*)(?:[:!][^{}]*)?\}")

_LONGEST_GLIMPSE = 16
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": int.__add__,
    "-": int.__sub__,
    "*": int.__mul__,
    "^": int.__xor__,
}

Method = Callable[[Value, list[Value]], Value]


def interpolate(
    template: Value, field: re.Pattern[str], values: Sequence[Value], named: Mapping[str, Value]
) -> Value:
    """Fill the fields of a format string."""
    parts, rest, done = list[Value](), iter(values), 0
    for match in field.finditer(template.text, 0, LONGEST_TEXT):
        if len(parts) > MOST_ITEMS:
            return blend([template, *values, *named.values()])
        key = match[1] if field.groups else None
        if key and key.isdecimal():
            filling = next(iter(values[int(key[:9]) :]), None)
        else:
            filling = named.get(key) if key else next(rest, None)
        parts += [template.reworded(template.text[done : match.start()]), filling or Value()]
        done = match.end()
    if not parts:
        return tainted(template, blend([*values, *named.values()]).taints)
    return concatenate([*parts, template.reworded(template.text[done:])])


def operate(operator: str, left: Value, right: Value) -> Value:
    if left.name == right.name == NUMBER and operator in _ARITHMETIC:
        first, second = left.integer, right.integer
        if first is not None and second is not None:
            return number(_ARITHMETIC[operator](first, second))
    if operator == "|" and any(
        v.fields is not None or v.name in ENVIRONMENTS for v in (left, right)
    ):
        return merged((left, right))
    if operator != "+":
        return blend((left, right))
    if left.items is not None or right.items is not None:
        items = [*members(left), *members(right)]
        return Value(items=items) if len(items) <= MOST_ITEMS else blend((left, right))
    return concatenate((left, right))


def members(value: Value) -> list[Value]:
    return [element(value)] if value.items is None else value.items


def reverse(value: Value) -> Value:
    if value.items is not None:
        return Value(UNKNOWN, value.taints, items=value.items[::-1])
    return Value(value.text[::-1], value.taints, disguised=value.known)


def cut(value: Value, start: int | None, end: int | None) -> Value:
    if value.items is not None:
        return Value(UNKNOWN, value.taints, items=value.items[start:end])
    if value.known:
        return value.reworded(value.text[start:end])
    glimpse = end if not start else -start if end is None else None
    # A few characters of a key are shown to tell which one it is.
    if glimpse is not None and 0 < glimpse <= _LONGEST_GLIMPSE:
        return without(value, Source.SECRET, Source.PRIVATE_FILE)
    return blend([value])


def characters(codes: Sequence[Value]) -> Value:
    """The text that these character codes spell."""
    points = [code.integer for code in codes]
    text = "".join(chr(p) if p is not None and 0 <= p < 0xD800 else UNKNOWN for p in points)
    return Value(text, blend(codes).taints, disguised=text.isascii() and text.isalnum())


def _join(receiver: Value, arguments: list[Value]) -> Value:
    other = arguments[0] if arguments else Value(",")
    collection, separator = (other, receiver) if receiver.known else (receiver, other)
    if collection.items is not None and separator.known:
        return tainted(join(separator.text, collection.items), collection.taints)
    if collection.known and not separator.text:
        return collection
    return blend((receiver, other))


def _split(receiver: Value, arguments: list[Value]) -> Value:
    separator = arguments[0].text if arguments else None
    if receiver.text == UNKNOWN or separator == UNKNOWN or len(receiver.text) > MOST_ITEMS:
        return Value(UNKNOWN, taints_of(receiver), WORDS if separator in (None, " ") else "")
    texts = list(receiver.text) if separator == "" else receiver.text.split(separator)
    gap = receiver.reworded
    return Value(
        items=[gap(text) if receiver.known or UNKNOWN in text else Value(text) for text in texts]
    )


def replace(receiver: Value, arguments: list[Value]) -> Value:
    if len(arguments) < 2:
        return blend([receiver, *arguments])
    old, new = arguments[:2]
    taints = unite(receiver.taints, taints_of(new))
    if not old.known or not old.text:
        return Value(UNKNOWN, taints)
    if receiver.text.count(old.text) * len(new.text) > LONGEST_TEXT:
        return Value(UNKNOWN, taints)
    mends = not new.text and re.search(
        rf"\w{re.escape(old.text[:64])}\w", receiver.text[:MOST_ITEMS]
    )
    disguised = receiver.disguised or bool(mends)
    return Value(receiver.text.replace(old.text, new.text), taints, disguised=disguised)


def _slice(receiver: Value, arguments: list[Value]) -> Value:
    bounds = [argument.integer for argument in arguments[:2]]
    if None in bounds:
        return blend([receiver])
    start, end, *_ = (*bounds, None, None)
    return cut(receiver, start, end)


def _strip(receiver: Value, arguments: list[Value]) -> Value:
    if not receiver.known:
        return receiver
    return receiver.reworded(receiver.text.strip(arguments[0].text if arguments else None))


def _append(receiver: Value, arguments: list[Value]) -> Value:
    if receiver.items is not None and len(receiver.items) < MOST_ITEMS:
        receiver.items += arguments
    else:
        _absorb(receiver, blend(arguments), copies=False)
    return Value()


def update(receiver: Value, arguments: list[Value]) -> Value:
    for argument in arguments:
        is_table = argument.fields is not None or argument.name in ENVIRONMENTS
        if is_table and argument is not receiver:
            _absorb(receiver, argument, copies=argument.name in ENVIRONMENTS)
            receiver.fields = (receiver.fields or {}) | (argument.fields or {})
        elif receiver.fields is not None and argument.items:
            for pair in argument.items[:]:
                key, value = pair.items if pair.items and len(pair.items) == 2 else (Value(), pair)
                store(receiver, key, value)
        else:
            _append(receiver, list(members(argument)))
    return receiver


def store(table: Value, key: Value, value: Value) -> None:
    """Put a value into a table, beside what the key may hold already."""
    if not key.known:
        copies = key.name == value.name == ANY_VARIABLE
        _absorb(table, blend([key, value]), copies)
        return
    if table.fields is None:
        table.fields = {}
    earlier = table.fields.get(key.text)
    table.fields[key.text] = either(value, earlier) if earlier else value


def _absorb(table: Value, data: Value, copies: bool) -> None:
    """Take in data under unknown keys. With `copies`, these are the names of the variables."""
    if copies and not table.name and not holds_environment(Value(UNKNOWN, table.taints)):
        table.name = ENVIRONMENT_COPY
    elif not copies and table.name in ENVIRONMENTS and holds_environment(data):
        table.name = ""
    table.taints = unite(table.taints, data.taints)


def merged(tables: Sequence[Value]) -> Value:
    return update(Value(fields={}), list(tables))


def entries(table: Value) -> Value:
    """The pairs of key and value that a table holds."""
    fields = table.fields or {}
    if len(fields) > MOST_ITEMS or not (fields or table.name in ENVIRONMENTS):
        return blend([table])
    pairs = [Value(items=[Value(key), value]) for key, value in fields.items()]
    if table.taints:
        rest = element(Value(UNKNOWN, table.taints, table.name))
        pairs.append(Value(items=[rest, rest]))
    return Value(items=pairs)


def values_of(table: Value) -> Value:
    pairs = entries(table)
    return (
        Value(items=[(pair.items or [pair])[-1] for pair in pairs.items]) if pairs.items else pairs
    )


def _same(receiver: Value, arguments: list[Value]) -> Value:
    return receiver


def _nothing(receiver: Value, arguments: list[Value]) -> Value:
    return Value()


def _table(entries: Mapping[str, Method]) -> dict[str, Method]:
    return {name: method for names, method in entries.items() for name in names.split()}


METHODS = _table(
    {
        "join": _join,
        "split": _split,
        "replace replaceAll": replace,
        "slice substring substr": _slice,
        "strip trim": _strip,
        "append push add unshift insert appendleft": _append,
        "extend update": update,
        "items entries getenumerator": lambda receiver, _: entries(receiver),
        "values": lambda receiver, _: values_of(receiver),
        "concat": lambda receiver, arguments: operate("+", receiver, concatenate(arguments)),
        "reverse": lambda receiver, _: reverse(receiver),
        "lower toLowerCase tolower": lambda receiver, _: receiver.reworded(receiver.text.lower()),
        "upper toUpperCase toupper": lambda receiver, _: receiver.reworded(receiver.text.upper()),
        "encode decode toString tostring rstrip lstrip trimEnd copy resolve absolute expanduser"
        " as_posix fileno makefile getstream GetStream __enter__": _same,
        "startswith endswith startsWith endsWith includes test exists is_file is_dir count find"
        " indexOf index isdigit hexdigest digest stat keys has close mkdir": _nothing,
    }
)
