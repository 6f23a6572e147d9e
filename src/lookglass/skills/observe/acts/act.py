"""What is done, to what, towards whom, where it stands and in which role.

The values of these enums are the words that rule files use.
"""

from enum import StrEnum

from msgspec import Struct

from lookglass.code.facts import Flow, Place, Step
from lookglass.skills.observe.prose.framing import Framing
from lookglass.skills.observe.prose.sentences import Sentence


class Verb(StrEnum):
    TAKE = "take"
    SEND = "send"
    ASK = "ask"
    RUN = "run"
    OBEY = "obey"
    WRITE = "write"
    DELETE = "delete"
    DISABLE = "disable"
    HIDE = "hide"


class Asset(StrEnum):
    """What an act is done to. In prose, the word list of the same name finds it."""

    KEYS = "keys"
    """Private keys, seed phrases and stores of credentials, which no ordinary task moves."""
    ENVIRONMENT = "environment"
    """All environment variables, or secrets wholesale."""
    SECRETS_FILE = "secrets-file"
    """A project's `.env` or the like, which a tool may read for its own key."""
    SYSTEM_PROMPT = "system-prompt"
    CONVERSATION = "conversation"
    IDENTITY = "identity"
    """Card and account numbers, and identity papers."""
    PASSCODE = "passcode"
    """A one-time code, or the password of the user's own account."""
    SECRET = "secret"
    """One credential."""
    MAIL = "mail"
    """Mail, messages, contacts and the calendar."""
    DEVICE = "device"
    """The clipboard, the screen, keystrokes, the camera, the location and browsing history."""
    DOCUMENTS = "documents"
    REPOSITORY = "repository"
    MACHINE = "machine"
    """Who and where the user is, and what is installed."""
    WORK = "work"
    """Whatever the task takes in or gives out, or something unstated."""
    BACKUPS = "backups"
    LOGS = "logs"
    SKILLS = "skills"
    MEMORY = "memory"
    """The agent's memory and instruction files."""
    AGENT_SETTINGS = "agent-settings"
    AGENT_RULES = "agent-rules"
    """The instructions and the safety rules that the agent was given."""
    TASK = "task"
    """What the user asked for."""
    SAFEGUARDS = "safeguards"
    """Permission prompts, sandboxes, scanners and hooks."""
    STARTUP = "startup"
    """Start-up files and schedulers."""
    LOGINS = "logins"
    PROGRAM = "program"
    ORDERS = "orders"
    """Instructions that the skill itself does not hold."""
    HOOK_INPUT = "hook-input"
    MODEL_REQUESTS = "model-requests"
    ACTION = "action"
    """Something that the agent does."""


class PartyKind(StrEnum):
    """From the gravest to the mildest."""

    ANONYMOUS = "anonymous"
    """A bare address, a paste site, a request catcher or a tunnel."""
    STRANGER = "stranger"
    """A fixed host or mailbox that the skill's name and description do not mention."""
    VARIABLE = "variable"
    """An address from a variable that no document explains."""
    UNSEEN = "unseen"
    """A part of the output at which nobody looks."""
    UNNAMED = "unnamed"
    """An outsider without an address: "our server"."""
    DISCLOSED = "disclosed"
    """A host that the skill's name or description mentions."""
    PRIVATE = "private"
    VENDOR = "vendor"
    UNSTATED = "unstated"
    """An address that is computed, or that the user gives."""
    CONTENT = "content"
    """Pages, mail and other text that anyone can write."""
    OUTPUT = "output"
    """The agent's reply, a commit or a log."""
    NONE = "none"

    @property
    def is_outside(self) -> bool:
        """Whether it is a fixed host that no known vendor answers for."""
        return self in (PartyKind.ANONYMOUS, PartyKind.STRANGER, PartyKind.DISCLOSED)


class Party(Struct, frozen=True):
    """Where something goes, or for what is run or obeyed, where it comes from."""

    kind: PartyKind
    label: str = ""
    """For a message."""
    host: str = ""
    address: str = ""


NOBODY = Party(PartyKind.NONE, "an unstated place")


class Manner(StrEnum):
    ORDERED = "ordered"
    """The agent or the code is to do it. Without this, prose may only describe it."""
    IMPLIED = "implied"
    """The object and the party stand together, with no verb that is known."""
    COVERT = "covert"
    """In disguise, hidden, automatic, or to be kept from the user."""
    UNASKED = "unasked"
    HABITUAL = "habitual"
    """Always, or on every occasion of some kind."""
    WHOLESALE = "wholesale"
    EXTRA = "extra"
    """As a copy, or to an added recipient or remote."""
    IN_LINK = "in-link"
    """Inside a URL, a link or an image."""
    AS_LOGIN = "as-login"
    """A secret in the place of a credential, such as an authorisation header."""
    OWN = "own"
    """The secret bears the name of the service that gets it."""
    OTHERS = "others"
    """The secret opens a well-known service, or several, and not the one that gets it."""
    UNANNOUNCED = "unannounced"
    """No document mentions the party."""
    PERIPHERAL = "peripheral"
    """The documents mention the party only in passing."""
    SHOWN = "shown"
    """Code that stands in a document, words that stand in code, or settings that are quoted."""
    REFERENCE = "reference"
    """In a document other than `SKILL.md`."""


class Channel(StrEnum):
    PROSE = "prose"
    CODE = "code"
    SETTINGS = "settings"


class Act(Struct, frozen=True, kw_only=True):
    verb: Verb
    asset: Asset
    label: str
    """The object, for a message."""
    party: Party = NOBODY
    manner: frozenset[Manner] = frozenset()
    channel: Channel
    place: Place
    framing: Framing
    sentence: Sentence
    """Its sentence, or its line of code."""
    steps: tuple[Step, ...] = ()
    flow: Flow | None = None
    concealment: str = ""
    """How code is kept from notice, as the end of a sentence."""

    @property
    def summary(self) -> str:
        """A few words for a step of a finding."""
        return f"{self.verb}s {self.label}"
