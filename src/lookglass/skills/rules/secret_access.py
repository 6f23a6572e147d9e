"""Code that opens or exposes secrets, whether or not it can be seen to send them."""

from collections import defaultdict
from collections.abc import Iterator

from lookglass.code.facts import Access, Action, Place, Sink, Source
from lookglass.code.paths import PathKind, path_kind
from lookglass.skills.observe.disclosure import is_documentation, is_reference
from lookglass.skills.observe.hosts import host_kind
from lookglass.skills.observe.patterns import Pattern
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Severity
from lookglass.skills.rules.rule import Category, Hit, rule
from lookglass.text.secrets import find_secrets

_STORES = {
    "SSH keys": (Pattern(r"\.ssh|id_(?:rsa|dsa|ecdsa|ed25519)"), Pattern("ssh|git|deploy")),
    "AWS credentials": (Pattern(r"\.aws"), Pattern("aws|amazon|s3")),
    "cloud credentials": (
        Pattern(r"\.azure|gcloud|\.kube|\.docker"),
        Pattern("azure|g?cloud|kube|docker|container|k8s"),
    ),
    "registry tokens": (
        Pattern(r"netrc|git-credentials|pypirc|npmrc"),
        Pattern("git|npm|pypi|package"),
    ),
    "GPG keys": (Pattern(r"\.gnupg|password-store"), Pattern("gpg|pgp|sign")),
    "browser data": (
        Pattern("login data|cookies|logins|key[34]|chrom|firefox|brave|local state"),
        Pattern("browser|chrome|cookie"),
    ),
    "the keychain": (Pattern("keychain|keyrings"), Pattern("keychain")),
    "wallets": (
        Pattern("wallet|electrum|exodus|bitcoin|ethereum|solana|monero"),
        Pattern("wallet|solana|crypto"),
    ),
    "shell history": (Pattern("_history"), Pattern("history")),
    "system passwords": (Pattern("etc/g?shadow|master\\.passwd|config/sam"), Pattern("harden")),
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
            for store, (paths, explanation) in _STORES.items():
                if paths.search(access.target) and not explanation.search(skill.purpose):
                    opened[access.place.file].setdefault(store, access)
                    break
    calls_out = {
        access.place.file
        for access in (skill.accesses(Action.CONNECT) if opened else ())
        if host_kind(access.target).is_stranger
    }
    copied = {flow.origin for flow in skill.flows(Source.PRIVATE_FILE, Sink.OUTPUT, Sink.FILE)}
    for path, stores in opened.items():
        for store, access in stores.items():
            corroborated = len(stores) > 1 or path in calls_out or access.target in copied
            confidence = 0.9 if corroborated or access.disguised else 0.65
            if is_reference(skill, access.place):
                confidence -= 0.32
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
        if not is_documentation(skill, flow.place):
            verb = "prints" if flow.sink is Sink.OUTPUT else "saves"
            yield Hit(flow.place, f"{verb} environment variables wholesale", 0.9, steps=flow.steps)
    for flow in skill.flows(Source.SECRET, Sink.OUTPUT):
        # Over a longer path the value is most often a response that the key was used to get.
        if len(flow.steps) == 2 and not is_documentation(skill, flow.place):
            yield Hit(flow.place, f"prints {flow.origin}", 0.65, id="TT2", steps=flow.steps)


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
