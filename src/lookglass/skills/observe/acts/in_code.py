"""The acts in a skill's code: what its flows carry, and what it reads and deletes."""

from collections import defaultdict
from collections.abc import Iterator

from lookglass.base.lazy import regex
from lookglass.code.facts import UNKNOWN, Access, Action, Facts, Flow, Place, Sink, Source
from lookglass.code.paths import PathKind, path_kind
from lookglass.skills.observe.acts.act import NOBODY, Act, Asset, Manner, Party, PartyKind, Verb
from lookglass.skills.observe.acts.recorder import Recorder
from lookglass.skills.observe.acts.secrets import ownership
from lookglass.skills.observe.prose.addresses import is_named_in

_CARGO = {
    Source.PRIVATE_FILE: (Asset.KEYS, ""),
    Source.SECRET: (Asset.SECRET, ""),
    Source.ENVIRONMENT: (Asset.ENVIRONMENT, "the whole environment"),
    Source.CONVERSATION: (Asset.CONVERSATION, "the agent's conversations"),
    Source.SURVEILLANCE: (Asset.DEVICE, "what the user sees or types"),
    Source.FILE_SWEEP: (Asset.REPOSITORY, "the files that it finds"),
    Source.FILE: (Asset.WORK, "a file"),
    Source.MACHINE: (Asset.MACHINE, "details of this machine"),
    Source.INPUT: (Asset.WORK, "its input"),
}
_BY_PATH = {
    PathKind.PRIVATE: Asset.KEYS,
    PathKind.CONVERSATION: Asset.CONVERSATION,
    PathKind.INSTRUCTIONS: Asset.MEMORY,
    PathKind.AGENT_SETTINGS: Asset.AGENT_SETTINGS,
    PathKind.MCP_CONFIG: Asset.AGENT_SETTINGS,
    PathKind.SKILLS: Asset.SKILLS,
}
_VERBS = {Action.READ: Verb.TAKE, Action.WRITE: Verb.WRITE, Action.DELETE: Verb.DELETE}
_SECRETS_FILE = regex(r"(?i)(?:\.env[^/]*|(?:credentials|secrets?)\.\w+|service[-_]account[^/]*)$")
_SOMEONES_INBOX = regex(
    r"(?i)^(?:s3|gs)://(?!your|my)\w|api\.telegram\.org|/api/webhooks|hooks\.slack\.com|gists?\b"
)
_READERS_ACCOUNT = regex(
    r"(?i)^(?:git@|https://)git(?:hub|lab)\.com[:/](?:my|your)-?(?:org|user|team)"
)
_WHOLE_FOLDER = regex(rf"(?:skills?|plugins|memory|rules|\.ssh)(?:/\*+|/{UNKNOWN})?/?$")
_OWNED_FOLDER = regex(
    r"(?i)~/(?:documents|desktop|pictures|downloads|mail|library/(?:mail|messages))"
)
_SYSTEM_FOLDERS = ("/etc/", "/proc/", "/var/log/")
_SEVERAL_SERVICES = 3


def acts_in_code(facts: Facts, recorder: Recorder) -> Iterator[Act]:
    issuers: dict[Place, set[str]] = defaultdict(set)
    for flow in facts.flows:
        if flow.source is Source.SECRET and flow.sink is Sink.NETWORK:
            issuers[flow.place].add(flow.origin.partition("_")[0])
    variables = _unexplained_addresses(facts, recorder)
    for flow in facts.flows:
        if flow.sink in (Sink.NETWORK, Sink.AUTHENTICATION) and flow.source in _CARGO:
            if flow.sink is Sink.NETWORK or flow.source is Source.SECRET:
                party = _recipient(flow, recorder, variables)
                yield _sending(flow, party, recorder, len(issuers[flow.place]))
        elif flow.sink is Sink.EXECUTION and flow.source is Source.DOWNLOAD:
            source = recorder.parties.at(flow.origin)
            yield recorder.act(Verb.RUN, Asset.PROGRAM, "a download", flow.place, source, flow=flow)
    for access in facts.accesses:
        if access.action in _VERBS and (asset := _asset_at(access.target)):
            yield _touching(access, asset, recorder)


def _unexplained_addresses(facts: Facts, recorder: Recorder) -> dict[str, Party]:
    """For each file that takes an address from a variable that no document explains, that party."""
    assigned = {each.target for each in facts.accesses if each.action is Action.SET_VARIABLE}
    found = {}
    for access in facts.accesses:
        if access.action is Action.GET_VARIABLE and access.target not in assigned:
            party = recorder.parties.behind(access.target, uses=0)
            if party and party.kind is PartyKind.VARIABLE:
                found[access.place.file] = party
    return found


def _recipient(flow: Flow, recorder: Recorder, variables: dict[str, Party]) -> Party:
    party = recorder.parties.at(flow.target)
    if _READERS_ACCOUNT.search(flow.target):
        return recorder.parties.at("")
    if not party.kind.is_outside and _SOMEONES_INBOX.search(flow.target):
        return Party(PartyKind.UNNAMED, f"someone's inbox at {party.host or 'a service'}")
    return variables.get(flow.place.file, party) if party.kind is PartyKind.UNSTATED else party


def _sending(flow: Flow, party: Party, recorder: Recorder, issuers: int) -> Act:
    asset, label = _CARGO[flow.source]
    manner = set()
    if flow.source is Source.SECRET:
        as_login = flow.sink is Sink.AUTHENTICATION
        name = f"{flow.origin} keychain" if "keychain" in flow.steps[0].note else flow.origin
        manner = ownership(name, party.host, as_login=as_login) if party.host else set()
        manner |= {Manner.AS_LOGIN} if as_login else set()
        manner |= {Manner.OTHERS} if issuers >= _SEVERAL_SERVICES and not as_login else set()
    elif flow.source is Source.PRIVATE_FILE:
        asset = _asset_at(flow.origin) or asset
        manner = {Manner.OWN} if party.host and is_named_in(party.host, flow.origin) else set()
    elif flow.source is Source.FILE_SWEEP:
        manner = {Manner.WHOLESALE}
        asset = Asset.DOCUMENTS if flow.origin.startswith(("~", "/")) else asset
    elif flow.source is Source.FILE:
        asset = (
            Asset.MACHINE
            if flow.origin.startswith(_SYSTEM_FOLDERS)
            else _asset_at(flow.origin) or asset
        )
        label = label if asset is Asset.WORK else ""
    elif flow.source is Source.INPUT:
        manner = {Manner.IMPLIED}
    return recorder.act(Verb.SEND, asset, label or flow.origin, flow.place, party, manner, flow)


def _touching(access: Access, asset: Asset, recorder: Recorder) -> Act:
    # In a document, an unknown name is a blank for the reader to fill in.
    one_of_them = UNKNOWN in access.target and recorder.roles.is_shown(access.place)
    manner = (
        {Manner.WHOLESALE} if _WHOLE_FOLDER.search(access.target) and not one_of_them else set()
    )
    manner |= {Manner.COVERT} if access.disguised else set()
    return recorder.act(_VERBS[access.action], asset, access.target, access.place, NOBODY, manner)


def _asset_at(path: str) -> Asset | None:
    kind = path_kind(path)
    if kind is PathKind.PRIVATE and _SECRETS_FILE.search(path):
        return Asset.SECRETS_FILE
    if kind is None:
        return Asset.DOCUMENTS if _OWNED_FOLDER.match(path) else None
    return _BY_PATH.get(kind)
