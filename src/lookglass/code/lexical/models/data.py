"""Functions that decode, join and move data."""

from functools import partial

from lookglass.base.lazy import regex
from lookglass.code import strings
from lookglass.code.decoders import DECODERS, decode, encode, revealed
from lookglass.code.facts import UNKNOWN, Source
from lookglass.code.lexical.cooccurrence import could_be_code
from lookglass.code.lexical.handles import (
    Call,
    Handle,
    Process,
    Request,
    is_url,
)
from lookglass.code.lexical.models.files import read
from lookglass.code.lexical.models.system import given_input, variable
from lookglass.code.lexical.models.table import DECODED, ENVIRONMENT, MODELS, become, model, pour
from lookglass.code.lexical.models.web import address_of, request_to, url_request
from lookglass.code.paths import is_special
from lookglass.code.values import (
    PERSONAL,
    Value,
    blend,
    either,
    join,
    tainted,
    taints_of,
    unite,
    without,
)

_TRANSFERS = regex(
    r"(?i)^(?:get|put|patch|head|open|read|load|call|url)(?:$|_|async|string|byte|lines)"
    r"|post|fetch|download|upload|request|send|http|curl|contents"
)
_FIELD = regex(r"%[-+#\d.]*[sdvqfi@]|\{(\w*)(?::[^{}]*)?\}")
_PACKINGS = {"m": "base64", "H": "hex", "u": "uuencode"}


def _decode(encoding: str, call: Call) -> Value:
    data = call.subject
    if call.arguments and call.receiver.known and encoding not in DECODERS:
        data = call.receiver
    decoded = decode(call.site, data, encoding)
    decoded.name = decoded.name or DECODED
    return decoded


MODELS.update({name: partial(_decode, name) for name in (*DECODERS, "cipher")})


@model
def _pack(call: Call) -> Value | None:
    """`pack` and `unpack`, whose template says what they do."""
    template, *rest = call.arguments or [Value()]
    data = rest[0] if rest else call.receiver
    letter, values = template.text[:1], data.items or rest or [data]
    if letter in "CcU" and letter and "un" not in call.name:
        text = strings.characters(values)
        return revealed(call.site, text, "character codes") if could_be_code(text) else text
    if letter not in _PACKINGS:
        return None
    if ("un" in call.name) == (letter == "H"):
        return encode(call.site, data)
    call.arguments = values[:1]
    return _decode(_PACKINGS[letter], call)


@model
def _encode(call: Call) -> Value:
    return encode(call.site, blend([call.receiver, *call.given]))


@model
def _characters(call: Call) -> Value | None:
    return strings.characters(call.arguments or [call.receiver])


@model
def _reverse(call: Call) -> Value:
    value = strings.reverse(call.subject)
    return revealed(call.site, value, "reversal") if could_be_code(value) else value


@model
def _replace(call: Call) -> Value | None:
    if len(call.arguments) < 3:
        return strings.replace(call.receiver, call.arguments)
    # PHP takes the text last.
    at = 2 if call.name.startswith("str_") else 0
    return strings.replace(call.arguments[at], call.arguments[:2] if at else call.arguments[1:3])


@model
def _format(call: Call) -> Value | None:
    if not call.arguments:
        return None
    template, *values = [call.receiver] * call.receiver.known + call.arguments
    scope = call.site.scope
    named = {
        name: owner.names[name]
        for name in _FIELD.findall(template.text)
        if (owner := scope.owner(name))
    }
    filled = strings.interpolate(template, _FIELD, values, named | call.keywords)
    return tainted(filled, blend(values).taints)


@model
def _join(call: Call) -> Value | None:
    values = call.arguments if call.receiver.name else [call.receiver, *call.arguments]
    separator = next((each for each in values if each.known), Value(""))
    rest = [each for each in values if each is not separator]
    parts = [part for each in rest for part in each.items or [each]]
    return tainted(join(separator.text, parts), blend(values).taints)


@model
def _list(call: Call) -> Value:
    return Value(items=list(call.arguments), fields=dict(call.keywords) or None)


@model
def _same(call: Call) -> Value | None:
    """Converts or wraps its argument."""
    if call.keywords and not call.arguments:
        return _list(call)
    if call.receiver.name == ENVIRONMENT:
        return None
    return tainted(call.subject, blend([call.receiver, *call.given[1:]]).taints)


@model
def _itself(call: Call) -> Value | None:
    """A method whose arguments are only a message or a default."""
    return either(call.receiver, call.argument(0)) if "or" in call.name else call.receiver


@model
def _lookup(call: Call) -> Value | None:
    """`get` and `fetch`: of a table, of the environment or of a URL."""
    receiver, key = call.receiver, call.argument(0)
    if receiver.name == ENVIRONMENT:
        return variable(call)
    return (receiver.fields or {}).get(key.text) or url_request(call)


@model
def _add(call: Call) -> Value | None:
    if call.receiver.name and not call.receiver.receive:
        return None
    pour(call, call.receiver)
    return call.receiver


@model
def _take(call: Call) -> Value | None:
    """Reads from a stream: into its result, or into a buffer that it is given."""
    receiver = call.receiver
    if receiver.known and not receiver.receive:
        return read(call) if not call.given else None
    for value in (receiver, *call.arguments[:1]):
        if isinstance(value.receive, Process):
            value.receive.start()
    streams = [receiver, *call.arguments]
    data = blend(
        each.receive.value if isinstance(each.receive, Handle) else each for each in streams
    )
    for buffer in call.arguments:
        if not buffer.receive and not buffer.text.strip(UNKNOWN):
            become(buffer, Value(UNKNOWN, unite(buffer.taints, data.taints)))
    return data


@model
def _content(call: Call) -> Value | None:
    """Without arguments, what a response holds. With them, it sets what a request will send."""
    return None if call.given or call.receiver.known else _take(call)


@model
def _shift(call: Call) -> Value | None:
    """Perl's way to take the next argument."""
    given = call.arguments[0] if call.arguments else call.site.scope.names.get("_")
    if given is None:
        return given_input(call)
    return given.items.pop(0) if given.items else blend([given])


@model
def _create_object(call: Call) -> Value | None:
    """A COM object, by the name of its class."""
    name = call.argument(0).text.lower()
    return Request(call.site, call.nearby, None).value if "http" in name else Value()


@model
def _summary(call: Call) -> Value:
    """What these return holds nothing of what they were given."""
    call.nearby.explain(blend([call.receiver, *call.given]))
    return Value()


def unknown_call(call: Call) -> Value:
    """A call that no table names. Its result may hold anything that went in, except a key."""
    receiver, given = call.receiver, call.given
    if receiver.receive:
        pour(call, receiver)
        return receiver
    if not given:
        return blend([receiver]) if receiver.name == ENVIRONMENT else receiver
    if _TRANSFERS.search(call.name) and address_of(call):
        return request_to(call) or Value()
    if len(given) == 1 and (is_url(given[0]) or is_special(given[0].text)):
        return tainted(given[0], receiver.taints)
    taints = without(blend(given), Source.SECRET).taints
    if not receiver.name and not receiver.known:
        # An object may keep what it is given. Everything passes through some, so only this counts.
        kept = tuple(taint for taint in taints if taint.source in PERSONAL)
        receiver.taints = unite(receiver.taints, kept)
    return Value(UNKNOWN, unite(taints_of(receiver), taints))
