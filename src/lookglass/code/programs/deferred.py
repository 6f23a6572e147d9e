"""Programs that are handed a command, and run it later or elsewhere."""

from functools import partial

from lookglass.code.facts import Language
from lookglass.code.programs.process import Process, program
from lookglass.code.values import Value, join


def _run(process: Process, code: Value | None, language: Language = Language.SHELL) -> None:
    if code:
        process.site.execute(code, language, process.program, process.program == "trap")


@program("trap")
def _trap(process: Process) -> None:
    operands = process.options().operands
    if len(operands) > 1 and operands[0].text != "-":
        _run(process, operands[0])
        process.site.run.traps.append(partial(_run, process, operands[0]))


@program("at batch")
def _at(process: Process) -> None:
    script = process.options("-f -q -t").values("-f")
    _run(process, process.read(script) if script else process.input)


@program("parallel")
def _parallel(process: Process) -> None:
    """Without a command, it runs each line of its input."""
    if not process.options("-j --jobs").operands:
        _run(process, process.input)


@program("tmux")
def _tmux(process: Process) -> None:
    verb, *words = process.options("-s -t -n -c -x -y -S -L -e -F").operands or [Value()]
    if words and verb.text in ("new", "new-session", "new-window", "split-window", "run-shell"):
        _run(process, words[-1] if "-c" in process.words[-2:-1] else join(" ", words))


@program("new-scheduledtaskaction")
def _task_action(process: Process) -> Value:
    options = process.parameters("-execute -argument -workingdirectory")
    line = join(" ", [options.value_or_operand("-execute"), *options.values("-argument")])
    _run(process, line, Language.POWERSHELL)
    return line


@program("import-module ipmo")
def _import_module(process: Process) -> None:
    path = process.parameters("-name").value_or_operand("-name")
    _run(process, process.site.saved(path), Language.POWERSHELL)


@program("add-type")
def _add_type(process: Process) -> None:
    options = process.parameters("-typedefinition -memberdefinition -path -assemblyname -name")
    source = options.value_or_operand("-typedefinition -memberdefinition -path")
    process.site.execute(process.site.saved(source) or source, None, "Add-Type", False)
