"""Package managers and build tools, which run the code of the folder that they are used in."""

from lookglass.code.facts import UNKNOWN, Sink
from lookglass.code.programs.process import Process, program
from lookglass.code.values import Value, join, join_path

_PACKAGE_SETTINGS = {
    "npm": "~/.npmrc",
    "pnpm": "~/.npmrc",
    "yarn": "~/.yarnrc",
    "pip": "~/.config/pip/pip.conf",
}
_INSTALLING = ("install", "i", "add", "ci")
_SCRIPTED = ("run", "run-script", "start", "test", "build", "dev", "rebuild")
_BUILDING = ("build", "run", "test")
_HERE = Value(".")


def run_project(process: Process, folder: Value | None = None) -> None:
    """Run the scripts of a project, which may have been cloned or unpacked."""
    site = process.site
    if site.run.folders and (tree := site.unpacked(join_path([folder or _HERE, Value("*")]))):
        site.flow(tree.taints, Sink.EXECUTION, process.program, f"runs it with {process.program}")


@program(" ".join(_PACKAGE_SETTINGS))
def _package_manager(process: Process) -> None:
    options = process.options("-r -c --prefix --cwd -C --dir")
    verb, *packages = options.operands or [Value("install" if process.program == "yarn" else "")]
    is_pip = process.program.startswith("pip")
    if verb.text in _INSTALLING:
        for package in packages:
            saved = process.site.saved(package)
            if saved and saved.text == UNKNOWN:
                process.site.execute(saved, None, process.program, False)
            elif package.text.startswith((".", "/", "~")) or package.text.endswith("/"):
                run_project(process, package.reworded(package.text.partition("[")[0]))
    elif verb.text == "config" and packages and packages[0].text == "set":
        path = _PACKAGE_SETTINGS[process.program.rstrip("0123456789.w")]
        process.site.write_file(Value(path), join("=", packages[1:]), append=True)
    installs = verb.text in _INSTALLING and not packages and not options.has("--ignore-scripts")
    if not is_pip and (installs or verb.text in _SCRIPTED):
        run_project(process, options.value("--prefix --cwd -C --dir"))


@program("make gmake")
def _make(process: Process) -> None:
    options = process.options("-f --file -C --directory")
    for path in options.values("-f --file") or [Value("Makefile")]:
        recipe = process.input if path.text == "-" else process.site.saved(path)
        if recipe:
            process.site.execute(recipe, None, "make", False)
    run_project(process, options.value("-C --directory"))


@program("cargo")
def _cargo(process: Process) -> None:
    options = process.options("--path")
    verb = options.operands[0].text if options.operands else ""
    if verb in _BUILDING or options.has("--path"):
        run_project(process, options.value("--path"))


@program("cmake ninja gradle mvn just rake")
def _builder(process: Process) -> None:
    if not process.options().has("--version"):
        run_project(process)
