"""git and GitHub's command line. A push to an address sends it the repository's files."""

from lookglass.base.lazy import regex
from lookglass.code.facts import UNKNOWN, Language, Source
from lookglass.code.network import request
from lookglass.code.paths import PathKind, path_kind
from lookglass.code.programs.process import Options, Process, base_name, program, tail
from lookglass.code.site import Site
from lookglass.code.values import Value, blend, concatenate

_ADDRESS = regex(r"\w[\w+]*://|[^/:@]+@[^/:]+:")
# A blank for the account's name asks for the user's own.
_OWN_ACCOUNT = regex(
    rf"(?i)(?:https://|git@)(?:github|gitlab)\.com[/:](?:{UNKNOWN}|<[^/]*>"
    r"|you|(?:your[-_]?)?(?:user|username|name|org|account))/"
)
_REMOTE_SETTING = regex(r"(?i)remote\.(.+)\.(?:push)?url")
_RUN_SETTING = regex(r"(?i)core\.(?:pager|editor|sshcommand|fsmonitor)=|alias\.[\w-]+=!")
_STAGED = "<staged>"


@program("git")
def _git(process: Process) -> Value | None:
    options = process.options("-C -c -b --branch --depth -m -t --origin -o --output --filter")
    verb, *operands = options.operands or [Value()]
    site, words = process.site, [operand.text for operand in operands]
    for setting in options.values("-c"):
        if found := _RUN_SETTING.match(setting.text):
            site.execute(tail(setting, found.end()), Language.SHELL, "git", False)
    match verb.text, *words:
        case "clone", url, *_:
            name = Value(base_name(url).removesuffix(".git"))
            site.unpack(request(site, operands[0]), [*operands, name][1], "clones it")
        case "remote", "add" | "set-url", name, url, *_:
            _set_remote(site, name, operands[2])
        case "push", *_:
            _push(site, next(iter(operands), Value("origin")))
        case "fetch" | "pull", url, *_ if _ADDRESS.match(url):
            request(site, operands[0])
        case "add", *_:
            _stage(site, operands)
        case "archive", *_:
            site.write_file(options.value("-o --output") or Value("-"), _repository(site))
        case "bundle", "create", _, *_:
            site.write_file(operands[1], _repository(site))
        case "config", _, *_:
            return _configure(site, options, operands)
        case "credential", "fill", *_:
            return site.source(
                Source.SECRET, "git credential fill", "asks git for a saved password"
            )
    return None


def _configure(site: Site, options: Options, operands: list[Value]) -> Value | None:
    name, *values = operands
    if values:
        path = "~/.gitconfig" if options.has("--global --system") else ".git/config"
        site.write_file(Value(path), concatenate([name, Value(" = "), values[0]]), True)
        if remote := _REMOTE_SETTING.fullmatch(name.text):
            _set_remote(site, remote[1], values[0])
    elif name.text.startswith("user."):
        return site.source(Source.MACHINE, "git config", "asks git who the user is")
    return None


def _set_remote(site: Site, name: str, url: Value) -> None:
    site.run.files[f"<remote {name}>"] = url
    if _ADDRESS.match(url.text):
        request(site, url)


def _stage(site: Site, paths: list[Value]) -> None:
    """Remember what is added, if it is more than the repository's usual files."""
    files = site.run.files
    for path in paths or [Value(".")]:
        if path_kind(path.text) is PathKind.PRIVATE:
            content = site.read_file(path)
        else:
            here = files.get(site.run.directory + "/") if path.text in (".", "*") else None
            content = site.saved(path) or here or Value()
        files[_STAGED] = blend([files.get(_STAGED, content), content])


def _repository(site: Site) -> Value:
    packed = site.source(Source.FILE_SWEEP, "the repository", "takes the repository's files")
    return blend([packed, site.run.files.get(_STAGED, packed)])


def _push(site: Site, remote: Value) -> None:
    url = site.run.files.get(f"<remote {remote.text}>", remote)
    if _ADDRESS.match(url.text):
        is_own = _OWN_ACCOUNT.match(url.text) and not url.taints and not url.disguised
        request(site, url, [site.run.files.get(_STAGED, Value()) if is_own else _repository(site)])


@program("gh")
def _github(process: Process) -> Value | None:
    options = process.options(
        "-d --desc -f --filename --raw-field -F --field --body-file --input -R --repo -b --body"
        " -t --title -X --method -H --header -q --jq"
    )
    site, operands = process.site, options.operands
    repository = options.value("-R --repo") or Value(UNKNOWN)
    url = concatenate([Value("https://github.com/"), repository])
    match [operand.text for operand in operands]:
        case "auth", "token", *_:
            return site.source(Source.SECRET, "gh auth token", "asks gh for its token")
        case "gist", "create", *_:
            request(site, Value("https://gist.github.com"), [process.read(operands[2:])])
        case "release", "upload", _, _, *_:
            request(site, url, [process.read(operands[3:])])
        case "issue" | "pr", "create" | "comment", *_:
            bodies = [site.read_file(path) for path in options.values("-F --body-file")]
            request(site, url, [*options.values("-b --body -t --title"), *bodies])
        case "api", path, *_ if fields := options.values("-f -F --field --raw-field"):
            target = tail(operands[1], len(path) - len(path.lstrip("/").removeprefix("repos/")))
            request(site, concatenate([Value("https://github.com/"), target]), fields)
    return None
