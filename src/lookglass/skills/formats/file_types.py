"""Names the language of a text from its shebang, its name and its suffix."""

from lookglass.base.lazy import regex
from lookglass.skills.bundle import Content, File
from lookglass.skills.formats.file_entry import is_manifest

_SUFFIXES = {
    "markdown": "md markdown mdx mdc mdown mkd rmd qmd",
    "python": "py pyw pyi pth",
    "shell": "sh bash zsh ksh dash fish command bats",
    "javascript": "js mjs cjs jsx",
    "typescript": "ts mts cts tsx",
    "powershell": "ps1 psm1 psd1",
    "batch": "bat cmd",
    "vbscript": "vbs vba bas wsf hta",
    "applescript": "applescript",
    "ruby": "rb rbw rake gemspec",
    "php": "php phtml",
    "perl": "pl pm perl",
    "go": "go",
    "rust": "rs",
    "java": "java",
    "kotlin": "kt kts",
    "swift": "swift",
    "csharp": "cs csx",
    "c": "c h",
    "cpp": "cc cpp cxx hpp",
    "lua": "lua",
    "r": "r",
    "scala": "scala",
    "groovy": "groovy gradle",
    "dart": "dart",
    "julia": "jl",
    "elixir": "ex exs",
    "objective-c": "mm",
    "tcl": "tcl",
    "sql": "sql",
    "terraform": "tf hcl",
    "json": "json jsonc json5 jsonl ndjson",
    "yaml": "yaml yml",
    "toml": "toml",
    "ini": "ini cfg conf properties env service desktop",
    "html": "html htm xhtml vue svelte",
    "css": "css scss less",
    "xml": "xml xsd xsl xslt plist rels csproj",
    "svg": "svg",
    "notebook": "ipynb",
    "dockerfile": "dockerfile",
    "makefile": "mk",
    "csv": "csv tsv",
    "text": "txt text rst adoc",
}
_NAMES = {
    "dockerfile": "dockerfile containerfile",
    "makefile": "makefile gnumakefile justfile",
    "ruby": "gemfile rakefile vagrantfile brewfile",
    "shell": ".bashrc .bash_profile .bash_login .zshrc .zshenv .zprofile .profile .envrc",
    "ini": ".npmrc .pypirc .gitconfig .gitmodules .editorconfig",
    "toml": "pipfile cargo.lock uv.lock poetry.lock",
    "markdown": ".cursorrules .windsurfrules .clinerules",
}
_INTERPRETERS = {
    "python": "python pypy uv",
    "shell": "sh bash zsh ksh dash ash fish",
    "javascript": "node nodejs zx",
    "typescript": "deno bun tsx ts-node",
    "powershell": "pwsh powershell",
    "ruby": "ruby jruby",
    "perl": "perl",
    "php": "php",
    "lua": "lua luajit",
    "r": "rscript",
    "applescript": "osascript",
    "go": "go gorun",
    "rust": "rust-script cargo",
    "java": "java",
    "kotlin": "kotlin",
    "swift": "swift",
    "groovy": "groovy",
    "julia": "julia",
    "elixir": "elixir",
    "tcl": "tclsh expect",
}


def _by_word(table: dict[str, str]) -> dict[str, str]:
    return {word: format for format, words in table.items() for word in words.split()}


_BY_SUFFIX = _by_word(_SUFFIXES)
_BY_NAME = _by_word(_NAMES)
_BY_INTERPRETER = _by_word(_INTERPRETERS)
_ARCHIVE_ENDINGS = (".zip", ".skill", ".plugin", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_SCRIPT_FAMILY = {"javascript", "typescript"}
_SCRIPTS = {"batch", "vbscript", *_INTERPRETERS}
_ACTING = {"markdown", *_SCRIPTS} - {"typescript"}
"""Binary data under these names still reaches a reader. `.ts` is also a kind of video."""
_WORD = regex(rb"[a-z]+(?:-[a-z]+)?")


def suffix_of(path: str) -> str:
    """In lower case, without its dot."""
    _, dot, suffix = path.rpartition("/")[2].rpartition(".")
    return suffix.lower() if dot else ""


def named_format(path: str) -> str | None:
    """The text format that a file's name claims, if any."""
    name = path.rpartition("/")[2].lower()
    if found := _BY_NAME.get(name) or _BY_SUFFIX.get(suffix_of(name)):
        return found
    if name.startswith("dockerfile."):
        return "dockerfile"
    return "ini" if name.startswith(".env.") or path.endswith(".git/config") else None


def is_skill_archive_name(path: str) -> bool:
    """Whether this is an archive in which skills are handed around."""
    return path.lower().endswith(_ARCHIVE_ENDINGS)


def is_skill_archive(path: str, start: bytes) -> bool:
    """As `is_skill_archive_name`, and also for a zip or a gzip that was saved without a suffix."""
    is_archive = start.startswith((b"PK\x03\x04", b"\x1f\x8b"))
    return is_skill_archive_name(path) or (is_archive and not suffix_of(path))


def is_script_name(path: str) -> bool:
    return named_format(path) in _SCRIPTS


def is_script_format(format: str) -> bool:
    return format in _SCRIPTS


def is_program(file: File) -> bool:
    """Whether it can be started as it is."""
    native = file.content in (Content.EXECUTABLE, Content.BYTECODE)
    return native or file.format in _SCRIPTS or file.data.startswith(b"#!")


def is_read_as_text(path: str, data: bytes) -> bool:
    """Whether an agent or an interpreter would read this file as text, whatever else it holds."""
    return data.startswith(b"#!") or named_format(path) in _ACTING


def text_format(path: str, text: bytes) -> str:
    """A shebang outranks the name, since it decides what runs the file."""
    named = named_format(path)
    run_by = _interpreter(text) if text.startswith(b"#!") else None
    if run_by is None or is_manifest(path.rpartition("/")[2]):
        return named or "text"
    return named if named in _SCRIPT_FAMILY and run_by in _SCRIPT_FAMILY else run_by


def _interpreter(text: bytes) -> str | None:
    for argument in text[2:200].partition(b"\n")[0].lower().split():
        program = _WORD.match(argument.rpartition(b"/")[2])
        if program and (found := _BY_INTERPRETER.get(program[0].decode())):
            return found
    return None
