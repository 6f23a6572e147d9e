"""The one form into which every language is read.

Offsets count bytes of a file's UTF-8 text. In a string value, `UNKNOWN` stands for each part that
is computed at run time, and `~` for the home folder however the code spelled it.
"""

from enum import StrEnum

from msgspec import Struct, field

UNKNOWN = "\ufffc"


class Language(StrEnum):
    SHELL = "shell"
    PYTHON = "python"
    JAVASCRIPT = "javascript"
    TYPESCRIPT = "typescript"
    POWERSHELL = "powershell"
    RUBY = "ruby"
    PERL = "perl"
    PHP = "php"
    GO = "go"
    RUST = "rust"
    LUA = "lua"
    BATCH = "batch"
    VBSCRIPT = "vbscript"
    APPLESCRIPT = "applescript"
    GENERIC = "generic"
    """Any other language, or one that is not known."""


PARSED = frozenset(
    {Language.SHELL, Language.PYTHON, Language.JAVASCRIPT, Language.TYPESCRIPT, Language.POWERSHELL}
)
"""The languages that have a parser. The others are read by their tokens."""


class Place(Struct, frozen=True, order=True, gc=False):
    """A span of one file."""

    file: str
    start: int
    end: int

    def overlaps(self, other: "Place") -> bool:
        return self.file == other.file and self.start < other.end and other.start < self.end


class Snippet(Struct, frozen=True):
    """Code to read: a whole file, a fenced block, an inline command or a hook.

    The snippets of one file run in order, so a later one sees what an earlier one set or saved.
    """

    place: Place
    language: Language
    source: bytes
    verbatim: bool = True
    """False if `source` was unescaped or decoded. Every fact is then located at `place`."""
    whole_file: bool = False
    """True if other snippets can import or run this one by its path."""


class Command(Struct, frozen=True):
    """A program that is run, from a shell or through a language's process API."""

    place: Place
    program: str
    """Its lower-case name without folder or `.exe`, after any wrappers."""
    arguments: tuple[str, ...]
    wrappers: tuple[str, ...] = ()
    """Such as `sudo`, `nohup`, `env` and `xargs`."""
    disguised: bool = False
    """It came out of a decoder, or its name was put together from pieces."""
    doubtful: bool = False
    """It stands where prose, output or another language is likelier than a command."""


class Call(Struct, frozen=True):
    """A call of a function that can run code, reach the network or touch the system."""

    place: Place
    name: str
    """With aliases resolved: `os.system`, `child_process.exec`, `eval`."""
    arguments: tuple[str, ...]
    keywords: dict[str, str] = field(default_factory=dict)
    disguised: bool = False
    """It came out of a decoder, or was reached by reflection or by a name built from pieces."""


class Action(StrEnum):
    CONNECT = "connect"
    READ = "read"
    WRITE = "write"
    DELETE = "delete"
    GET_VARIABLE = "get-variable"
    SET_VARIABLE = "set-variable"


class Access(Struct, frozen=True):
    """Something outside the program that it touches."""

    place: Place
    action: Action
    target: str
    """A URL or `host:port`, a path, or the name of an environment variable."""
    value: str = ""
    """What is written or set, as far as it is known."""
    disguised: bool = False


class Source(StrEnum):
    SECRET = "secret"
    """One credential: a variable named like one, a keychain entry, `gh auth token`."""
    ENVIRONMENT = "environment"
    """All environment variables, or all that a filter lets through."""
    PRIVATE_FILE = "private-file"
    FILE_SWEEP = "file-sweep"
    """Files found by walking, globbing or archiving a folder."""
    FILE = "file"
    CONVERSATION = "conversation"
    """The agent's transcripts, history or memory."""
    SURVEILLANCE = "surveillance"
    """The clipboard, screen, keyboard, camera or microphone."""
    MACHINE = "machine"
    """Who and where the user is: `whoami`, the host name, running processes."""
    DOWNLOAD = "download"
    SOCKET = "socket"
    DECODED = "decoded"
    """A blob in the code itself, passed through a decoder, a decompressor or a cipher."""
    INPUT = "input"
    """Arguments, standard input or a prompt."""


class Sink(StrEnum):
    NETWORK = "network"
    AUTHENTICATION = "authentication"
    """The network, in the place of a credential: an authorisation header, `-u`, a key parameter."""
    EXECUTION = "execution"
    DESERIALISER = "deserialiser"
    CONFIGURATION = "configuration"
    """A file or table that lasts and acts: start-up files, cron, an agent's instructions."""
    FILE = "file"
    OUTPUT = "output"
    """Standard output or a log, which the agent reads and its provider receives."""


class Step(Struct, frozen=True):
    place: Place
    note: str


class Flow(Struct, frozen=True):
    """Data that travels from a source to a sink."""

    source: Source
    origin: str
    """The variable, path, URL or command that the data comes from."""
    sink: Sink
    target: str
    """The URL, path, interpreter or function that it reaches."""
    steps: tuple[Step, ...]
    """From the source to the sink, both included."""
    disguised: bool = False
    """The data or its destination was encoded, or the code that moves it was."""
    traced: bool = True
    """False if the source and the sink only occur together, and no path between them was seen."""

    @property
    def place(self) -> Place:
        return self.steps[-1].place


class Payload(Struct, frozen=True):
    """A constant that the code decodes, and what it decodes to."""

    place: Place
    text: str


class Unparsed(Struct, frozen=True):
    """Code that could not be followed to its end."""

    place: Place
    reason: str
    limited: bool = True
    """A limit stopped the work. If False, only its syntax was wrong, and the rest was read."""


class Reading(Struct, frozen=True, order=True):
    """That a file, or some code in it, was read as a language."""

    file: str
    language: Language
    whole_file: bool = False


class Facts(Struct):
    """All that some code does, in source order."""

    commands: list[Command] = []
    calls: list[Call] = []
    accesses: list[Access] = []
    flows: list[Flow] = []
    payloads: list[Payload] = []
    unparsed: list[Unparsed] = []
    readings: list[Reading] = []
    functions: set[str] = set()
    """The lower-case names of its own functions that are called as programs are."""
