"""Renders a page that is one file, makes no request, and keeps hostile text as text."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from lookglass.base import wording
from lookglass.base.version import VERSION
from lookglass.render.inert import abridged

_FOLDER = Path(__file__).parent
_CODE_SPAN = re.compile(r"`([^`]+)`")
_SCALES = ((1e9, "B"), (1e6, "M"), (1e3, "k"))


class Asset(NamedTuple):
    text: Markup
    source: str
    """Its hash, by which the page's policy lets it run, and nothing else."""


def render_page(template: str, **values: object) -> str:
    """`template` is a path below the package."""
    return _environment().get_template(template).render(values) + "\n"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER.parents[1]),
        autoescape=True,
        finalize=_inert,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(number="{:,.0f}".format, short=_short, coded=_coded)
    environment.globals.update(
        style=_asset("style.css", "charts.css"),
        script=_asset("page.js", "tables.js", "charts.js"),
        version=VERSION,
        counted=wording.counted,
        money=wording.money,
        clock=wording.clock,
    )
    return environment


def _asset(*names: str) -> Asset:
    text = "".join((_FOLDER / name).read_text(encoding="utf-8") for name in names)
    return Asset(Markup(text), f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}")


def _inert(value: object) -> object:
    """Escaping keeps markup out. This also shows what a browser would hide or reorder."""
    return abridged(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _coded(text: str) -> Markup:
    """A sentence whose backticks mark code."""
    pieces = _CODE_SPAN.split(abridged(text))
    return Markup("").join(
        Markup("<code>{}</code>").format(piece) if number % 2 else piece
        for number, piece in enumerate(pieces)
    )


def _short(number: float) -> str:
    """Such as `1.2M`."""
    for scale, suffix in _SCALES:
        if number >= scale:
            return f"{number / scale:,.1f}{suffix}"
    return f"{number:.0f}"
