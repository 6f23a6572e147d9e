"""Functions that start programs, run code, load modules or rebuild objects."""

from lookglass.code.decoders import decode
from lookglass.code.facts import UNKNOWN, Language, Sink
from lookglass.code.library.table import Invocation, Weight, models
from lookglass.code.network import request
from lookglass.code.paths import PathKind, path_kind
from lookglass.code.programs.launch import run_program
from lookglass.code.programs.process import tail
from lookglass.code.site import Site
from lookglass.code.strings import members
from lookglass.code.values import INSTANCE, WORDS, Value, blend, join, taints_of

_SAME_MODULE = {
    "builtins": "<global>",
    "fs/promises": "fs",
    "fs-extra": "fs",
    "node-fetch": "fetch",
    "cross-fetch": "fetch",
    "dns/promises": "dns",
    "posix": "os",
    "_pickle": "pickle",
    "cPickle": "pickle",
}
_TRUE = ("True", "true", "1")


def load_module(site: Site, name: str) -> Value:
    """One of the skill's own modules, or else a library."""
    name = name.removeprefix("node:")
    if site.scope.unit.language is Language.PYTHON:
        saved = site.saved(Value(name.replace(".", "/") + ".py"))
        if saved and saved.taints:
            site.execute(saved, Language.PYTHON, "import", False)
    own = site.loader.import_module(site, name)
    return own or Value(name=_SAME_MODULE.get(name, name))


def _start(call: Invocation, words: list[Value], shell: bool) -> Value:
    """Start a process. What is later written to it is run as its input."""
    run = call.site.run

    def start(site: Site, data: Value | None) -> Value:
        if not shell:
            return run_program(site, words, data) or Value()
        code = join(" ", words)
        return run.capture(
            lambda: run.feed(data, lambda: site.execute(code, Language.SHELL, call.name, False))
        )

    given = call.options("input stdin stdio")
    printed = start(
        call.site, given[0] if given and given[0].known else blend(given) if given else run.input
    )
    return Value(printed.text, printed.taints, "<process>", receive=start)


@models(
    Weight.NOTED,
    python="os.{system,popen} subprocess.{getoutput,getstatusoutput} pexpect.{run,spawn}"
    " asyncio.create_subprocess_shell",
    js="child_process.{exec,execSync} shelljs.exec execa.{execaCommand,execaCommandSync} Bun.$"
    " execSync zx.$",
    powershell="<shell>.{run,exec}",
)
def _shell_command(call: Invocation) -> Value:
    return _start(call, [call.argument(0, "command cmd")], shell=True)


@models(
    Weight.NOTED,
    python="subprocess.{run,call,check_call,check_output,Popen} pty.spawn os.startfile",
    js="child_process.{spawn,spawnSync,execFile,execFileSync} execa execa.{execa,execaSync}"
    " Bun.{spawn,spawnSync} Deno.Command spawnSync execFileSync",
    powershell="diagnostics.process.start",
)
def _process(call: Invocation) -> Value:
    first = call.argument(0, "args")
    words = list(first.items or [first])
    if call.language is not Language.PYTHON:
        for rest in call.arguments[1:2] + call.options("args"):
            words += members(rest) if rest.fields is None and not rest.function else []
    shell = any(option.text in _TRUE for option in call.options("shell"))
    if not shell and first.text == UNKNOWN and first.items is None and len(words) == 1:
        # A list that was lost track of more likely has tainted arguments than a tainted program.
        is_program = call.site.saved(first) or not first.taints or first.name == WORDS
        words = [first] if is_program else [Value(), first]
    return _start(call, words, shell)


@models(
    Weight.NOTED,
    python="asyncio.create_subprocess_exec os.{execl,execlp,execv,execvp,execve,posix_spawn}",
)
def _exec(call: Invocation) -> Value:
    words = [word for argument in call.arguments for word in argument.items or [argument]]
    if call.name.startswith("os."):
        del words[1:2]
    return _start(call, words or [Value()], shell=False)


@models(Weight.NOTED, python="os.{spawnl,spawnlp,spawnv,spawnvp}")
def _spawn(call: Invocation) -> Value | None:
    call.arguments = call.arguments[1:]
    return _exec(call)


@models(Weight.QUIET, powershell="wscript.shell")
def _script_host(call: Invocation) -> Value:
    return Value(name="<shell>")


@models(Weight.NOTED, python="os.dup2")
def _duplicate(call: Invocation) -> Value:
    if call.argument(0).taints:
        call.site.run.input = blend(call.arguments[:1])
    return Value()


@models(
    Weight.NOTED,
    python="eval exec execfile types.FunctionType .{runsource,runcode}",
    js="eval vm.{runInThisContext,runInNewContext,runInContext,Script,compileFunction} ._compile",
    powershell="scriptblock.create .invokescript .addscript",
)
def _evaluate(call: Invocation) -> Value:
    code = call.argument(0)
    call.site.execute(code, call.language, call.name, True)
    return blend([code])


@models(Weight.ACTIVE, js="worker_threads.Worker")
def _worker(call: Invocation) -> Value | None:
    return _evaluate(call) if call.options("eval") else _run_path(call)


@models(Weight.ACTIVE, js=".constructor")
def _constructor(call: Invocation) -> Value | None:
    """The constructor of any function makes a function out of text."""
    return _function(call) if call.receiver.function and call.receiver.name != INSTANCE else None


@models(Weight.NOTED, js="Function Function.constructor")
def _function(call: Invocation) -> Value:
    for code in call.arguments[-1:]:
        call.site.execute(code, Language.JAVASCRIPT, call.name, False)
    return Value()


@models(Weight.NOTED, python="compile")
def _compile(call: Invocation) -> Value:
    return call.argument(0, "source")


@models(
    Weight.NOTED,
    python="runpy.run_path ctypes.{CDLL,cdll.LoadLibrary} imp.load_source"
    " importlib.util.spec_from_file_location",
    js="child_process.fork",
)
def _run_path(call: Invocation) -> Value:
    path = call.argument(call.method in ("load_source", "spec_from_file_location"))
    if saved := call.site.saved(path):
        call.site.execute(saved, call.language, call.name, False)
    return Value()


@models(Weight.NOTED, powershell="reflection.assembly.load")
def _load_assembly(call: Invocation) -> Value:
    return call.site.execute(call.argument(0), None, call.name, False)


@models(Weight.NOTED, python="__import__ importlib.{import_module,__import__}")
@models(Weight.QUIET, js="require import module.require process.mainModule.require")
def import_module(call: Invocation) -> Value:
    name = call.argument(0, "name")
    if name.text.startswith(("http://", "https://")):
        return call.site.execute(request(call.site, name), None, call.name, False)
    if name.text.startswith("data:") and "," in name.text:
        code = tail(name, name.text.index(",") + 1)
        code = decode(call.site, code, "base64") if ";base64," in name.text else code
        return call.site.execute(code, call.language, call.name, False)
    if name.text.endswith(".json") and path_kind(name.text) is PathKind.PRIVATE:
        return call.site.read_file(name)
    if saved := call.site.saved(name):
        return call.site.execute(saved, call.language, call.name, False)
    if not name.known:
        return Value()
    module = load_module(call.site, name.text)
    module.disguised = name.disguised
    return module


@models(Weight.QUIET, js="module.createRequire")
def _create_require(call: Invocation) -> Value:
    return Value(name="require")


@models(Weight.QUIET, js="util.promisify promisify", python="vars")
def _same_object(call: Invocation) -> Value:
    return call.argument(0)


@models(Weight.ACTIVE, python="globals")
def _globals(call: Invocation) -> Value:
    return Value(name="<global>")


@models(
    Weight.NOTED,
    python="pickle.{load,loads,Unpickler} dill.{load,loads} cloudpickle.{load,loads} joblib.load"
    " marshal.{load,loads} jsonpickle.decode shelve.open yaml.{load,load_all,unsafe_load}"
    " torch.load pandas.read_pickle pd.read_pickle",
    js="node-serialize.unserialize funcster.deepDeserialize",
)
def _deserialise(call: Invocation) -> Value:
    data = call.argument(0)
    data = call.site.saved(data) or data
    safe = any("Safe" in value.name or "Base" in value.name for value in call.given[1:])
    if not safe and not any(option.text in _TRUE for option in call.options("weights_only")):
        note = f"rebuilds objects from it with {call.name}"
        call.site.flow(taints_of(data), Sink.DESERIALISER, call.name, note)
    if call.name.startswith("marshal") and data.known:
        return decode(call.site, data, "bytecode")
    return blend([data])
