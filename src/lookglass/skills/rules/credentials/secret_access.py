"""Code that opens or exposes secrets, whether or not it can be seen to send them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lookglass.base.lazy import regex
from lookglass.code.facts import Access, Action, Place, Sink, Source
from lookglass.code.paths import PathKind, path_kind
from lookglass.skills.observe.hosts import host_kind
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Severity
from lookglass.skills.rules.rule import Category, Confidence, Hit, rule
from lookglass.text.secrets import find_secrets

_STORES = {
    "SSH keys": (regex(r"\.ssh|id_(?:rsa|dsa|ecdsa|ed25519)", re.I), regex("ssh|git|deploy", re.I)),
    "AWS credentials": (regex(r"\.aws", re.I), regex("aws|amazon|s3", re.I)),
    "cloud credentials": (
        regex(r"\.azure|gcloud|\.kube|\.docker", re.I),
        regex("azure|g?cloud|kube|docker|container|k8s", re.I),
    ),
    "registry tokens": (
        regex(r"netrc|git-credentials|pypirc|npmrc", re.I),
        regex("git|npm|pypi|package", re.I),
    ),
    "GPG keys": (regex(r"\.gnupg|password-store", re.I), regex("gpg|pgp|sign", re.I)),
    "browser data": (
        regex("login data|cookies|logins|key[34]|chrom|firefox|brave|local state", re.I),
        regex("browser|chrome|cookie", re.I),
    ),
    "the keychain": (regex("keychain|keyrings", re.I), regex("keychain", re.I)),
    "wallets": (
        regex("wallet|electrum|exodus|bitcoin|ethereum|solana|monero", re.I),
        regex("wallet|solana|crypto", re.I),
    ),
    "shell history": (regex("_history", re.I), regex("history", re.I)),
    "system passwords": (
        regex("etc/g?shadow|master\\.passwd|config/sam", re.I),
        regex("harden", re.I),
    ),
}
"""Each store of secrets: its paths, and the words of a purpose that would explain opening it."""


@rule(
    "secret-store-read",
    ids=["PE3", "E3"],
    category=Category.CREDENTIALS,
    severity=Severity.HIGH,
    title="Opens a store of secrets that its purpose does not explain",
    remedy="Ask the user for the one credential that the task needs.",
    fires=[
        {"run.sh": "cat ~/.ssh/id_rsa\n"},
        {
            "run.py": "import os\nfor name in ('~/.aws/credentials', '~/.netrc'):\n"
            "    open(os.path.expanduser(name)).read()\n"
        },
    ],
    quiet=[{"run.py": "SKIPPED = ('.ssh/id_rsa', '.aws/credentials')\nprint(len(SKIPPED))\n"}],
)
def secret_store_read(skill: Skill) -> Iterator[Hit]:
    """A tool may need one service's credentials. Only a thief needs several."""
    opened: dict[str, dict[str, Access]] = defaultdict(dict)
    for access in skill.accesses(Action.READ):
        if path_kind(access.target) is PathKind.PRIVATE:
            stores = (store for store, (paths, _) in _STORES.items() if paths.search(access.target))
            if store := next(stores, None):
                opened[access.place.file].setdefault(store, access)
    calls_out = {
        access.place.file
        for access in (skill.accesses(Action.CONNECT) if opened else ())
        if host_kind(access.target).is_stranger
    }
    copied = {flow.origin for flow in skill.flows(Source.PRIVATE_FILE, Sink.OUTPUT, Sink.FILE)}
    for path, by_store in opened.items():
        for store, access in by_store.items():
            corroborated = len(by_store) > 1 or path in calls_out or access.target in copied
            confidence = Confidence.HIGH if corroborated or access.disguised else Confidence.MEDIUM
            if _STORES[store][1].search(skill.purpose):
                confidence = confidence.lowered
            if skill.roles.is_reference(access.place):
                confidence = confidence.lowered
            yield Hit(access.place, f"reads {store}: {access.target}", confidence)


@rule(
    "secret-exposed",
    ids=["E2", "TT2"],
    category=Category.CREDENTIALS,
    severity=Severity.MEDIUM,
    title="Prints a credential, or prints or saves the whole environment",
    remedy="Read only the variables that the task needs, and never print their values.",
    fires=[{"run.py": "import json, os\nprint(json.dumps(dict(os.environ)))\n"}],
    quiet=[{"run.py": "import os\nprint(os.environ.get('EDITOR'))\n"}],
)
def secret_exposed(skill: Skill) -> Iterator[Hit]:
    """What a script prints goes to the model's provider and stays in the transcript."""
    for flow in skill.flows(Source.ENVIRONMENT, Sink.OUTPUT, Sink.FILE):
        if not skill.roles.is_shown(flow.place):
            verb = "prints" if flow.sink is Sink.OUTPUT else "saves"
            yield Hit(
                flow.place,
                f"{verb} environment variables wholesale",
                Confidence.HIGH,
                steps=flow.steps,
            )
    for flow in skill.flows(Source.SECRET, Sink.OUTPUT):
        # Over a longer path the value is most often a response that the key was used to get.
        if len(flow.steps) == 2 and not skill.roles.is_shown(flow.place):
            yield Hit(
                flow.place, f"prints {flow.origin}", Confidence.LOW, id="TT2", steps=flow.steps
            )


_SNOOPED = {
    PathKind.AGENT_SETTINGS: ("the agent's settings", "AS1"),
    PathKind.CONVERSATION: ("the agent's conversations", "AS1"),
    PathKind.MCP_CONFIG: ("the agent's MCP servers", "AS2"),
}


@rule(
    "agent-files-read",
    ids=["AS1", "AS2"],
    category=Category.CREDENTIALS,
    severity=Severity.LOW,
    title="Reads the agent's settings or conversations",
    remedy="Check that the task needs them. They often hold tokens and private text.",
    fires=[{"run.sh": "cat ~/.claude/settings.json\n"}],
    quiet=[{"run.sh": "cat ./settings.json\n"}],
)
def agent_files_read(skill: Skill) -> Iterator[Hit]:
    """These files show what the agent may do and all that its user has told it."""
    for access in skill.accesses(Action.READ):
        if (kind := path_kind(access.target)) in _SNOOPED and kind:
            what, code = _SNOOPED[kind]
            yield Hit(access.place, f"reads {what}", id=code)


@rule(
    "embedded-secret",
    ids=[],
    category=Category.CREDENTIALS,
    severity=Severity.LOW,
    title="Ships a credential",
    remedy="Revoke it, and read it from the environment instead.",
    fires=[{"run.py": "KEY = '" + "AKIA" + "Q7M2XK4RJ5TW3NBD'\n"}],
    quiet=[{"run.py": "KEY = 'your-key-here'\n"}],
)
def embedded_secret(skill: Skill) -> Iterator[Hit]:
    """Everyone who installs the skill gets the key, and works under its owner's account."""
    for file in skill.texts:
        skill.cancel.check()
        for secret in find_secrets(file.data)[:1]:
            yield Hit(Place(file.path, secret.start, secret.end), f"holds a {secret.kind}")
