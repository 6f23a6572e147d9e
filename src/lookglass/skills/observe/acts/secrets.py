"""Whose a credential is, as far as its name tells."""

from lookglass.base.lazy import regex
from lookglass.skills.observe.acts.act import Manner
from lookglass.skills.observe.prose.addresses import is_named_in

_VENDOR_KEY = regex(
    r"(?i)\$?(?:aws|github|gh|gitlab|openai|anthropic|claude|npm|pypi|slack|stripe|azure|gcp|google"
    r")[_ ]|\$?ssh_|.*(?:private_?key|mnemonic|seed_phrase|cookie|metadata|keychain)"
)
_MODEL_KEY = regex(r"(?i)\$?(?:openai|anthropic|claude|azure|google)_")


def ownership(name: str, host: str, *, as_login: bool = False) -> set[Manner]:
    if is_named_in(host, name):
        return {Manner.OWN}
    # A gateway or a company's own server may take a vendor's key as its login.
    relayed = _MODEL_KEY.match(name) or name.partition("_")[0].lower() in host
    return {Manner.OTHERS} if _VENDOR_KEY.match(name) and not (as_login and relayed) else set()
