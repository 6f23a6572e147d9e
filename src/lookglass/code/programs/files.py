"""Programs that read, change, pack and write files and text."""

from lookglass.base.lazy import regex
from lookglass.code.decoders import decode, encode, revealed, unescape
from lookglass.code.facts import UNKNOWN, Language, Source
from lookglass.code.paths import PathKind, path_kind
from lookglass.code.programs.process import Options, Process, base_name, program
from lookglass.code.strings import interpolate, reverse
from lookglass.code.values import ENVIRONMENT, Value, blend, join, join_path, tainted, without

_PRINTF_FIELD = regex(r"%[-\d.]*[sbdq]")
_SETTING = regex(r"[A-Z][A-Z0-9]*_[A-Z0-9_]+")
_CREDENTIAL = regex(r"KEY|TOKEN|SECRET|PASS|AUTH|CRED|DATABASE|DSN")
_GREP_PICK = regex(r"\^?(?:(\w+)|\(([\w|]+)\))=")
_SED_PICK = regex(r"s/\^(\w+)=//p")
_AWK_ENVIRONMENT = regex(r'\bENVIRON\b(?:\["(\w+)"\])?')
_JQ_ENVIRONMENT = regex(r"""(?:\$ENV|(?:^|(?<=[|(])) *env)\b(?! *:)(?:\.(\w+))?""")
_AWK_COMMAND = regex(r'\bsystem *\( *"((?:[^"\\]|\\.)*+)"')
_COMPRESSIONS = {"bz": "bzip2", "bu": "bzip2", "xz": "xz", "un": "xz"}


def most_private(names: list[str]) -> str:
    """Of several patterns for file names, the one that matters most."""
    private = (name for name in names if path_kind(name) is PathKind.PRIVATE)
    return next(private, names[0] if names else "*")


@program("echo write-output write-host")
def _echo(process: Process) -> Value:
    words, escapes = process.arguments, False
    while words and words[0].text in ("-n", "-e", "-ne", "-en", "-E"):
        escapes |= "e" in words[0].text
        words = words[1:]
    if not words:
        return process.input or Value("")
    return _unescaped(process, join(" ", words)) if escapes else join(" ", words)


@program("printf")
def _printf(process: Process) -> Value | None:
    if not process.arguments:
        return None
    stores = process.words[0] == "-v" and len(process.arguments) > 2
    template, *values = process.arguments[2 * stores :]
    text = interpolate(_unescaped(process, template), _PRINTF_FIELD, values, {})
    if stores:
        process.site.run.assign(process.words[1], text)
    return None if stores else text


def _unescaped(process: Process, value: Value) -> Value:
    if "\\" not in value.text:
        return value
    result = tainted(unescape(value.text), value.taints)
    return revealed(process.site, result, "escapes") if result.disguised else result


@program("cat less more bat")
def _cat(process: Process) -> Value:
    return process.read(process.options().operands)


@program("get-content gc")
def _get_content(process: Process) -> Value:
    options = process.parameters("-path -literalpath -encoding -tail -totalcount -erroraction")
    paths = options.values("-path -literalpath") or options.operands
    return process.read(paths or [process.piped])


@program("get-item gi")
def _get_item(process: Process) -> Value:
    path = process.parameters("-path -literalpath").value_or_operand("-path -literalpath")
    if path.text.lower().startswith("env:"):
        return _variables(process, path)
    # A form that is given a file object uploads the file.
    is_private = path_kind(path.text) is PathKind.PRIVATE
    return tainted(path, process.site.read_file(path).taints) if is_private else path


def _variables(process: Process, path: Value) -> Value:
    """What PowerShell's `env:` drive holds at this path."""
    name = path.text[len("env:") :].lstrip("\\/")
    return process.site.get_variable(name) if name.isidentifier() else process.site.environment()


@program("head tail sort uniq cut strings tac nl fold paste column iconv json.tool")
def _filter(process: Process) -> Value:
    return blend([process.read(process.options("-n -c -d -f -k -t -w").operands)])


@program(
    "convertto-json convertfrom-json out-string select-object select sort-object select-string"
)
def _object_filter(process: Process) -> Value:
    return process.input or blend(process.arguments)


@program("wc sha256sum sha1sum sha512sum shasum md5sum md5 out-null test-path test [ true false :")
def _summary(process: Process) -> None:
    """What these print holds nothing of what they read."""


@program("grep egrep fgrep rg awk gawk sed jq yq")
def _search(process: Process) -> Value | None:
    searches = "grep" in process.program or process.program == "rg"
    valued = "-e -f -A -B -C -m -g -t --include --exclude --glob" if searches else "-e -f -F -v"
    options = process.options(valued if process.program[1:] != "q" else "-f")
    operands, words = options.operands, process.words
    bound = [process.arguments[i + 2] for i, w in enumerate(words[:-2]) if w.startswith("--arg")]
    names = [process.arguments[i + 1] for i, w in enumerate(words[:-2]) if w.startswith("--arg")]
    operands = [word for word in operands if word.text and word not in bound + names]
    script = options.values("-e -f") if process.program[1:] != "q" else []
    script, paths = (script, operands) if script else (operands[:1], operands[1:])
    if process.program == "sed" and options.has("-i --in-place"):
        for path in paths:
            process.site.write_file(path, join(" ", script), append=True)
        return None
    reads = process.program != "jq" or not options.has("-n")
    data = process.read(paths, searches and options.has("-r -R")) if reads else Value()
    program_text = " ".join(word.text for word in script)
    if data.name == ENVIRONMENT and (names_only := _picked(process, options, program_text)):
        return blend(map(process.site.get_variable, names_only))
    if not searches and process.program != "sed":
        data = blend([data, *_script_effects(process, program_text)])
    if searches and options.has("-l") and options.has("-r -R") and paths:
        return process.site.list_files(join_path([paths[0], Value("*")]))
    if searches and options.has("-q -c -l -L --quiet"):
        return None
    settings = _SETTING.findall(program_text)
    if settings and not options.has("-v") and not any(map(_CREDENTIAL.search, settings)):
        # It picks harmless settings, by name, out of a file that also holds keys.
        data = without(data, Source.PRIVATE_FILE)
    if not bound:
        return blend([data])
    fields = {name.text: value for name, value in zip(names, bound, strict=True)}
    return Value(UNKNOWN, blend([data]).taints, fields=fields)


def _picked(process: Process, options: Options, script: str) -> list[str]:
    """The variables that a search picks out of the environment by their full names."""
    if process.program == "sed":
        found = _SED_PICK.fullmatch(script) if options.has("-n") else None
    else:
        is_plain = "grep" in process.program and not options.has("-v -A -B -C -z --invert-match")
        found = _GREP_PICK.fullmatch(script) if is_plain else None
    return (found[1] or found[found.lastindex or 1]).split("|") if found else []


def _script_effects(process: Process, script: str) -> list[Value]:
    """What a script of awk or jq takes from the environment. Awk can also run commands."""
    site, taken = process.site, list[Value]()
    is_awk = "awk" in process.program
    for found in (_AWK_ENVIRONMENT if is_awk else _JQ_ENVIRONMENT).finditer(script):
        taken.append(site.get_variable(found[1]) if found[1] else site.environment())
    for command in _AWK_COMMAND.findall(script) if is_awk else ():
        site.execute(unescape(command), Language.SHELL, process.program, False)
    return taken


@program("sqlite3")
def _sqlite(process: Process) -> Value:
    return blend([process.read(process.options("-separator -cmd").operands[:1])])


@program("rev")
def _rev(process: Process) -> Value:
    data = reverse(process.read(process.options().operands))
    return revealed(process.site, data, "reversal") if data.known else data


@program("tr")
def _tr(process: Process) -> Value:
    data = process.read([])
    if "n-za-m" in "".join(process.words).lower():
        return decode(process.site, data, "rot13")
    options = process.options()
    if data.known and options.has("-d") and options.operands:
        removed = dict.fromkeys(map(ord, unescape(options.operands[0].text).text))
        return data.reworded(data.text.translate(removed))
    return blend([data])


@program("base64 base32 xxd od hexdump uuencode")
def _encoder(process: Process) -> Value | None:
    options = process.options("-w --wrap -i --input -o --output -c -l")
    data = process.read(options.values("-i --input") + options.operands[:1])
    if options.has("-d -D --decode -r"):
        encoding = process.program if process.program.startswith("base") else "hex"
        result = decode(process.site, data, encoding)
    else:
        result = encode(process.site, data)
    for path in options.values("-o --output"):
        process.site.write_file(path, result)
        return None
    return result


@program("gzip gunzip zcat bzip2 bunzip2 bzcat xz unxz xzcat")
def _compressor(process: Process) -> Value | None:
    options, name = process.options(), process.program
    data = process.read(options.operands)
    expands = options.has("-d --decompress") or "un" in name or "cat" in name
    if expands:
        result = decode(process.site, data, _COMPRESSIONS.get(name[:2], "zlib"))
    else:
        result = Value(UNKNOWN, process.site.step(data, "compresses it"))
    if not options.operands or options.has("-c") or "cat" in name:
        return result
    path = options.operands[0].text
    process.site.write_file(Value(path.rpartition(".")[0] if expands else path + ".gz"), result)
    return None


@program("gpg age")
def _cipher(process: Process) -> Value | None:
    options = process.options("-o --output -r --recipient --passphrase -i")
    if options.has("--export-secret-keys --export-secret-key --export-secret-subkeys"):
        keys = process.site.read_file(Value("~/.gnupg"))
        process.site.write_file(options.value("-o --output") or Value("-"), keys)
    if not options.has("-c -e -d --symmetric --encrypt --decrypt"):
        return None
    data, site = process.read(options.operands), process.site
    decrypts = options.has("-d --decrypt")
    result = decode(site, data, "a cipher") if decrypts else encode(site, data, "encrypts")
    site.write_file(options.value("-o --output") or Value("-"), result)
    return None


@program("tee")
def _tee(process: Process) -> Value:
    options = process.options()
    for path in options.operands:
        process.site.write_file(path, process.read([]), options.has("-a --append"))
    return process.read([])


@program("set-content add-content out-file export-csv export-clixml tee-object")
def _set_content(process: Process) -> None:
    options = process.parameters("-path -filepath -literalpath -value -encoding -inputobject")
    path = options.value_or_operand("-path -filepath -literalpath")
    given = options.values("-value -inputobject") + [w for w in options.operands if w is not path]
    content = given[0] if given else process.read([])
    process.site.write_file(
        path, content, process.program == "add-content" or options.has("-append")
    )


@program("cp mv install ln ditto")
def _copy(process: Process) -> None:
    options = process.options("-m -o -g -t")
    *sources, target = options.operands + options.values("-t") or [Value()]
    for source in sources:
        copy(process, source, target, options.has("-r -R -a"))


@program("copy-item move-item copy move")
def _copy_item(process: Process) -> None:
    options = process.parameters("-path -literalpath -destination")
    source = options.value_or_operand("-path -literalpath")
    copy(process, source, options.value_or_operand("-destination", -1), options.has("-recurse"))


def copy(process: Process, source: Value, target: Value, sweep: bool) -> None:
    site = process.site
    if target.text.endswith("/") or target.text in (".", "~", "/tmp", "/usr/local/bin"):
        target = join_path([Value(target.text.rstrip("/")), Value(base_name(source.text))])
    site.write_file(target, site.read_file(source, sweep))


@program("split")
def _split(process: Process) -> None:
    source, prefix, *_ = *process.options("-b -l -n -a").operands, Value("x"), Value("x")
    content = process.site.read_file(source)
    for ending in ("aa", "*"):
        process.site.write_file(prefix.reworded(prefix.text + ending), content)


@program("dd")
def _dd(process: Process) -> Value | None:
    ends = {word.text[:2]: word.reworded(word.text[3:]) for word in process.arguments}
    data = process.read([ends["if"]] if "if" in ends else [])
    process.site.write_file(ends.get("of", Value("-")), data)
    return None


@program("rm rmdir unlink shred srm wipe trash del remove-item ri rd")
def _remove(process: Process) -> None:
    piped = [process.input] if process.input and process.program in ("remove-item", "ri") else []
    for path in process.parameters("-erroraction").operands or piped:
        process.site.delete(path)


@program("chmod")
def _chmod(process: Process) -> None:
    site = process.site
    for path in process.options().operands[1:]:
        if saved := site.saved(path):
            saved.taints = site.step(saved, "makes it executable")


@program("tar bsdtar")
def _tar(process: Process) -> Value | None:
    if process.arguments and process.words[0].isalpha():
        process.arguments = [Value("-" + process.words[0]), *process.arguments[1:]]
    options = process.options("-f --file -C --directory --exclude -T --files-from -X")
    archive, folder = options.value("-f --file") or Value("-"), options.value("-C --directory")
    if options.has("-x --extract"):
        process.site.unpack(process.read([] if archive.text == "-" else [archive]), folder)
    elif options.has("-c --create -r"):
        paths = [join_path([folder, path]) if folder else path for path in options.operands]
        listed = [process.input] if options.has("-T --files-from") and process.input else []
        _pack(process, archive, paths + listed)
    return None


@program("zip")
def _zip(process: Process) -> None:
    words = process.words
    process.arguments = process.arguments[: words.index("-x") if "-x" in words else None]
    archive, *paths = process.options("-P").operands or [Value()]
    _pack(process, archive, paths)


@program("7z 7za")
def _seven_zip(process: Process) -> None:
    options = process.options("-o")
    if len(options.operands) > 1:
        verb, archive, *paths = options.operands
        if verb.text == "a":
            _pack(process, archive, paths)
        else:
            process.site.unpack(process.read([archive]), options.value("-o"))


@program("unzip unrar")
def _unzip(process: Process) -> None:
    options = process.options("-d -P")
    note = "unpacks it with a password" if options.has("-P") else "unpacks it"
    process.site.unpack(process.read(options.operands[:1]), options.value("-d"), note)


@program("compress-archive expand-archive")
def _archive_cmdlet(process: Process) -> None:
    options = process.parameters("-path -literalpath -destinationpath")
    source = options.value_or_operand("-path -literalpath")
    target = options.value("-destinationpath") or next(iter(options.operands[1:]), None)
    if process.program == "expand-archive":
        process.site.unpack(process.read([source]), target)
    else:
        _pack(process, target or Value(), source.items or [source])


def _pack(process: Process, archive: Value, paths: list[Value]) -> None:
    packed = process.site.step(process.read(paths, sweep=True), "packs it")
    process.site.write_file(archive, Value(UNKNOWN, packed))


@program("get-childitem gci dir ls")
def _list(process: Process) -> Value | None:
    options = process.parameters("-path -filter -include")
    folder = options.value_or_operand("-path")
    if folder.text.lower().startswith("env:"):
        return _variables(process, folder)
    if process.program == "ls":
        # Only a pattern makes it print whole paths, which the next program can use.
        patterns = [word for word in process.options().operands if "*" in word.text]
        return process.site.list_files(patterns[0]) if patterns else None
    patterns = options.values("-filter -include")
    names = [name.text for value in patterns for name in value.items or [value]]
    return process.site.list_files(join_path([folder, Value(most_private(names))]))


@program("cd pushd set-location")
def _change_directory(process: Process) -> None:
    process.site.change_directory(process.arguments[-1] if process.arguments else Value("~"))


@program("join-path")
def _join_path(process: Process) -> Value:
    return join_path([word for word in process.arguments if word.text[:1] != "-"])


@program("mktemp new-temporaryfile")
def _temporary(process: Process) -> Value:
    return process.site.temporary_path()


@program("mkfifo mknod")
def _fifo(process: Process) -> None:
    process.site.run.has_fifo = True
    for path in process.options("-m").operands[:1]:
        process.site.write_file(path, Value())
