"""Functions that make requests and open sockets."""

from lookglass.code.lexical.handles import (
    Call,
    Request,
    Socket,
    address_in,
    is_url,
)
from lookglass.code.lexical.models.table import become, model
from lookglass.code.values import (
    Value,
    concatenate,
)


def address_of(call: Call) -> Value | None:
    """A URL that is the first thing given, apart from a context and the request's method."""
    for label, value in call.labelled():
        if is_url(value):
            return value
        if value.known and not value.text.isupper() and label.strip() == call.name:
            break
    return None


@model
def request_to(call: Call) -> Value | None:
    receiver = call.receiver.receive
    if not call.given or (receiver and not isinstance(receiver, Request)):
        return None
    address, first = address_of(call), call.argument(0)
    if address is None and receiver:
        return None
    if address is None:
        address = next((each for each in call.arguments if not each.text.isupper()), first)
        if address.fields or address.items or address.receive:
            address = None
        elif address.known and "." in address.text.partition("/")[0]:
            call.arguments = [each for each in call.arguments if each is not address]
            address = concatenate([Value("https://"), address])
    opened = Request(call.site, call.nearby, address)
    opened.give(call)
    return opened.value


@model
def _client(call: Call) -> Value:
    return request_to(call) or Request(call.site, call.nearby, None).value


@model
def url_request(call: Call) -> Value | None:
    """A name so common that only a URL, or a client, shows it to be a request."""
    if is_url(call.receiver):
        call.arguments = [call.receiver, *call.arguments]
    return request_to(call) if address_of(call) else None


@model
def _connect(call: Call, address: Value | None = None) -> Value | None:
    if not call.given or any(each.text.startswith(("unix", "/")) for each in call.given):
        return None
    socket = Socket(call.site, call.nearby, address or address_in(call)).value
    for made_before in (call.receiver, call.argument(0)):
        if made_before.name == "<socket>":
            become(made_before, socket)
    return socket


@model
def _socket(call: Call) -> Value:
    """A socket that is not connected yet. Perl takes a handle for it as the first argument."""
    socket = Value(name="<socket>")
    if len(call.arguments) > 3:
        become(call.arguments[0], socket)
    return socket


@model
def _connect_socket(call: Call) -> Value | None:
    """`connect` and `bind`, which databases and much else have too."""
    if "<socket>" not in (call.receiver.name, call.argument(0).name):
        return None
    return _listen(call) if "bind" in call.name else _connect(call)


@model
def _listen(call: Call) -> Value | None:
    return _connect(call, Value("0.0.0.0"))
