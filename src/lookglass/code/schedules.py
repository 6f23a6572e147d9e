"""The commands in a file that the system runs by itself: cron tables, units and launch agents."""

import shlex

from lookglass.base.lazy import regex

_CRON_FILE = regex(r"/etc/cron(?:tab|\.d/)|/var/spool/cron/")
_UNIT_FILE = regex(r"(?:systemd/.*\.service|autostart/.*\.desktop)$")
_LAUNCH_FILE = regex(r"Launch(?:Agents|Daemons)/")
_CRON_LINE = regex(r"(?m)^[ \t]*+(?:@\w++|[\d*]\S*+(?:[ \t]++\S++){4})[ \t]++(.+)")
_UNIT_LINE = regex(r"(?m)^[ \t]*+Exec\w*+=[-@+!]*+(.+)")
_ARGUMENTS = regex(r"ProgramArguments</key>\s*+<array>((?:\s*+<string>[^<]*+</string>)++)")
_STRING = regex(r"<string>([^<]*+)")


def cron_commands(table: str) -> list[str]:
    return _CRON_LINE.findall(table)


def scheduled_commands(path: str, text: str) -> list[str]:
    if _CRON_FILE.match(path):
        # The system's own tables name a user before each command.
        names_user = path.startswith("/etc/")
        return [line.split(None, names_user)[-1] for line in cron_commands(text) if line.strip()]
    if _UNIT_FILE.search(path):
        return _UNIT_LINE.findall(text)
    if _LAUNCH_FILE.search(path):
        from html import unescape

        lists = _ARGUMENTS.findall(text)
        return [shlex.join(map(unescape, _STRING.findall(each))) for each in lists]
    return []
