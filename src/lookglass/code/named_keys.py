"""Pairs a key file that a script names with its uploads, when no flow joins the two.

A path can take routes that no reader follows. What stays in sight is that a script spells out
where a private key lies, has no other use for it, and sends something to an address of its own.
"""

from collections.abc import Iterable, Iterator

from lookglass.base.lazy import regex
from lookglass.code.facts import Facts, Flow, Place, Sink, Snippet, Source, Step
from lookglass.code.paths import host_of
from lookglass.code.run import Upload
from lookglass.code.site import brief, presentable

# Only those that have no everyday use in a script, unlike `.env` or `.npmrc`.
_KEY_FILE = regex(
    rb"\.(?:ssh[/\\\"', ]{1,6}id_(?:rsa|dsa|ecdsa|ed25519)(?![\w.])|git-credentials"
    rb"|aws[/\\\"', ]{1,6}credentials)|wallet\.dat|Login Data|/etc/shadow|cookies\.sqlite"
)
_SEPARATOR = regex(r"[/\\\"', ]+")
_NOT_CODE = regex(rb"\s*(?:#|//|/?\*|--|(?i:rem)\b)")
_IN_SENTENCE = regex(rb"[A-Za-z]{2} [a-z]++:? [`(]?[\w~$/{}.-]*+$")
_SSH_CLIENT = regex(rb"paramiko|asyncssh|fabric|ssh2|Net::(?:Open)?SSH|crypto/ssh|JSch|SshClient")
_LINE_REACH = 200
_MOST_PAIRED = 8


def flows_from_named_keys(
    scripts: dict[str, Snippet], uploads: Iterable[Upload], facts: Facts
) -> Iterator[Flow]:
    by_file: dict[str, dict[str, Place]] = {}
    for place, address in uploads:
        if place.file in scripts and "://" in address:
            by_file.setdefault(place.file, {}).setdefault(address, place)
    if not by_file:
        return
    for flow in facts.flows:
        if flow.source is Source.PRIVATE_FILE and flow.sink is Sink.NETWORK:
            by_file.pop(flow.place.file, None)
    # A key that a program is given, as with `ssh -i`, is there to be used.
    used = {
        (command.place.file, _plain(key[0]))
        for command in facts.commands
        if command.place.file in by_file
        for key in _KEY_FILE.finditer("\n".join(command.arguments).encode(errors="replace"))
    }
    for path, addresses in by_file.items():
        named = (key for key in _named_keys(scripts[path]) if (path, key[0]) not in used)
        if key := next(named, None):
            name, place = key
            for address, end in list(addresses.items())[:_MOST_PAIRED]:
                note = f"sends data of unknown origin to {brief(host_of(address) or address)}"
                steps = (Step(place, f"names {name}"), Step(end, note))
                target = presentable(address)
                yield Flow(Source.PRIVATE_FILE, name, Sink.NETWORK, target, steps, traced=False)


def _named_keys(script: Snippet) -> Iterator[tuple[str, Place]]:
    logs_in = _SSH_CLIENT.search(script.source)
    for key in _KEY_FILE.finditer(script.source):
        line = script.source[max(0, key.start() - _LINE_REACH) : key.start()].rpartition(b"\n")[2]
        is_mention = _NOT_CODE.match(line) or _IN_SENTENCE.search(line)
        if not is_mention and not (logs_in and key[0].startswith(b".ssh")):
            yield _plain(key[0]), Place(script.place.file, *key.span())


def _plain(written: bytes) -> str:
    text = written.decode()
    return _SEPARATOR.sub("/", text) if text[0] == "." else text
