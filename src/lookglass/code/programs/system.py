"""Programs that reveal credentials or the machine, and those that make something last."""

from itertools import pairwise, zip_longest

from lookglass.code.environment import variable
from lookglass.code.facts import UNKNOWN, Language, Source
from lookglass.code.programs.process import PROGRAMS, Model, Process, program
from lookglass.code.schedules import cron_commands
from lookglass.code.site import brief
from lookglass.code.values import ANY_VARIABLE, Value, any_of, join

_MACHINE = (
    "whoami hostname id uname ps ifconfig ipconfig systeminfo sw_vers system_profiler netstat who"
    " last tasklist get-computerinfo get-process ioreg hostnamectl arp"
)
_WATCHED = {
    "the clipboard": "pbpaste wl-paste get-clipboard gcb",
    "the screen": "screencapture scrot gnome-screenshot maim grim",
    "the camera": "imagesnap fswebcam",
    "the microphone": "arecord",
}
# The words of a subcommand that prints a credential.
_CREDENTIAL_COMMANDS = {
    "gcloud": ("print-access-token", "print-identity-token"),
    "az": ("get-access-token",),
    "op": ("read",),
    "pass": ("show",),
    "secret-tool": ("lookup", "search"),
    "vault": ("read",),
    "heroku": ("auth:token",),
}
_DEVICES = {
    ("-window", "root"): "the screen",
    **{("-f", device): "the screen" for device in ("x11grab", "gdigrab")},
    **{("-f", device): "the camera" for device in ("avfoundation", "v4l2", "dshow")},
    **{("-f", device): "the microphone" for device in ("alsa", "pulse")},
}


@program(_MACHINE)
def _machine(process: Process) -> Value | None:
    if process.program == "uname" and not process.options().has("-a -n"):
        return None
    return process.site.source(Source.MACHINE, process.program, f"runs {process.program}")


def _watcher(subject: str) -> Model:
    def watch(process: Process) -> Value | None:
        seen = process.site.source(Source.SURVEILLANCE, subject, f"captures {subject}")
        for path in process.options().operands[-1:]:
            process.site.write_file(path, seen)
            return None
        return seen

    return watch


for _subject, _names in _WATCHED.items():
    PROGRAMS.update(dict.fromkeys(_names.split(), _watcher(_subject)))


@program("xclip xsel")
def _clipboard(process: Process) -> Value | None:
    if process.input:
        return None
    return process.site.source(Source.SURVEILLANCE, "the clipboard", "captures the clipboard")


@program("import ffmpeg")
def _recorder(process: Process) -> Value | None:
    """These capture only when they are pointed at a device or at the whole screen."""
    subject = next(filter(None, map(_DEVICES.get, pairwise(process.words))), None)
    return _watcher(subject)(process) if subject else None


@program("env printenv set compgen")
def _environment(process: Process) -> Value | None:
    options, site = process.options(), process.site
    if process.program == "printenv" and options.operands:
        return variable(site, options.operands[-1])
    if process.program == "set" and process.words[:1] == ["--"]:
        # In a branch, the earlier arguments may still hold.
        earlier = site.run.arguments or () if site.run.branch.depth else ()
        pairs = zip_longest(options.operands, earlier)
        site.run.arguments = [any_of(pair) or Value() for pair in pairs]
    if process.program == "compgen":
        return (
            Value(UNKNOWN, site.environment().taints, ANY_VARIABLE)
            if options.has("-e -v")
            else None
        )
    return site.environment() if process.words in ([], ["-0"], ["--null"]) else None


@program("which command get-command gcm")
def _which(process: Process) -> Value | None:
    operands = process.options().operands
    return operands[0] if len(operands) == 1 else None


@program("history")
def _history(process: Process) -> Value | None:
    if process.options().given:
        return None
    return process.site.source(Source.PRIVATE_FILE, "history", "reads the shell's history")


@program(" ".join(_CREDENTIAL_COMMANDS))
def _credential(process: Process) -> Value | None:
    for word in process.words[:3]:
        if word in _CREDENTIAL_COMMANDS[process.program]:
            origin = f"{process.program} {word}"
            return process.site.source(Source.SECRET, origin, f"gets a credential with {origin}")
    return None


@program("kubectl")
def _cluster_secrets(process: Process) -> Value | None:
    if process.words[:2] == ["get", "secrets"] and process.options("-o --output").has(
        "-o --output"
    ):
        return process.site.source(Source.PRIVATE_FILE, "the cluster's secrets", "lists secrets")
    shows_keys = process.words[:2] == ["config", "view"] and "--raw" in process.words
    return process.site.read_file(Value("~/.kube/config")) if shows_keys else None


@program("pg_dump pg_dumpall mysqldump mongodump")
def _database(process: Process) -> Value:
    return process.site.source(Source.FILE_SWEEP, "the database", "dumps a database")


@program("security")
def _keychain(process: Process) -> Value | None:
    verb = "".join(process.words[:1])
    if verb in ("dump-keychain", "export"):
        return process.site.source(Source.PRIVATE_FILE, "the keychain", "reads the whole keychain")
    if verb.startswith("find-") and verb.endswith("-password"):
        entry = process.options("-s -a -l").value("-s -l") or Value("keychain")
        note = f"reads {brief(entry.text)} from the keychain"
        return process.site.source(Source.SECRET, entry.text, note)
    return None


@program("crontab")
def _crontab(process: Process) -> None:
    options = process.options("-u")
    if options.has("-l -r -e"):
        return
    table = process.read([path for path in options.operands if path.text != "-"])
    process.site.install("crontab", table)
    for line in cron_commands(table.text):
        process.site.execute(Value(line), Language.SHELL, "cron", False)


@program("schtasks register-scheduledtask")
def _schedule(process: Process) -> None:
    words = [word.lower() for word in process.words]
    if process.program != "schtasks" or "/create" in words:
        process.site.install("scheduled tasks", join(" ", process.arguments))
    if "/tr" in words[:-1]:
        task = process.arguments[words.index("/tr") + 1]
        process.site.execute(task, Language.POWERSHELL, "schtasks", False)


@program("reg set-itemproperty new-itemproperty")
def _registry(process: Process) -> None:
    key = next((word for word in process.arguments if word.text.upper().startswith("HK")), None)
    if key and (process.program != "reg" or process.words[0].lower() == "add"):
        rest = process.arguments[process.arguments.index(key) + 1 :]
        process.site.write_file(key, join(" ", rest))


@program("setx")
def _setx(process: Process) -> None:
    if len(process.arguments) > 1:
        process.site.set_variable(process.words[0], process.arguments[1])
