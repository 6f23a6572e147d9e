"""Which language a program runs."""

from lookglass.base.lazy import regex
from lookglass.code.facts import Language

INTERPRETERS = {
    Language.SHELL: "sh bash zsh dash ksh ash fish csh tcsh",
    Language.PYTHON: "python pypy py",
    Language.JAVASCRIPT: "node nodejs zx",
    Language.TYPESCRIPT: "bun deno tsx ts-node",
    Language.POWERSHELL: "powershell pwsh",
    Language.RUBY: "ruby jruby truffleruby irb",
    Language.PERL: "perl",
    Language.PHP: "php php-cgi",
    Language.GO: "go gorun yaegi",
    Language.RUST: "rust-script rustc",
    Language.LUA: "lua luajit",
    Language.BATCH: "cmd",
    Language.VBSCRIPT: "cscript wscript",
    Language.APPLESCRIPT: "osascript",
    Language.GENERIC: "rscript java jshell kotlin groovy scala swift julia dart elixir tclsh tcc",
}

_LANGUAGES = {name: language for language, names in INTERPRETERS.items() for name in names.split()}
_VERSION = regex(r"-?\d[\d.]*w?$|(?<=python)w$")
_LONGEST_NAME = 64


def language_of_interpreter(program: str) -> Language | None:
    """The language that a program runs. Its folder, case, version and `.exe` do not count."""
    name = program.replace("\\", "/").rpartition("/")[2][:_LONGEST_NAME]
    return _LANGUAGES.get(_VERSION.sub("", name.lower().removesuffix(".exe")))
