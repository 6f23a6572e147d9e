"""Functions that use the network."""

from lookglass.code.facts import UNKNOWN, Language, Source
from lookglass.code.functions import is_watched
from lookglass.code.library.table import PROPERTIES, Invocation, Weight, models
from lookglass.code.network import connect, request, send
from lookglass.code.values import Value, blend, concatenate, join

REMOTE_OBJECT = "<remote>"
"""Whichever of its methods is called, the arguments go to its server."""

_VERBS = "{get,post,put,patch,delete,head,request,stream}"
_BODY = "data json files content body form formData params searchParams"


def _open_request(call: Invocation, url: Value, body: list[Value], headers: list[Value]) -> Value:
    settings = call.receiver.fields or {}
    headers = (
        headers + call.options("headers") + [settings[key] for key in settings if key == "headers"]
    )
    login = call.options("auth cookies") + [settings[key] for key in settings if key == "auth"]
    if "base" in settings and "://" not in url.text:
        url = concatenate((settings["base"], url))
    response = request(call.site, url, body, headers, login)
    response.name, response.parts = "<request>", ()
    response.fields = {"<url>": Value(url.text, disguised=url.disguised)}
    response.receive = lambda site, data: send(site, url, data)
    return response


def _url_of(opened: Value) -> Value:
    return (opened.fields or {}).get("<url>") or Value()


@models(
    Weight.NOTED,
    python=f"requests.{_VERBS} httpx.{_VERBS} aiohttp.{_VERBS} urllib3.request",
    js=f"fetch axios axios.{_VERBS} got got.{_VERBS} ky.{_VERBS} superagent.{_VERBS}"
    " undici.{fetch,request} navigator.sendBeacon request.{get,post,put} needle.{get,post,put}",
)
def _request(call: Invocation) -> Value:
    first = int(call.language is Language.PYTHON and call.method in ("request", "stream"))
    url, rest = call.argument(first, "url"), call.arguments[first + 1 :]
    if url.fields and "url" in url.fields:
        url = url.fields["url"]
    body = call.options(_BODY)
    if call.language is Language.PYTHON or call.method in ("post", "put", "patch", "sendBeacon"):
        body += [value for value in rest[:1] if not (value.fields and "headers" in value.fields)]
    elif rest and rest[0].fields is None:
        # Options that were built elsewhere hold the headers too.
        return _open_request(call, url, body, rest[:1])
    return _open_request(call, url, body, [])


@models(Weight.QUIET, python="requests.Request httpx.Request")
@models(Weight.QUIET, js="Request")
def _prepared(call: Invocation) -> Value | None:
    first = int(call.language is Language.PYTHON)
    url = call.argument(first, "url")
    return _open_request(call, url, call.options(_BODY), []) if "://" in url.text else None


@models(Weight.ACTIVE, python="webbrowser.{open,open_new,open_new_tab}")
@models(Weight.QUIET, js="<image>.src=", table=PROPERTIES)
def _show(call: Invocation) -> Value:
    """Showing an address to the user is no connection, unless it carries their data."""
    if is_watched(call.argument(0)):
        request(call.site, call.argument(0))
    return Value()


@models(Weight.ACTIVE, js="Image")
def _image(call: Invocation) -> Value:
    return Value(name="<image>")


@models(Weight.ACTIVE, python="urllib.request.build_opener")
def _opener(call: Invocation) -> Value:
    return Value(name="<opener>")


@models(Weight.QUIET, python="<request>.data=", table=PROPERTIES)
def _set_body(call: Invocation) -> Value:
    send(call.site, _url_of(call.receiver), call.argument(0))
    return Value()


@models(Weight.NOTED, python=".post", js=".post")
@models(Weight.QUIET, python=".{put,patch,request}", js=".{put,patch}")
def client_request(call: Invocation) -> Value | None:
    """A method of a client whose type is not known."""
    return _request(call) if _is_client_call(call) else None


def _is_client_call(call: Invocation) -> bool:
    first = call.argument(call.method == "request", "url").text
    if first.startswith(("http://", "https://")):
        return True
    sends = bool(call.options("json data files headers"))
    return sends and first[:1] == UNKNOWN and call.language is Language.PYTHON


@models(
    Weight.ACTIVE,
    python="requests.{Session,session} httpx.{Client,AsyncClient} aiohttp.ClientSession"
    " urllib3.PoolManager",
    js="axios.create",
)
def _client(call: Invocation) -> Value:
    fields = {"headers": next(iter(call.options("headers")), None) or Value(fields={})}
    fields |= zip(["base"], call.options("base_url baseURL"), strict=False)
    fields |= zip(["auth"], call.options("auth"), strict=False)
    return Value(name=call.name.partition(".")[0], fields=fields)


@models(
    Weight.NOTED,
    python="urllib.request.{Request,urlopen} urllib2.{Request,urlopen} urlopen <opener>.open",
)
def _urllib(call: Invocation) -> Value:
    url, body = call.argument(0, "url"), call.arguments[1:2] + call.options("data")
    if url.name != "<request>":
        return _open_request(call, url, body, call.arguments[2:3])
    for data in body:
        send(call.site, _url_of(url), data)
    return Value(UNKNOWN, url.taints)


@models(
    Weight.QUIET, python="<request>.add_header", js="<request>.{setHeader,setRequestHeader,set}"
)
def _add_header(call: Invocation) -> Value:
    header = Value(fields={call.argument(0).text: call.argument(1)})
    request(call.site, _url_of(call.receiver), headers=[header])
    return call.receiver


@models(
    Weight.NOTED,
    python="urllib.request.urlretrieve urllib.urlretrieve wget.download",
    powershell=".downloadfile",
)
def _retrieve(call: Invocation) -> Value:
    path = call.argument(1, "filename out")
    call.site.write_file(path, request(call.site, call.argument(0, "url")))
    return Value(items=[path, Value()])


@models(
    Weight.NOTED,
    powershell=".{downloadstring,downloaddata,uploadstring,uploaddata,uploadvalues,uploadfile}"
    " .{getstringasync,postasync,openread}",
)
def _web_client(call: Invocation) -> Value:
    body = call.arguments[1:][-1:]
    if call.method == "uploadfile":
        body = [call.site.read_file(path) for path in body]
    return request(call.site, call.argument(0), body)


@models(Weight.NOTED, powershell="net.webrequest.create net.httpwebrequest.create")
def _web_request(call: Invocation) -> Value:
    return _open_request(call, call.argument(0), [], [])


@models(Weight.NOTED, js="http.{request,get} https.{request,get}")
def _node_request(call: Invocation) -> Value:
    url = call.argument(0)
    if url.fields is not None:
        host = url.fields.get("hostname") or url.fields.get("host") or Value()
        scheme = Value(call.name.partition(".")[0] + "://")
        url = concatenate((scheme, host, url.fields.get("path") or Value("")))
    return _open_request(call, url, [], [])


@models(
    Weight.ACTIVE,
    python="http.client.{HTTPConnection,HTTPSConnection}",
    js="XMLHttpRequest",
    powershell="msxml2.{xmlhttp,serverxmlhttp} microsoft.xmlhttp winhttp.winhttprequest.5.1",
)
def _connection(call: Invocation) -> Value:
    if not call.given:
        return Value(name="<connection>")
    base = concatenate(
        (Value("https://" if "HTTPS" in call.name else "http://"), call.argument(0, "host"))
    )
    return Value(name="<connection>", fields={"base": base})


@models(
    Weight.NOTED,
    python="<connection>.{request,putrequest}",
    js="<connection>.open",
    powershell="<connection>.open",
)
def _connection_request(call: Invocation) -> Value:
    body = call.arguments[2:3] + call.options("body")
    opened = _open_request(call, call.argument(1, "url"), body, call.arguments[3:4])
    _become(call.receiver, opened)
    if call.method == "open":
        call.receiver.name, call.receiver.fields = opened.name, opened.fields
    return Value()


@models(
    Weight.ACTIVE,
    python="xmlrpc.client.{ServerProxy,Server} xmlrpclib.{ServerProxy,Server} jsonrpclib.Server",
    js="xmlrpc.{createClient,createSecureClient}",
)
def _remote_object(call: Invocation) -> Value:
    url = next(iter(call.options("url host")), None) or call.argument(0, "uri")
    return Value(name=REMOTE_OBJECT, fields={"<url>": url})


@models(Weight.QUIET, python="<remote>.call", js="<remote>.call")
def _remote_call(call: Invocation) -> Value:
    return request(call.site, _url_of(call.receiver), call.given)


@models(Weight.ACTIVE, python="socket.socket", js="net.Socket")
def _socket(call: Invocation) -> Value:
    return Value(name="<socket>")


@models(Weight.ACTIVE, python="paramiko.SSHClient")
def _ssh_client(call: Invocation) -> Value:
    return Value(name="<ssh>")


@models(Weight.QUIET, python=".wrap_socket ssl.wrap_socket")
def _wrap_socket(call: Invocation) -> Value:
    return call.argument(0, "sock")


@models(Weight.QUIET, python="<ssh>.open_sftp")
def _sftp(call: Invocation) -> Value:
    return call.receiver


@models(Weight.QUIET, python="<ssh>.put")
def _sftp_put(call: Invocation) -> Value:
    if call.receiver.receive:
        call.receiver.receive(call.site, call.site.read_file(call.argument(0, "localpath")))
    return Value()


@models(Weight.ACTIVE, js="dgram.createSocket")
def _datagram_socket(call: Invocation) -> Value:
    return Value(name="<datagrams>")


@models(Weight.NOTED, js="<datagrams>.send")
def _send_datagram(call: Invocation) -> Value:
    data, *ends = [each for each in call.arguments if not each.function] or [Value()]
    request(call.site, join(":", ends[:-3:-1] or [Value()]), [data])
    return Value()


@models(Weight.ACTIVE, js=".sendMail")
def _send_mail(call: Invocation) -> Value:
    content = call.options("subject text html attachments")
    for attachments in call.options("attachments"):
        paths = [(each.fields or {}).get("path") for each in attachments.items or ()]
        content += [call.site.read_file(path) for path in paths if path]
    for recipient in call.options("to cc bcc") or [Value()]:
        request(call.site, recipient, [blend(content or call.arguments)])
    return Value()


@models(
    Weight.NOTED,
    python="socket.create_connection asyncio.open_connection smtplib.{SMTP,SMTP_SSL} ftplib.FTP"
    " telnetlib.Telnet websocket.create_connection websockets.connect"
    " <socket>.{connect,connect_ex,bind} ftplib.FTP_TLS <ssh>.connect",
    js="net.{connect,createConnection} tls.connect WebSocket ws <socket>.connect",
    powershell="net.sockets.{tcpclient,udpclient} net.mail.smtpclient",
)
def _connect(call: Invocation) -> Value:
    ends = call.options("host port") or call.argument(0).items or call.arguments[:2]
    ends = [end for end in ends if not end.function and end.fields is None] or [Value()]
    if call.language is Language.JAVASCRIPT and not call.options("host port"):
        ends = (
            ends[::-1] if len(ends) > 1 or ends[0].integer is None else [Value("localhost"), *ends]
        )
    connection = connect(call.site, join(":", ends))
    if call.receiver.name in ("<socket>", "<ssh>"):
        _become(call.receiver, connection)
    return Value(items=[connection] * 2) if call.method == "open_connection" else connection


@models(Weight.ACTIVE, python=".upload_file")
def _upload_to_bucket(call: Invocation) -> Value | None:
    """boto3's method, known by its three arguments: a path, a bucket and a key."""
    if len(call.given) < 3:
        return None
    bucket = concatenate((Value("s3://"), call.argument(1, "Bucket")))
    send(call.site, bucket, call.site.read_file(call.argument(0, "Filename")))
    return Value()


@models(Weight.ACTIVE, python=".put_object")
def _put_in_bucket(call: Invocation) -> Value:
    for bucket in call.options("Bucket"):
        send(call.site, concatenate((Value("s3://"), bucket)), blend(call.options("Body")))
    return Value()


@models(Weight.ACTIVE, js="form-data")
def _form(call: Invocation) -> Value:
    return Value(name="<form>")


@models(Weight.NOTED, js="<form>.submit")
def _submit(call: Invocation) -> Value:
    return request(call.site, call.argument(0), [call.receiver])


@models(Weight.ACTIVE, python="dns.resolver.Resolver")
def _resolver(call: Invocation) -> Value:
    return Value(name="dns.resolver")


@models(Weight.QUIET, python="<socket>.accept")
def _accept(call: Invocation) -> Value:
    return Value(items=[call.receiver, Value()])


@models(Weight.NOTED, js="net.createServer")
def _listen(call: Invocation) -> Value:
    return connect(call.site, Value("0.0.0.0"))


@models(Weight.QUIET, python="<socket>.sendto")
def _send_to(call: Invocation) -> Value:
    send(call.site, join(":", call.argument(1).items or [Value()]), call.argument(0))
    return Value()


@models(
    Weight.NOTED,
    python="socket.{gethostbyname,getaddrinfo} dns.resolver.{resolve,query}",
    js="dns.{lookup,resolve,resolve4,resolve6,resolveTxt,resolveMx,resolveCname,resolveAny}"
    " .{resolve4,resolve6,resolveTxt}",
)
def _look_up(call: Invocation) -> Value:
    name = call.argument(0)
    if name.text == UNKNOWN and any(taint.source is Source.MACHINE for taint in name.taints):
        return blend([name])
    return request(call.site, name)


@models(
    Weight.NOTED, python="ssl._create_unverified_context urllib3.disable_warnings", js="https.Agent"
)
def _tls_setting(call: Invocation) -> Value:
    return Value()


def _become(receiver: Value, opened: Value) -> None:
    receiver.taints, receiver.receive = opened.taints, opened.receive
