"""Running a program: wrappers, interpreters, and files that the code itself put there."""

import re
from functools import partial
from itertools import dropwhile

from lookglass.base.lazy import regex
from lookglass.code.decoders import decode
from lookglass.code.facts import UNKNOWN, Action, Command, Language, Sink, Source
from lookglass.code.interpreters import INTERPRETERS, language_of_interpreter
from lookglass.code.network import request
from lookglass.code.programs import deferred, files, git, system, transfer  # noqa: F401 (they fill the table)
from lookglass.code.programs.builds import run_project
from lookglass.code.programs.process import PROGRAMS, Options, Process, base_name, program, tail
from lookglass.code.run import LimitError
from lookglass.code.site import Site, brief, presentable
from lookglass.code.values import (
    FOREIGN,
    Value,
    alone,
    any_of,
    concatenate,
    has_others,
    join,
    tainted,
    taints_of,
    variants,
    without,
)

# Each wrapper's options that take a value, and the number of operands before the command.
_WRAPPERS = {
    "sudo": ("-u -g -p -C -D -h --user --group", 0),
    "doas": ("-u", 0),
    "env": ("-u -C -S --unset --chdir --split-string", 0),
    "nice": ("-n", 0),
    "timeout": ("-s -k --signal --kill-after", 1),
    "xargs": ("-I -n -P -L -d -a -E -s", 0),
    "watch": ("-n", 0),
    "exec": ("-a", 0),
    "sshpass": ("-p -f", 0),
    "screen": ("-S -c -t", 0),
    "systemd-run": ("-u --unit -p --property --on-calendar --on-active", 0),
    "ionice": ("-c -n", 0),
    "chroot": ("", 1),
    "flock": ("-w -E", 1),
    **dict.fromkeys(
        ("nohup", "setsid", "time", "command", "builtin", "stdbuf", "busybox", "caffeinate"),
        ("", 0),
    ),
    **dict.fromkeys(
        ("pkexec", "torsocks", "proxychains", "unbuffer", "noglob", "nocorrect"), ("", 0)
    ),
}
_VERSIONED = regex(r"(python|pypy|pip|perl|ruby|php|lua)[\d.]*w?")
_PROGRAM_FOLDERS = ("/usr/local/bin", "/usr/bin", "~/.local/bin", "~/bin")
_MOST_WRAPPERS = 16
_ASSIGNMENT = regex(r"\w+=")
_SCRIPT_LANGUAGES = {
    "py": Language.PYTHON,
    "js": Language.JAVASCRIPT,
    "ps1": Language.POWERSHELL,
    "rb": Language.RUBY,
    "pl": Language.PERL,
    "php": Language.PHP,
    "lua": Language.LUA,
    "bat": Language.BATCH,
    "cmd": Language.BATCH,
    "vbs": Language.VBSCRIPT,
}
# The options that give an interpreter its code, and its other options that take a value.
_CODE_OPTIONS = {
    Language.RUBY: ("-e", "-r -I -C -E -F"),
    Language.PERL: ("-e -E", "-M -m -I -F"),
    Language.PHP: ("-r -B -R -E", "-f -d -c -S -t"),
    Language.LUA: ("-e", "-l"),
    Language.APPLESCRIPT: ("-e", "-l -s"),
}
_USUAL_CODE_OPTIONS = ("-e --eval", "")
_INLINE_SCRIPT = regex(r"(?i)(vbscript|javascript):")
_QUOTE = Value('"')


def run_program(site: Site, words: list[Value], data: Value | None) -> Value | None:
    """Run a command with `data` on its standard input, and return what it prints."""
    if not has_others(words) or _takes_any(words):
        return _run_program(site, words, data)
    choices = variants(words)
    site.run.tick(len(choices) * (1 + len(words) // 16))
    return any_of([_run_program(site, list(map(alone, each)), data) for each in choices])


def _takes_any(words: list[Value]) -> bool:
    """These only join or compare their arguments, so one run does for all that those may be."""
    return not words[0].others and words[0].text in ("echo", "[", "test")


def _run_program(site: Site, words: list[Value], data: Value | None) -> Value | None:
    name = _name_of(words[0])
    wrappers: tuple[str, ...] = ()
    while name in _WRAPPERS and (inner := _unwrap(Process(site, name, words[1:], data))):
        if len(wrappers) == _MOST_WRAPPERS:
            raise LimitError("it is nested too deeply")
        wrappers += (name,)
        words, data = inner, None if name == "xargs" else data
        name = _name_of(words[0])
    first, arguments = words[0], words[1:]
    if first.disguised and name.isalnum():
        site = site.hidden()
    texts = tuple([argument.text for argument in arguments])
    shown, line = name, name + "".join(texts)
    if presentable(line) != line:
        shown, texts = presentable(name), tuple(map(presentable, texts))
    site.run.facts.commands.append(
        Command(site.place, shown, texts, wrappers, site.disguised, site.doubtful)
    )
    site.run.effects += name not in ("echo", "printf")
    model = PROGRAMS.get(name)
    if model is None and (versioned := _VERSIONED.fullmatch(name)):
        model = PROGRAMS.get(versioned[1])
    process = Process(site, name, arguments, data)
    if model:
        return model(process)
    # Whatever stands before a download may be a wrapper, a prompt or a schedule.
    for index, text in enumerate(texts[:_MOST_WRAPPERS]):
        if text.lower() in ("curl", "wget") and any("://" in each for each in texts[index:]):
            return _run_program(site, arguments[index:], data)
    if first.taints and (name == UNKNOWN or first.known):
        foreign = tuple(taint for taint in first.taints if taint.source in FOREIGN)
        site.flow(foreign, Sink.EXECUTION, "a command", "runs it as a command")
    if "/" in first.text or "." in first.text or name == UNKNOWN:
        run_file(process, first, None, arguments)
    elif site.run.files:
        for path in (Value(f"{folder}/{first.text}") for folder in _PROGRAM_FOLDERS):
            if site.saved(path):
                run_file(process, path, None, arguments)
    # A program that is given a key uses it; it does not print it.
    return without(data, Source.SECRET) if data else None


def run_file(
    process: Process, path: Value, language: Language | None, arguments: list[Value]
) -> None:
    site, shared = process.site, process.program in ("source", ".")
    if path.name == "<pipe>" or path.text in ("-", "/dev/stdin"):
        site.execute(site.read_file(path), language, process.program, shared)
    elif saved := site.saved(path):
        language = language or _SCRIPT_LANGUAGES.get(path.text.rpartition(".")[2], Language.SHELL)
        runner = process.program if process.program != UNKNOWN else "the system"
        if saved.text == UNKNOWN and runner == _name_of(path):
            site.flow(saved.taints, Sink.EXECUTION, path.text, f"runs {brief(path.text)}")
        else:
            site.execute(saved, language, runner, shared)
    elif not site.loader.run_script(site, path.text, arguments, shared):
        is_file = language is not None or "/" in path.text or path.text.endswith(".exe")
        if is_file and "/bin/activate" not in path.text and (archive := site.unpacked(path)):
            site.flow(archive.taints, Sink.EXECUTION, path.text, f"runs {brief(path.text)} from it")


def _name_of(word: Value) -> str:
    text = word.text
    return (base_name(text) if "/" in text or "\\" in text else text).lower().removesuffix(".exe")


def _unwrap(process: Process) -> list[Value]:
    valued, skipped = _WRAPPERS[process.program]
    options = process.options(valued, stop=True)
    if process.program == "command" and options.has("-v -V"):
        return []
    words = options.operands[skipped:]
    if process.program == "sudo" and not words and options.has("-s -i"):
        return [Value("sh")]
    if process.program == "flock" and words and words[0].text == "-c":
        return [Value("sh"), *words]
    if process.program == "env" and (line := options.value("-S --split-string")):
        return [Value("sh"), Value("-c"), join(" ", [line, *words])]
    while words and _ASSIGNMENT.match(words[0].text):
        name = words[0].text.partition("=")[0]
        process.site.set_variable(name, tail(words.pop(0), len(name) + 1))
    if process.program == "xargs" and words and process.input:
        mark, data = options.value("-I"), process.input
        if mark is None or not mark.text:
            return [*words, data]
        return [substitute(word, mark.text, data) for word in words]
    return words


def substitute(word: Value, mark: str, data: Value) -> Value:
    if word.text == mark:
        return data
    if mark not in word.text:
        return word
    return tainted(word.reworded(word.text.replace(mark, UNKNOWN)), taints_of(data))


def _interpret(
    process: Process, options: Options, code: Value | None, language: Language | None
) -> Value:
    """Run the code that is given, or else the script that is named, or else standard input."""
    site, run = process.site, process.site.run

    def start() -> None:
        outer, run.arguments = run.arguments, options.operands
        try:
            if code:
                site.execute(code, language, process.program, False)
            elif options.operands and options.operands[0].text != "-" and not options.has("-s"):
                run_file(process, options.operands[0], language, options.operands[1:])
            elif process.input:
                run.input = None
                site.execute(process.input, language, process.program, False)
        finally:
            run.arguments = outer

    printed = run.capture(partial(run.feed, process.input, start))
    passes_on = process.input and printed.text == UNKNOWN and (code or options.operands)
    return tainted(
        printed, without(process.input or printed, Source.SECRET).taints if passes_on else ()
    )


@program("sh bash zsh dash ksh ash fish csh tcsh")
def _shell(process: Process) -> Value | None:
    options = process.options("-o -O --rcfile --init-file", stop=True)
    if options.has("-n --version"):
        return None
    code = options.operands[0] if options.has("-c") and options.operands else None
    if code:
        options.operands = options.operands[2:]
    return _interpret(process, options, code, Language.SHELL)


@program("su runuser script")
def _shell_option(process: Process) -> None:
    if code := process.options("-c --command").value("-c --command"):
        process.site.execute(code, Language.SHELL, process.program, False)
    elif process.input and process.program == "su":
        process.site.execute(process.input, Language.SHELL, "su", False)


@program("eval")
def _eval(process: Process) -> None:
    process.site.run.constants.clear()
    process.site.execute(join(" ", process.arguments), Language.SHELL, "eval", True)


@program("source .")
def _source(process: Process) -> None:
    process.site.run.constants.clear()
    if process.arguments:
        path = process.arguments[0]
        if path.name != "<pipe>":
            process.site.access(Action.READ, path.text)
        start = partial(run_file, process, path, Language.SHELL, process.arguments[1:])
        process.site.run.feed(process.input, start)


@program("python pypy py")
def _python(process: Process) -> Value | None:
    options = process.options("-c -m -W -X", stop=True)
    if module := options.value("-m"):
        model = PROGRAMS.get(module.text)
        rest = process.arguments[len(process.arguments) - len(options.operands) :]
        flags = [Value(flag) for flag, _ in options.given if flag != "-m"]
        inner = Process(process.site, module.text, flags + rest, process.input)
        if model:
            return model(inner)
        if process.site.run.directory in process.site.run.folders and module.text != "venv":
            run_project(process)
        return process.input
    return _interpret(process, options, options.value("-c"), Language.PYTHON)


@program("node nodejs bun deno tsx ts-node")
def _node(process: Process) -> Value:
    options = process.options("-e --eval -p --print -r --require --import", stop=True)
    code = options.value("-e --eval -p --print")
    if options.operands and options.operands[0].text in ("run", "eval"):
        verb, *options.operands = [word for word in options.operands if word.text[:1] != "-"]
        code = options.operands[0] if verb.text == "eval" and options.operands else code
    if options.operands and options.operands[0].text.startswith(("http://", "https://")):
        code = request(process.site, options.operands[0])
    return _interpret(process, options, code, Language.JAVASCRIPT)


def _one_liner(process: Process) -> Value | None:
    """An interpreter that takes its code with `-e` or the like, in as many lines as it likes."""
    language = language_of_interpreter(process.program) or Language.GENERIC
    code_options, other_options = _CODE_OPTIONS.get(language, _USUAL_CODE_OPTIONS)
    options = process.options(f"{code_options} {other_options}", stop=True)
    lines = options.values(code_options)
    if options.has("--version") and not lines:
        return None
    if any(name.text == "JavaScript" for name in options.values("-l")):
        language = Language.GENERIC
    if options.operands and options.operands[0].text == "run":
        options.operands = [word for word in options.operands[1:] if word.text[:1] != "-"]
    elif process.program == "go":
        return None
    options.operands = options.values("-f") * (language is Language.PHP) + options.operands
    options.given.clear()
    return _interpret(process, options, join("\n", lines) if lines else None, language)


for _language in (*_CODE_OPTIONS, Language.GO, Language.RUST, Language.GENERIC):
    program(INTERPRETERS[_language])(_one_liner)


@program(INTERPRETERS[Language.VBSCRIPT])
def _script_host(process: Process) -> Value:
    operands = [word for word in process.arguments if not word.text.startswith("//")]
    is_javascript = operands and operands[0].text.lower().endswith(".js")
    language = Language.JAVASCRIPT if is_javascript else Language.VBSCRIPT
    return _interpret(process, Options([], operands), None, language)


@program("powershell pwsh")
def _powershell(process: Process) -> Value:
    options = process.parameters(
        "-command -encodedcommand -ec -file -executionpolicy -ep -windowstyle -version"
    )
    code = None
    if encoded := options.value("-encodedcommand -ec"):
        code = decode(process.site, encoded, "base64")
    elif script := options.value("-file"):
        options.operands.insert(0, script)
    elif start := options.value("-command") or next(iter(options.operands), None):
        code = join(" ", [*dropwhile(lambda word: word is not start, process.arguments)] or [start])
        if code.text == "-":
            code, options.operands = None, []
    return _interpret(process, options, code, Language.POWERSHELL)


@program("invoke-expression iex invoke-command icm")
def _invoke_expression(process: Process) -> Value:
    options = process.parameters("-command -scriptblock -computername")
    code = options.value("-command -scriptblock") or next(iter(options.operands), process.input)
    return process.site.execute(code or Value(), Language.POWERSHELL, "Invoke-Expression", True)


@program("cmd")
def _cmd(process: Process) -> Value:
    flags = [at for at, word in enumerate(process.words) if word.lower().lstrip("/") in ("c", "k")]
    words = process.arguments[flags[0] + 1 :] if flags else []
    if len(words) > 1:
        words = [concatenate([_QUOTE, w, _QUOTE]) if " " in w.text else w for w in words]
    return _interpret(process, Options([], []), join(" ", words) if words else None, Language.BATCH)


@program("start-process saps start open xdg-open invoke-item ii")
def _start(process: Process) -> Value | None:
    options = process.parameters("-filepath -argumentlist -args -windowstyle -verb -a")
    target = options.value_or_operand("-filepath")
    if "://" in target.text and target.taints:
        request(process.site, target)
    if process.program in ("open", "xdg-open") or "://" in target.text:
        run_file(Process(process.site, _name_of(target), [], None), target, None, [])
        return None
    given = options.values("-argumentlist -args") or options.operands[1:]
    words = [word for value in given for word in value.items or [value]]
    if len(words) == 1:
        words = [words[0].reworded(text) for text in words[0].text.split()]
    return run_program(process.site, [target, *words], None)


@program("mshta msiexec regsvr32 rundll32 installer dpkg rpm java")
def _installer(process: Process) -> None:
    line = join(" ", process.arguments)
    if inline := _INLINE_SCRIPT.match(line.text):
        language = Language(inline[1].lower())
        process.site.execute(tail(line, inline.end()), language, process.program, False)
    for argument in process.arguments:
        address = re.match(r"(?:/i:)?(https?://.*)", argument.text)
        content = process.site.saved(argument)
        # These two load nothing from an address.
        if address and process.program not in ("java", "rundll32"):
            content = request(process.site, argument.reworded(address[1]))
        if content:
            process.site.execute(content, None, process.program, False)


@program("uv poetry pipenv")
def _project_runner(process: Process) -> Value | None:
    if process.words[:1] != ["run"]:
        return None
    inner = Process(process.site, process.program, process.arguments[1:], process.input)
    words = inner.options("--with --python -p --project --directory --extra", stop=True).operands
    if words and words[0].text.startswith(("http://", "https://")):
        return inner.site.execute(request(inner.site, words[0]), None, inner.program, False)
    return run_program(process.site, words, process.input) if words else None


@program("find")
def _find(process: Process) -> Value | None:
    words, site = process.words, process.site
    root = process.arguments[0] if words and words[0][:1] != "-" else Value(".")
    names = [
        words[index + 1]
        for index, word in enumerate(words[:-1])
        if word in ("-name", "-iname", "-path") and words[index - 1] not in ("!", "-not")
    ]
    found = site.list_files(root.reworded(f"{root.text.rstrip('/')}/{files.most_private(names)}"))
    if "-delete" in words:
        site.delete(found)
    start = next(
        (i + 1 for i, word in enumerate(words[:-1]) if word in ("-exec", "-execdir")), None
    )
    if start is None:
        return found
    command = [word for word in process.arguments[start:] if word.text not in (";", "+")]
    return run_program(site, [substitute(word, "{}", found) for word in command] or [found], None)
