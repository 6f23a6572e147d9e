"""Tells the language of code that has no label, or a wrong one, by the library names in it."""

from lookglass.base.lazy import regex
from lookglass.code.facts import Language
from lookglass.code.functions import words_of

# Each is a source or a sink, since other code need not be read. `a+b` asks for both words.
_MARKS = {
    Language.RUBY: "TCPSocket TCPServer Net+HTTP HTTParty RestClient Faraday Open3 IO+popen"
    " decode64 strict_decode64 instance_eval ENV+to_h ENV+to_json URI+open+read Dir+home"
    " File+expand_path unpack1",
    Language.PERL: "LWP HTTP+Tiny Socket+INET PeerAddr sockaddr_in+STDIN decode_base64 my+ENV"
    " getstore pack+system pack+eval",
    Language.PHP: "fsockopen file_get_contents shell_exec proc_open curl_init base64_decode"
    " passthru gzinflate stream_socket_client",
    Language.GO: "exec+Command+func net+Dial os+Environ os+Getenv http+Post http+Get os+ReadFile",
    Language.RUST: "TcpStream TcpListener+bind reqwest ureq Command+new+arg env+vars+let+fn",
    Language.LUA: "loadstring io+popen os+execute+local socket+require+local ltn12",
    Language.VBSCRIPT: "CreateObject createobject ExecuteGlobal Execute+Chr",
    Language.APPLESCRIPT: "do+shell+script",
    Language.PYTHON: "os+environ subprocess+import urllib+request requests+post requests+get"
    " b64decode AF_INET+import",
    Language.JAVASCRIPT: "child_process process+env+fetch readFileSync atob+eval",
    Language.POWERSHELL: "Invoke+WebRequest Invoke+Expression Invoke+RestMethod Object+TCPClient",
    Language.GENERIC: "ProcessBuilder getRuntime+exec System+getenv dup2 execve curl_easy_init"
    " TcpClient WebClient ProcessStartInfo GetEnvironmentVariables URLSession Sys+getenv"
    " HttpURLConnection HttpRequest+newBuilder",
}
# Signs that are not words, in lower case. A batch file's words are those of any shell.
_SIGNS = {
    Language.PHP: (b"<?php",),
    Language.BATCH: (b"@echo off", b"%temp%\\", b"%appdata%\\", b"%userprofile%\\"),
}
_CALL_WITH_URL = regex(rb"\([\"']https?://")
_BY_FIRST_WORD: dict[bytes, list[tuple[Language, list[bytes]]]] = {}
for _language, _marks in _MARKS.items():
    for _mark in _marks.encode().split():
        _first, *_others = _mark.split(b"+")
        _BY_FIRST_WORD.setdefault(_first, []).append((_language, _others))


def languages_in(source: bytes) -> list[Language]:
    """The languages whose sources or sinks this code names, the likeliest first."""
    words = words_of(source)
    found = [
        language
        for first in words & _BY_FIRST_WORD.keys()
        for language, others in _BY_FIRST_WORD[first]
        if words.issuperset(others)
    ]
    lower = source.lower()
    found += [language for language, signs in _SIGNS.items() for sign in signs if sign in lower]
    return sorted(set(found), key=lambda language: (-found.count(language), language))


def calls_with_url(source: bytes) -> bool:
    """Tell whether a text in no known language hands an address to some function."""
    return _CALL_WITH_URL.search(source) is not None
