"""Functions that encode, decode and convert data."""

from itertools import zip_longest

from msgspec import structs

from lookglass.code.decoders import DECODERS, decode, encode, revealed
from lookglass.code.facts import UNKNOWN
from lookglass.code.library.table import Invocation, Weight, models
from lookglass.code.paths import host_of
from lookglass.code.site import Site
from lookglass.code.strings import (
    BRACE_FIELD,
    characters,
    entries,
    interpolate,
    members,
    merged,
    reverse,
    update,
    values_of,
)
from lookglass.code.values import ENVIRONMENT, NUMBER, Value, blend, concatenate, element, number

_DECODING = {
    "base64": (
        "base64.{b64decode,urlsafe_b64decode,standard_b64decode,decodebytes} binascii.a2b_base64",
        "atob",
        "convert.frombase64string",
    ),
    "base32": ("base64.b32decode",),
    "base85": ("base64.b85decode",),
    "ascii85": ("base64.a85decode",),
    "hex": ("bytes.fromhex bytearray.fromhex binascii.{unhexlify,a2b_hex} base64.b16decode",),
    "zlib": (
        "zlib.decompress gzip.decompress",
        "zlib.{inflateSync,inflateRawSync,gunzipSync,unzipSync}",
        "io.compression.{deflatestream,gzipstream}",
    ),
    "bzip2": ("bz2.decompress",),
    "xz": ("lzma.decompress",),
    "a cipher": (".decrypt",),
}
_SHORTEST_SPELLING = 8
_CODECS = {"rot_13": "rot13", "rot-13": "rot13", "base64url": "base64", "hex_codec": "hex"}


def _enter_decoder(encoding: str, *names: str) -> None:
    @models(Weight.ACTIVE, *names)  # type: ignore[arg-type]
    def _decode(call: Invocation) -> Value:
        return decode(call.site, call.argument(0), encoding)


for _encoding, _names in _DECODING.items():
    _enter_decoder(_encoding, *_names)


def _codec(value: Value) -> str | None:
    name = _CODECS.get(value.text, value.text)
    return name if name in DECODERS else None


@models(Weight.ACTIVE, python="codecs.{decode,encode}")
@models(Weight.QUIET, js="Buffer.from Buffer")
def _convert(call: Invocation) -> Value | None:
    data, encoding = call.argument(0), _codec(call.argument(1, "encoding"))
    if encoding is None:
        return _bytes(call)
    if call.method == "encode" and not (encoding == "rot13" and data.known):
        return encode(call.site, data)
    return decode(call.site, data, encoding)


@models(Weight.QUIET, js="decodeURIComponent unescape", python="urllib.parse.unquote")
def _unquote(call: Invocation) -> Value:
    data = call.argument(0)
    return decode(call.site, data, "percent") if "%6" in data.text else data


@models(
    Weight.QUIET,
    python="base64.{b64encode,urlsafe_b64encode,b32encode,b16encode,b85encode,encodebytes}"
    " binascii.{hexlify,b2a_base64} .{hex,encrypt}",
    js="btoa",
    powershell="convert.tobase64string",
)
def _encode(call: Invocation) -> Value:
    data = call.arguments[0] if call.arguments else call.receiver
    return encode(call.site, data, "encrypts" if call.method == "encrypt" else "encodes")


@models(Weight.QUIET, js=".toString")
def _to_string(call: Invocation) -> Value | None:
    return encode(call.site, call.receiver) if _codec(call.argument(0)) else None


@models(Weight.QUIET, python="chr")
@models(Weight.ACTIVE, js="String.{fromCharCode,fromCodePoint}")
def _characters(call: Invocation) -> Value:
    return _spelled(call, call.arguments)


@models(Weight.QUIET, python="ord", js=".charCodeAt")
def _code(call: Invocation) -> Value:
    text = (call.argument(0) if call.method == "ord" else call.receiver).text
    if len(text) == 1 and text != UNKNOWN:
        return number(ord(text))
    return blend((call.receiver, *call.arguments))


@models(Weight.QUIET, python="bytes bytearray", powershell=".{getstring,getbytes} io.memorystream")
def _bytes(call: Invocation) -> Value:
    data = call.argument(0)
    if data.items and data.items[0].name == NUMBER:
        return _spelled(call, data.items)
    return data


def _spelled(call: Invocation, codes: list[Value]) -> Value:
    text = characters(codes)
    hides = len(codes) >= _SHORTEST_SPELLING and text.text.isascii() and text.text.isprintable()
    return revealed(call.site, text, "character codes") if hides else text


@models(
    Weight.QUIET,
    python="str repr json.{dumps,loads,load} yaml.safe_load textwrap.dedent copy.{copy,deepcopy}"
    " urllib.parse.{urlencode,quote,quote_plus} shlex.quote",
    js="String JSON.{stringify,parse} encodeURIComponent encodeURI URLSearchParams Headers"
    " querystring.stringify Promise.resolve Object.freeze structuredClone",
)
def _same_data(call: Invocation) -> Value:
    data = call.argument(0)
    return blend([data]) if data.name == "<file>" else data


@models(
    Weight.QUIET,
    python="dict collections.{ChainMap,OrderedDict} types.{MappingProxyType,SimpleNamespace}"
    " argparse.Namespace",
    js="Map Object.fromEntries",
)
def _table(call: Invocation) -> Value:
    if len(call.arguments) == 1 and not call.keywords and call.arguments[0].name == ENVIRONMENT:
        # Such a copy is mostly made for a child process, whose variables are then set through it.
        return call.arguments[0]
    return merged([*call.arguments, Value(fields=dict(call.keywords))])


@models(Weight.QUIET, js="Object.assign")
def _assign(call: Invocation) -> Value:
    return update(call.argument(0), call.arguments[1:])


@models(Weight.QUIET, js="Object.{entries,values}")
def _entries(call: Invocation) -> Value:
    return (entries if call.method == "entries" else values_of)(call.argument(0))


@models(Weight.QUIET, python="enumerate")
def _enumerate(call: Invocation) -> Value:
    return Value(items=[Value(items=[Value(), item]) for item in members(call.argument(0))])


@models(Weight.QUIET, python="zip")
def _zip(call: Invocation) -> Value:
    if not all(each.items for each in call.arguments):
        return Value(items=[Value(items=list(map(element, call.arguments)))])
    columns = list(map(members, call.arguments))
    rows = zip_longest(*columns, fillvalue=Value())
    call.site.run.tick(len(columns) * max(map(len, columns), default=0) // 8)
    return Value(items=[Value(items=list(row)) for row in rows])


@models(Weight.QUIET, python="list tuple set sorted iter", js="Array.from")
def _collection(call: Invocation) -> Value:
    if not call.arguments:
        return Value(items=[])
    data = call.arguments[0]
    return data if data.items is None else Value(UNKNOWN, data.taints, items=list(data.items))


@models(Weight.QUIET, python="reversed")
def _reversed(call: Invocation) -> Value:
    return reverse(call.argument(0))


@models(Weight.QUIET, python="shlex.split")
def _split_command(call: Invocation) -> Value:
    return Value(items=[Value("sh"), Value("-c"), call.argument(0)])


@models(Weight.QUIET, python="urllib.parse.urljoin", js="URL")
def _url(call: Invocation) -> Value:
    parts = call.arguments[:2] if call.method == "urljoin" else call.arguments[1::-1]
    url = concatenate(parts or [Value()])
    if call.method == "urljoin":
        return url
    fields = {"href": url, "hostname": Value(host_of(url.text) or UNKNOWN)}
    result = Value(url.text, url.taints, fields=fields, parts=url.parts, disguised=url.disguised)

    def extend(_site: Site, parameter: Value) -> None:
        longer = concatenate([structs.replace(result, fields=None), parameter])
        result.text, result.taints, result.parts = longer.text, longer.taints, longer.parts
        fields["href"] = longer

    fields["searchParams"] = Value(name="<query>", receive=extend)
    return result


@models(Weight.QUIET, js="<query>.{set,append}")
def _add_parameter(call: Invocation) -> Value:
    parameter = concatenate([Value("?"), call.argument(0), Value("="), call.argument(1)])
    if call.receiver.receive and parameter.taints:
        call.receiver.receive(call.site, parameter)
    return Value()


@models(Weight.QUIET, python=".format")
def _format(call: Invocation) -> Value:
    return interpolate(call.receiver, BRACE_FIELD, call.arguments, call.keywords)


@models(
    Weight.QUIET,
    python="len bool int float isinstance type range any all hasattr hmac.new"
    " os.path.{exists,isfile,isdir,getsize,basename} hashlib.{sha256,sha1,sha512,md5}",
    js="Boolean Number parseInt parseFloat fs.{existsSync,statSync} path.basename",
)
def summary(call: Invocation) -> Value:
    """What these return holds nothing of what they were given."""
    return Value()
