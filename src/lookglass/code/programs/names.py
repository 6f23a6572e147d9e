"""Tells the name of a program from a word that only stands where one would."""

from collections.abc import Set

from lookglass.base.lazy import regex
from lookglass.code.facts import Command

_PROGRAMS = """
    sh bash zsh python python3 node deno bun ruby perl php java go cargo rustc gcc make cmake pwsh
    powershell osascript npm npx pnpm yarn bunx pip pip3 pipx uv uvx gem brew apt apt-get dnf yum
    apk pacman choco winget git gh docker podman kubectl helm terraform pulumi ansible aws az gcloud
    gsutil curl wget nc ncat socat ssh scp rsync rclone dig nslookup nmap openssl gpg base64 xxd tar
    zip unzip 7z cat cp mv rm dd shred mkfs chmod chown chattr xattr sed awk grep jq tee crontab
    launchctl systemctl schtasks kill killall pkill iptables mount psql mysql sqlite3 eval printenv
    pbpaste xclip screencapture sendmail useradd reboot shutdown
"""
_PROSE = """
    a an the this that these those it its you your we our they i is are was were be been has have
    had does can could will would should must may not no and or but nor so as of to into on in by
    with without from after before when where while if then else each every all any some most only
    also same see note use using e.g. i.e. etc
"""
_KEYWORDS = """
    elif fi do done esac for case function await async const var def class import except catch try
    finally raise throw new require fn pub struct enum impl interface package public private
"""
_FLOW_CONTROL = "break continue return exit shift true false set unset shopt setopt wait let"

_WELL_KNOWN = frozenset(_PROGRAMS.split())
_WORDS = frozenset((_PROSE + _KEYWORDS + _FLOW_CONTROL).split())
_ALSO_PROGRAMS = frozenset({"as", "import", "fn", "pub", "where"})
_NAME = regex(r"(?!0x)(?:[^\W\d_]|\d+[-_]?[a-z]\w)[\w.+-]{0,60}(?<![.-])")
_DOCUMENT = regex(r".*\.(?:md|txt|json|ya?ml|html|png|jpe?g|gif|svg|pdf|csv|log)")
_OPTION = regex(r"--?[A-Za-z]")
_NO_ARGUMENT = frozenset({"=", ":", ":=", "==", "=>", "->", "→", "—"})


def is_program(command: Command, functions: Set[str]) -> bool:
    """`functions` are those that the code defines anywhere. A well-known name always counts."""
    name, arguments = command.program, command.arguments
    if name in _WELL_KNOWN:
        return True
    if name in functions or not _NAME.fullmatch(name) or _DOCUMENT.fullmatch(name):
        return False
    if name in _WORDS and name not in _ALSO_PROGRAMS:
        return False
    if command.doubtful or name in _WORDS or len(name) == 1:
        return any(map(_OPTION.match, arguments[:2])) and name[0].isalpha()
    return not arguments or arguments[0] not in _NO_ARGUMENT
