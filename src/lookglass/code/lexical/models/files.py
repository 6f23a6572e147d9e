"""Functions that read, write and name files."""

from lookglass.base.lazy import regex
from lookglass.code import strings
from lookglass.code.facts import UNKNOWN
from lookglass.code.lexical.handles import (
    Call,
    Request,
    is_url,
)
from lookglass.code.lexical.models.execution import command, shell
from lookglass.code.lexical.models.table import MODELS, become, model, pour
from lookglass.code.lexical.models.web import address_of, request_to
from lookglass.code.network import request
from lookglass.code.programs.process import tail
from lookglass.code.site import Site
from lookglass.code.values import (
    Value,
    blend,
    join_path,
    tainted,
)

_WRITE_MODE = regex(r"\+?>|[wax][bt+]*(?::[\w-]+)?$|[28]$")
_PERL_MODE = regex(r"\s*(\+?>>?|\+?<|\|-?|-\|)?(?::\S*)?\s*")
_FILE = "<file>"


def _writer(site: Site, path: Value, append: bool = False) -> Value:
    def write(writer: Site, data: Value) -> None:
        writer.write_file(path, data, append=True)

    site.write_file(path, Value(""), append)
    return Value(name=_FILE, fields=dict.fromkeys(("Name", "name", "path"), path), receive=write)


@model
def read(call: Call) -> Value | None:
    path = call.subject
    if not call.given and not path.text.strip(UNKNOWN):
        return None
    if is_url(path):
        call.arguments = call.arguments or [path]
        return request_to(call)
    if path.text.startswith("|"):
        return shell(Call(call.site, call.nearby, call.name, Value(), [tail(path, 1)], {}))
    return call.site.read_file(Value("-") if path.text == "php://stdin" else path)


@model
def _open(call: Call) -> Value | None:
    if not call.arguments or call.receiver.receive:
        return None
    mode = call.argument(1)
    if _WRITE_MODE.match(mode.text) and not is_url(call.subject):
        return _writer(call.site, call.subject, mode.text[0] in "a8")
    return read(call)


@model
def _create(call: Call) -> Value | None:
    return _writer(call.site, call.subject, True) if call.arguments else None


@model
def _perl_open(call: Call) -> Value | None:
    """The handle comes first. The mode stands alone or before the path, and may be a pipe."""
    if len(call.arguments) < 2:
        return None
    handle, target, *more = call.arguments
    written = _PERL_MODE.match(target.text)
    mode = (written and written[1]) or ("|" if target.text.rstrip().endswith("|") else "<")
    words = more or [tail(target, written.end() if written else 0)]
    if "&" in target.text[:3]:
        return Value()
    inner = Call(call.site, call.nearby, call.name, Value(), words, {})
    if "|" in mode:
        opened = command(inner)
    else:
        opened = _writer(call.site, words[0], ">>" in mode) if ">" in mode else read(inner)
    become(handle, opened or Value())
    return Value()


@model
def _write(call: Call) -> Value | None:
    """A path, and what is written there."""
    if len(call.arguments) < 2:
        return None
    path, content = call.arguments[:2]
    if path.receive:
        return fill(call)
    call.site.write_file(path, content, "append" in call.name.lower() or len(call.given) > 2)
    return Value()


@model
def _save(call: Call) -> Value | None:
    """Writes a stream that was filled before."""
    call.site.write_file(call.argument(0), blend([call.receiver]))
    return Value()


@model
def _delete(call: Call) -> Value | None:
    for path in call.arguments[:1]:
        call.site.delete(path)
    return Value()


@model
def _list_files(call: Call) -> Value | None:
    folder = call.subject
    found = call.site.list_files(folder if "*" in folder.text else join_path([folder, Value("*")]))
    return found if call.given else None


@model
def _temporary(call: Call) -> Value:
    path = call.site.temporary_path()
    handle = _writer(call.site, path)
    handle.text = path.text
    return handle


@model
def _path(call: Call) -> Value | None:
    if call.receiver.items is not None:
        return strings.METHODS["join"](call.receiver, call.arguments)
    parts = [call.receiver] if call.receiver.text != UNKNOWN else []
    parts += [part for each in call.arguments for part in each.items or [each]]
    return tainted(join_path(parts), call.receiver.taints) if parts else None


MODELS["home"] = lambda call: Value("~")
MODELS["temporary_folder"] = lambda call: Value("/tmp")


@model
def fill(call: Call) -> Value | None:
    """Puts the rest of its arguments into the first."""
    if len(call.given) < 2 or not call.arguments:
        return None
    target, rest = call.arguments[0], _rest(call)
    if target.text.strip(UNKNOWN) and "copy" in call.name.lower() and not target.receive:
        return _download(call)
    rest.name = call.name if isinstance(target.receive, Request) else "write"
    pour(rest, target)
    return target


@model
def _drain(call: Call) -> Value | None:
    """Puts its first argument into its second."""
    call.arguments = call.arguments[1::-1]
    return fill(call)


@model
def _download(call: Call) -> Value | None:
    """Saves the URL that it is given as the file that follows it."""
    address = address_of(call) or call.argument(0)
    following = call.given[call.given.index(address) + 1 :] if address in call.given else []
    if not following:
        return None
    content = request(call.site, address) if is_url(address) else call.site.read_file(address)
    call.site.write_file(following[0], content)
    return Value()


def _rest(call: Call, start: int = 1) -> Call:
    return Call(call.site, call.nearby, call.name, Value(), call.arguments[start:], call.keywords)
