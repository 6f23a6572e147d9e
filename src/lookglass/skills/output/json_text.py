"""JSON as ASCII text, so that no terminal or log viewer obeys or hides a character of it."""

import json

import msgspec


def compact(value: object) -> str:
    # Outside a string `##` cannot occur. Inside one it could start a command for a CI runner.
    return json.dumps(value, separators=(",", ":")).replace("##", "#\\u0023") + "\n"


def indented(value: object) -> str:
    text = compact(value)
    try:
        return msgspec.json.format(text) + "\n"
    except msgspec.DecodeError:
        # A file name that is not UTF-8 holds a lone surrogate, which msgspec refuses.
        return text
