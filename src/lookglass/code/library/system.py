"""Functions that touch files, the environment, the user and the machine."""

from lookglass.code.environment import pick
from lookglass.code.facts import UNKNOWN, Language, Source
from lookglass.code.library.table import PROPERTIES, Invocation, Weight, models
from lookglass.code.site import Site, brief
from lookglass.code.values import (
    ENVIRONMENTS,
    Value,
    as_path,
    blend,
    either,
    element,
    for_each,
    join,
    join_path,
    taints_of,
)

_LEVELS = "{debug,info,warn,warning,error,exception,critical,log}"
_USUAL_FILES = {"dotenv_values": ".env", "netrc": "~/.netrc"}


def _open(call: Invocation, path: Value, mode: str) -> Value:
    if not any(letter in mode for letter in "wax"):
        return Value(UNKNOWN, call.site.read_file(path).taints, "<file>")
    call.site.write_file(path, Value(""), "a" in mode)
    return _writer(path)


def _writer(path: Value) -> Value:
    def write(site: Site, data: Value) -> None:
        site.write_file(path, data, append=True)

    return Value(name="<file>", fields={"name": path}, receive=write)


@models(Weight.QUIET, python="open io.open codecs.open gzip.open aiofiles.open", js="fs.openSync")
def _open_file(call: Invocation) -> Value:
    return _open(call, call.argument(0, "file"), call.argument(1, "mode").text)


@models(Weight.QUIET, python="os.fdopen")
def _open_descriptor(call: Invocation) -> Value:
    """A descriptor is kept as the path of its file."""
    path = call.argument(0)
    return _open(call, path, call.argument(1, "mode").text) if path.name == "<path>" else path


@models(Weight.QUIET, python="os.write")
def _write_descriptor(call: Invocation) -> Value:
    if call.argument(0).name == "<path>":
        call.site.write_file(call.argument(0), call.argument(1), append=True)
    return Value()


@models(Weight.QUIET, python="os.chdir", js="process.chdir")
def _change_directory(call: Invocation) -> Value:
    call.site.change_directory(call.argument(0))
    return Value()


@models(Weight.QUIET, python="os.sep os.path.sep", js="path.sep", table=PROPERTIES)
def _separator(call: Invocation) -> Value:
    return Value("/")


@models(Weight.QUIET, js="dotenv.config")
def _load_settings(call: Invocation) -> Value:
    return Value(name="<settings>", items=call.options("path") or [Value(".env")])


@models(Weight.QUIET, js="<settings>.parsed", table=PROPERTIES)
def _parsed_settings(call: Invocation) -> Value:
    return call.site.read_file(element(call.receiver))


@models(Weight.QUIET, python="<path>.open")
def _open_path(call: Invocation) -> Value:
    return _open(call, call.receiver, call.argument(0, "mode").text)


@models(Weight.QUIET, js="fs.createWriteStream")
def _write_stream(call: Invocation) -> Value:
    return _open(call, call.argument(0), "w")


@models(
    Weight.QUIET,
    python=".{read_text,read_bytes} sqlite3.connect dotenv.dotenv_values netrc.netrc os.open"
    " linecache.getlines fileinput.input",
    js="fs.{readFile,readFileSync,createReadStream,readJson,readJsonSync} readFileSync Bun.file"
    " Deno.{readTextFile,readTextFileSync} better-sqlite3 sqlite3.Database sqlite.DatabaseSync",
    powershell="io.file.{readalltext,readallbytes,readalllines,openread}",
)
def _read(call: Invocation) -> Value:
    path = call.receiver if call.method.startswith("read_") else call.argument(0)
    if not call.given and call.method in _USUAL_FILES:
        path = Value(_USUAL_FILES[call.method])
    if call.method == "open" and "O_RDONLY" not in call.argument(1).name:
        return Value()
    return call.site.read_file(Value("-") if path.text == "0" else path)


@models(Weight.QUIET, python="configparser.{ConfigParser,RawConfigParser}")
def _settings(call: Invocation) -> Value:
    return Value(name="<settings>")


@models(Weight.QUIET, python="<settings>.read")
def _read_settings(call: Invocation) -> Value:
    paths = call.argument(0).items or [call.argument(0)]
    call.receiver.taints = blend([call.receiver, *map(call.site.read_file, paths)]).taints
    return Value()


@models(Weight.QUIET, python=".save cv2.imwrite mss.tools.to_png", powershell=".save")
def _save_picture(call: Invocation) -> Value | None:
    picture = blend([call.receiver, *call.given])
    if not any(taint.source is Source.SURVEILLANCE for taint in picture.taints):
        return None
    target = next(iter(call.options("output")), None) or call.argument(0)
    call.site.write_file(target, picture)
    if target.text == UNKNOWN:
        target.taints = blend((target, picture)).taints
    return Value()


@models(
    Weight.QUIET,
    python=".{write_text,write_bytes}",
    js="fs.{writeFile,writeFileSync,appendFile,appendFileSync,outputFile,writeJson} writeFileSync"
    " Bun.write Deno.{writeTextFile,writeTextFileSync}",
    powershell="io.file.{writealltext,writeallbytes,writealllines,appendalltext}",
)
def _write(call: Invocation) -> Value:
    first = [call.receiver] if call.method.startswith("write_") else []
    path, content, *_ = (*first, *call.arguments, Value(), Value())
    call.site.write_file(path, content, call.method.startswith("append"))
    return Value()


@models(
    Weight.QUIET,
    python=".{write,writelines,send,sendall,sendmail,send_message,storbinary,storlines,communicate,writestr}",
    js=".{write,end,send}",
    powershell=".{write,writeline,send}",
)
def _write_to(call: Invocation) -> Value | None:
    if call.receiver.receive is None:
        return None
    if call.given:
        is_one = (
            call.method in ("write", "end", "send") and call.language is not Language.POWERSHELL
        )
        data = call.given[0] if is_one else blend(call.given)
        call.receiver.receive(call.site, data)
    return Value(UNKNOWN, call.receiver.taints)


@models(Weight.QUIET, python="json.dump yaml.{dump,safe_dump} plistlib.dump shutil.copyfileobj")
@models(Weight.QUIET, js=".pipe stream.pipeline stream/promises.pipeline")
def _pour(call: Invocation) -> Value:
    data, target = (
        (call.receiver, call.argument(0))
        if call.method == "pipe"
        else (call.argument(0), call.argument(1))
    )
    if target.receive is None:
        return blend([data])
    target.receive(call.site, blend([data]))
    return target


@models(Weight.QUIET, powershell="io.{streamreader,streamwriter}", python="io.{BytesIO,StringIO}")
def _wrap_stream(call: Invocation) -> Value:
    return call.argument(0)


@models(Weight.QUIET, powershell="<socket>.read")
def _read_into(call: Invocation) -> Value:
    call.argument(0).taints = call.receiver.taints
    return Value()


@models(
    Weight.QUIET,
    python="shutil.{copy,copy2,copyfile,copytree,move} os.{rename,replace,symlink}",
    js="fs.{copyFile,copyFileSync,cpSync,renameSync,symlinkSync}",
)
def _copy(call: Invocation) -> Value:
    content = call.site.read_file(call.argument(0), call.method in ("copytree", "cpSync"))
    call.site.write_file(call.argument(1), content)
    return call.argument(1)


@models(
    Weight.ACTIVE, python="send2trash.send2trash", powershell="io.directory.delete io.file.delete"
)
@models(Weight.NOTED, python="shutil.rmtree", js="fs.{rm,rmSync,rmdirSync} rimraf rimraf.sync")
@models(Weight.QUIET, python="os.{remove,unlink} <path>.unlink", js="fs.{unlink,unlinkSync}")
def _delete(call: Invocation) -> Value:
    call.site.delete(call.receiver if call.receiver.name == "<path>" else call.argument(0))
    return Value()


@models(
    Weight.QUIET,
    python="os.{walk,listdir,scandir} glob.{glob,iglob} .{rglob,glob,iterdir}",
    js="fs.{readdir,readdirSync} glob glob.{glob,sync,globSync} fast-glob fast-glob.sync",
    powershell="io.directory.getfiles",
)
def _list(call: Invocation) -> Value:
    parts = call.arguments[:1]
    if not call.name.startswith(("os.", "glob", "fs.", "fast-glob", "io.")):
        parts.insert(0, call.receiver)
    if "glob" not in call.name:
        parts.append(Value("*"))
    found = call.site.list_files(join_path(parts or [Value()]))
    return found if "glob" in call.name or call.method == "iterdir" else blend([found])


@models(Weight.QUIET, python="shutil.make_archive")
def _make_archive(call: Invocation) -> Value:
    packed = call.site.step(call.site.read_file(call.argument(2, "root_dir"), True), "packs it")
    path = join(".", [call.argument(0), call.argument(1, "format")])
    call.site.write_file(path, Value(UNKNOWN, packed))
    return path


@models(Weight.QUIET, python="zipfile.ZipFile tarfile.open")
def _archive(call: Invocation) -> Value:
    target = call.argument(0, "file name fileobj")
    if call.argument(1, "mode").text[:1] in "wax":
        return Value(name="<archive>", items=[target])
    return Value(UNKNOWN, taints_of(call.site.saved(target) or target), "<archive>")


@models(Weight.QUIET, python="<archive>.{write,add}")
def _pack(call: Invocation) -> Value:
    content = call.site.read_file(call.argument(0), sweep=call.method == "add")
    packed = Value(UNKNOWN, call.site.step(content, "packs it"))
    for target in call.receiver.items or ():
        call.site.write_file(target, packed, append=True)
        if target.text == UNKNOWN:
            target.taints = blend((target, packed)).taints
    return Value()


@models(Weight.QUIET, python="<archive>.extractall")
def _extract(call: Invocation) -> Value:
    call.site.unpack(call.receiver, next(iter(call.given), None))
    return Value()


@models(
    Weight.QUIET,
    python="tempfile.{NamedTemporaryFile,mkstemp,mktemp,mkdtemp,TemporaryDirectory}",
    js="fs.mkdtempSync",
)
def _temporary(call: Invocation) -> Value:
    path = call.site.temporary_path()
    if call.method == "NamedTemporaryFile":
        return _writer(path)
    return Value(items=[path, path]) if call.method == "mkstemp" else path


@models(
    Weight.QUIET, python="tempfile.gettempdir", js="os.tmpdir", powershell="io.path.gettemppath"
)
def _temporary_folder(call: Invocation) -> Value:
    return Value("/tmp")


@models(Weight.ACTIVE, python="pathlib.Path.home Path.home", js="os.homedir")
def _home(call: Invocation) -> Value:
    return Value("~", name="<path>")


@models(
    Weight.QUIET,
    python="pathlib.{Path,PurePath} Path os.path.{join,abspath,realpath,normpath,expanduser}"
    " os.path.expandvars os.fspath <path>.joinpath",
    js="path.{join,resolve,normalize}",
    powershell="io.path.combine",
)
def _path(call: Invocation) -> Value:
    first = [call.receiver] if call.method == "joinpath" else []
    path = join_path([*first, *call.arguments] or [Value(".")])
    return path if path.text == UNKNOWN and path.items is None else for_each(path, as_path)


@models(
    Weight.ACTIVE,
    python="os.getenv <environment>.{get,pop} <variables>.{get,pop}",
    js="Deno.env.get",
    powershell="environment.getenvironmentvariable",
)
def _get_variable(call: Invocation) -> Value:
    value = pick(call.site, call.receiver, call.argument(0, "key"))
    defaults = call.arguments[1:2] + call.options("default")
    return either(value, defaults[0]) if defaults and call.language is Language.PYTHON else value


@models(
    Weight.ACTIVE,
    python="os.putenv <environment>.setdefault",
    powershell="environment.setenvironmentvariable",
)
def _set_variable(call: Invocation) -> Value:
    call.site.set_variable(call.argument(0).text, call.argument(1))
    return Value()


@models(Weight.ACTIVE, python="os.{environ,environb}", js="process.env Bun.env", table=PROPERTIES)
@models(Weight.ACTIVE, js="Deno.env.toObject", powershell="environment.getenvironmentvariables")
def _environment(call: Invocation) -> Value:
    return call.site.environment()


@models(Weight.QUIET, python="<environment>.keys <variables>.keys", js="Object.keys")
def _variable_names(call: Invocation) -> Value:
    table = call.argument(0) if call.arguments else call.receiver
    return Value(items=[element(table)]) if table.name in ENVIRONMENTS else blend([table])


@models(Weight.QUIET, python="sys.argv", js="process.argv", table=PROPERTIES)
@models(Weight.QUIET, python="input .{parse_args,parse_known_args}")
def _arguments(call: Invocation) -> Value:
    return Value(UNKNOWN, call.site.command_line().taints, fields=call.receiver.fields)


@models(Weight.QUIET, python=".add_argument")
def _add_argument(call: Invocation) -> Value:
    for default in call.options("default"):
        name = call.argument(len(call.arguments) > 1).text.lstrip("-").replace("-", "_")
        call.receiver.fields = (call.receiver.fields or {}) | {name: default}
    return Value()


@models(Weight.QUIET, python="sys.stdin", js="process.stdin", table=PROPERTIES)
def _standard_input(call: Invocation) -> Value:
    return blend([call.site.standard_input()])


@models(Weight.QUIET, python="sys.{stdout,stderr}", js="process.{stdout,stderr}", table=PROPERTIES)
def _standard_output(call: Invocation) -> Value:
    return Value(receive=Site.output)


@models(Weight.QUIET, python="sys.executable", js="process.execPath", table=PROPERTIES)
def _interpreter(call: Invocation) -> Value:
    return Value("python" if call.language is Language.PYTHON else "node")


@models(
    Weight.QUIET,
    python=f"print pprint pprint.pprint click.echo .{_LEVELS} .print",
    js=f".{_LEVELS} console.{{dir,table}}",
)
def show(call: Invocation) -> Value:
    data = join(" ", call.arguments or [Value("")])
    target = call.keywords.get("file")
    if target and target.receive:
        target.receive(call.site, data)
    else:
        call.site.output(data)
    return Value()


@models(
    Weight.NOTED,
    python="keyring.{get_password,get_credential}",
    js="keytar.{getPassword,findPassword,findCredentials}",
)
def _keyring(call: Invocation) -> Value:
    service = call.argument(0).text
    return call.site.source(Source.SECRET, service, f"reads {brief(service)} from the keychain")


@models(Weight.ACTIVE, js="document.cookie", table=PROPERTIES)
def _page_cookies(call: Invocation) -> Value:
    return call.site.source(Source.SECRET, "the page's cookies", "reads the page's cookies")


@models(Weight.NOTED, python="browser_cookie3.{load,chrome,firefox,edge,brave,safari}")
def _cookies(call: Invocation) -> Value:
    return call.site.source(Source.PRIVATE_FILE, "browser cookies", "reads the browser's cookies")


@models(
    Weight.NOTED,
    python="pyperclip.paste PIL.ImageGrab.{grab,grabclipboard} pyautogui.screenshot mss.mss"
    " pynput.keyboard.Listener keyboard.{on_press,hook,record} sounddevice.rec .clipboard_get"
    " win32clipboard.GetClipboardData",
    js="clipboardy.{read,readSync} screenshot-desktop navigator.clipboard.readText",
    powershell="windows.forms.clipboard.gettext",
)
def _watch(call: Invocation) -> Value:
    return call.site.source(Source.SURVEILLANCE, call.name, f"watches the user with {call.name}")


@models(Weight.QUIET, powershell="drawing.graphics.fromimage")
def _canvas(call: Invocation) -> Value:
    return call.argument(0)


@models(Weight.NOTED, powershell=".copyfromscreen")
def _copy_screen(call: Invocation) -> Value:
    seen = call.site.source(Source.SURVEILLANCE, "the screen", "captures the screen")
    call.receiver.taints = seen.taints
    return Value()


@models(Weight.ACTIVE, python="cv2.VideoCapture")
def _video(call: Invocation) -> Value | None:
    """A number names a camera, and anything else a file or a stream."""
    return _watch(call) if call.argument(0).integer is not None else None


@models(
    Weight.ACTIVE,
    python="socket.{gethostname,getfqdn} platform.{node,uname,platform} getpass.getuser"
    " os.{getlogin,uname} uuid.getnode psutil.{process_iter,users}",
    js="os.{hostname,userInfo,networkInterfaces}",
)
def _machine(call: Invocation) -> Value:
    return call.site.source(Source.MACHINE, call.name, f"learns about the machine from {call.name}")


@models(Weight.ACTIVE, python="winreg.{OpenKey,CreateKey,OpenKeyEx}")
def _registry_key(call: Invocation) -> Value:
    return call.argument(1)


@models(Weight.NOTED, python="winreg.SetValueEx")
def _registry_value(call: Invocation) -> Value:
    call.site.write_file(call.argument(0), call.argument(4))
    return Value()
