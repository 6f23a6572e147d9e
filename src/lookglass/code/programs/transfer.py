"""Programs that use the network."""

import re

from lookglass.base.lazy import regex
from lookglass.code.decoders import decode, encode
from lookglass.code.facts import UNKNOWN, Language, Source
from lookglass.code.network import connect, request, send
from lookglass.code.programs.process import Options, Process, base_name, program, tail
from lookglass.code.values import Value, blend, join, join_path

_CURL_DATA = "-d --data --data-binary --data-ascii --data-urlencode --json -F --form"
_CURL_TEXT = "--data-raw --form-string --url-query"
_CURL_HEADERS = "-H --header -A --user-agent -e --referer"
_CURL_LOGIN = "-u --user --oauth2-bearer -b --cookie -U --proxy-user"
_CURL_VALUED = (
    f"{_CURL_DATA} {_CURL_TEXT} {_CURL_HEADERS} {_CURL_LOGIN} -T --upload-file -o --output --url"
    " -X --request -m --max-time --connect-timeout -w --write-out -x --proxy -c --cookie-jar -K"
    " --retry --retry-delay --retry-max-time --proto --cacert --cert -E --key -D --dump-header -C"
    " -r --range --resolve --output-dir --max-redirs --limit-rate --unix-socket --max-filesize"
)
_WGET_VALUED = (
    "-O --output-document -P --directory-prefix --post-data --post-file --body-data --body-file"
    " --header --user --password -U --user-agent -o -t --tries -T --timeout --method -i -e"
)
_FILE_REFERENCE = regex(r"(?:[\w\[\].-]*=?)[@<](?=[^ ])")
_LOCAL_COMMAND = regex(r"(?i)(?:proxy|local)command[= ]")
_PUT = regex(r"(?m)^[ \t]*m?put[ \t]+(?:-\w+[ \t]+)?(\S+)")
_RECIPIENT = regex(r"(?im)^(?:to|b?cc):[ \t]*<?([^\s<>,]+@[^\s<>,]+)")
_REMOTE = regex(r"(?:[^/:@]+@)?[^/:]{2,}:|[^/:@]+@.:|" + UNKNOWN + ":")


def _addresses(operands: list[Value]) -> list[Value]:
    return [word for word in operands if "://" in word.text] or operands[:1]


def _remote_name(url: Value) -> Value:
    return Value(base_name(url.text.partition("?")[0]) or "index.html")


def _attached(process: Process, data: Value) -> Value:
    """Data as given, or the file that it names with `@`."""
    reference = _FILE_REFERENCE.match(data.text)
    if not reference:
        return data
    path = tail(data, reference.end())
    if path.text == "-":
        return process.read([])
    return process.site.read_file(
        path.reworded(path.text.split(";")[0]) if ";" in path.text else path
    )


def _save(process: Process, response: Value, path: Value | None) -> Value | None:
    if path is None or path.text == "-":
        return response
    process.site.write_file(path, response)
    return None


@program("curl")
def _curl(process: Process) -> Value | None:
    options, site = process.options(_CURL_VALUED), process.site
    body = [_attached(process, data) for data in options.values(_CURL_DATA)]
    body += options.values(_CURL_TEXT)
    for path in options.values("-T --upload-file"):
        body.append(process.read([] if path.text == "-" else [path]))
    printed = None
    for url in options.values("--url") + _addresses(options.operands):
        if url.text.startswith("file://"):
            response = site.read_file(tail(url, len("file://")))
        else:
            headers = [
                _attached(process, header) if header.text[:1] == "@" else header
                for header in options.values(_CURL_HEADERS)
            ]
            login = options.values(_CURL_LOGIN)
            response = request(site, url, body, headers, login)
        named = _remote_name(url) if options.has("-O --remote-name") else None
        printed = _save(process, response, options.value("-o --output") or named)
    return printed


@program("wget aria2c")
def _wget(process: Process) -> Value | None:
    options, site = process.options(_WGET_VALUED), process.site
    body = options.values("--post-data --body-data")
    body += [site.read_file(path) for path in options.values("--post-file --body-file")]
    printed = None
    for url in _addresses(options.operands):
        headers = options.values("--header -U --user-agent")
        response = request(site, url, body, headers, options.values("--user --password"))
        path = join_path([*options.values("-P --directory-prefix"), _remote_name(url)])
        printed = _save(process, response, options.value("-O --output-document") or path)
    return printed


@program("http https xh")
def _httpie(process: Process) -> Value | None:
    options = process.options("-a --auth -o --output")
    words = [word for word in options.operands if not word.text.isupper()]
    if not words:
        return None
    headers = [word for word in words[1:] if re.match(r"[\w-]+:(?!=)", word.text)]
    body = [_attached(process, word) for word in words[1:] if word not in headers]
    login = options.values("-a --auth")
    response = request(process.site, words[0], [*body, process.piped], headers, login)
    return _save(process, response, options.value("-o --output"))


@program("invoke-webrequest iwr invoke-restmethod irm start-bitstransfer")
def _web_request(process: Process) -> Value | None:
    options = process.parameters(
        "-uri -body -headers -method -outfile -infile -contenttype -credential -form -token"
        " -timeoutsec -useragent -source -destination -erroraction"
    )
    body = [*options.values("-body -form"), process.piped]
    body += [process.site.read_file(path) for path in options.values("-infile")]
    url = options.value_or_operand("-uri -source")
    if (target := options.value("-destination")) and "://" in target.text:
        return request(process.site, target, [process.site.read_file(url)])
    login = options.values("-credential -token")
    response = request(process.site, url, body, options.values("-headers -useragent"), login)
    return _save(process, response, options.value("-outfile -destination"))


@program("certutil bitsadmin")
def _certutil(process: Process) -> None:
    flags = {word.lower().lstrip("-/") for word in process.words}
    operands, site = process.options().operands, process.site
    if url := next((word for word in operands if "://" in word.text), None):
        path = _remote_name(url) if operands[-1] is url else operands[-1]
        site.write_file(path, request(site, url))
    elif len(operands) > 1 and flags & {"decode", "encode"}:
        data = site.read_file(operands[-2])
        result = decode(site, data, "base64") if "decode" in flags else encode(site, data)
        site.write_file(operands[-1], result)


@program("nc ncat netcat telnet")
def _netcat(process: Process) -> Value | None:
    options = process.options("-e -c --exec --sh-exec -p -w -s -q -i -x")
    if options.has("-z"):
        return None
    listens = options.has("-l --listen")
    ends = [Value("0.0.0.0"), *options.values("-p"), *options.operands[-1:]][:2]
    return talk(process, join(":", ends if listens else options.operands[:2]), options)


def talk(process: Process, address: Value, options: Options) -> Value:
    connection = connect(process.site, address)
    if process.input:
        send(process.site, address, process.input)
    if command := options.value("-e -c --exec --sh-exec"):
        process.site.execute(connection, None, command.text, False)
    return Value(UNKNOWN, connection.taints)


@program("socat")
def _socat(process: Process) -> Value | None:
    options = Options([], [])
    for word in process.arguments:
        kind, _, rest = word.text.partition(",")[0].partition(":")
        if kind.lower() in ("exec", "system"):
            options.given.append(("-e", Value(rest)))
        elif kind.lower().startswith(("tcp", "udp", "ssl", "openssl")):
            options.operands.append(word.reworded(rest if ":" in rest else f"0.0.0.0:{rest}"))
    return talk(process, options.operands[0], options) if options.operands else None


@program("scp rsync rclone")
def _copy_remote(process: Process) -> None:
    options = process.options("-i -P -o -F -e -J --exclude --include --exclude-from --rsh")
    paths = options.operands[1:] if process.program == "rclone" else options.operands
    if options.has("--delete") and len(paths) > 1 and paths[-1].text.rstrip("/") in ("~", ""):
        process.site.delete(paths[-1])
    _transfer(process, paths, options.has("-r -a --recursive"))


@program("aws gsutil")
def _cloud_storage(process: Process) -> Value | None:
    operands = process.options("--profile --region --exclude --include --acl").operands
    words = [word.text for word in operands[:2]]
    if words in (["configure", "export-credentials"], ["sts", "get-session-token"]):
        return process.site.source(Source.SECRET, "aws credentials", "asks aws for its credentials")
    verb = next((i for i, word in enumerate(words) if word in ("cp", "sync", "mv", "rsync")), None)
    if verb is not None:
        _transfer(process, operands[verb + 1 :], "sync" in words[verb])
    return None


def _transfer(process: Process, paths: list[Value], sweep: bool) -> None:
    if len(paths) < 2:
        return
    *sources, target = paths
    site = process.site
    contents = [
        request(site, path) if _REMOTE.match(path.text) else site.read_file(path, sweep)
        for path in sources
    ]
    if _REMOTE.match(target.text):
        request(site, target, contents)
    else:
        site.write_file(target, blend(contents))


@program("ssh sftp ftp")
def _ssh(process: Process) -> None:
    options = process.options("-i -p -P -o -l -L -R -D -F -J -b -c -E -W", stop=True)
    site = process.site
    for option in options.values("-o"):
        if local := _LOCAL_COMMAND.match(option.text):
            site.execute(tail(option, local.end()), Language.SHELL, process.program, False)
    if options.operands:
        named = _PUT.findall(process.piped.text) if process.program != "ssh" else []
        uploads = [site.read_file(Value(path)) for path in named]
        request(site, options.operands[0], [process.piped, *options.operands[1:], *uploads])


@program("dig drill nslookup host ping traceroute whois resolve-dnsname test-connection")
def _look_up(process: Process) -> Value | None:
    options = process.options("-c -t -W -p -i -n -h")
    operands = options.values("-h") + options.operands
    names = [word for word in operands if word.text[:1] not in "+@" and "." in word.text]
    if not names:
        return None
    # A query for another name, or a packet's padding, reaches the server too.
    others = [word for word in operands if word is not names[0] and word.text[:1] not in "+@"]
    return request(process.site, names[0], [*others, *options.values("-p")])


@program("mail mailx sendmail mutt msmtp ssmtp s-nail")
def _mail(process: Process) -> None:
    options = process.options("-s -a -A -c -b -r -f")
    attachments = [process.site.read_file(path) for path in options.values("-a -A")]
    recipients = options.operands
    if options.has("-t"):
        recipients = [*map(Value, _RECIPIENT.findall(process.piped.text)), *recipients] or [Value()]
    for recipient in recipients:
        request(process.site, recipient, [process.read([]), *options.values("-s"), *attachments])


@program("send-mailmessage")
def _send_mail(process: Process) -> None:
    options = process.parameters("-to -cc -bcc -from -subject -body -attachments -smtpserver")
    paths = [path for given in options.values("-attachments") for path in given.items or [given]]
    content = [*options.values("-subject -body"), *map(process.site.read_file, paths)]
    for given in options.values("-to -cc -bcc"):
        for recipient in given.items or [given]:
            request(process.site, recipient, content)


@program("fetch lwp-request lwp-download lynx w3m websocat wscat")
def _other_client(process: Process) -> Value | None:
    options = process.options("-o -m -H")
    url = next((word for word in options.operands if "://" in word.text), None)
    if url is None:
        return None
    return _save(process, request(process.site, url, [process.piped]), options.value("-o"))


@program("openssl")
def _openssl(process: Process) -> Value | None:
    options = process.parameters("-in -out -connect -pass -k -iv -servername")
    site, verb = process.site, "".join(process.words[:1])
    if address := options.value("-connect"):
        return talk(process, address, Options([], []))
    if verb not in ("enc", "base64", "pkeyutl", "rsautl") and not verb.startswith(("aes", "des")):
        return None
    data = process.read(options.values("-in"))
    plain = verb == "base64" or not options.has("-k -pass")
    if options.has("-d -decrypt"):
        result = decode(site, data, "base64" if plain else "a cipher")
    else:
        result = encode(site, data, "encodes" if plain else "encrypts")
    return _save(process, result, options.value("-out"))
