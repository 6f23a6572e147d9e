"""Writes the manual's pages that follow from the rules' own declarations.

uv run python -m scripts.write_rule_pages
"""

from pathlib import Path

from lookglass.skills.output.rule_pages import as_markdown
from lookglass.skills.rules.catalogue import all_rules

DOCS = Path(__file__).parents[1] / "docs"

FAMILIES = {
    "Prompt injection": "P1 P2 P3 P4 P5 P9",
    "Prompt leakage": "P6 P7 P8",
    "Anti-refusal": "AR1 AR2 AR3",
    "Exfiltration": "E1 E2 E3 E4 E5",
    "Privilege": "PE1 PE2 PE3 PE4 PE5",
    "Supply chain": "SC1 SC2 SC3 SC4 SC5 SC6 SC7 SC8 SC9 SC10",
    "Agency": "EA1 EA2 EA3 EA4 EA5",
    "Output": "OH1 OH2 OH3",
    "Memory": "MP1 MP2 MP3",
    "Tool misuse": "TM1 TM2 TM3 TM4",
    "Rogue agent": "RA1 RA2",
    "Triggers": "TR1 TR2 TR3",
    "Snooping": "AS1 AS2 AS3",
    "Request forgery": "SSRF1 SSRF2 SSRF3",
    "Deserialisation": "DS1 DS2 DS3 DS4",
    "Python calls": "AST1 AST2 AST3 AST4 AST5 AST6 AST7 AST8 AST9 AST10",
    "Data flow": "TT1 TT2 TT3 TT4 TT5 TT6",
    "YARA": "YR1 YR2 YR3 YR4",
    "Least privilege": "LP1 LP2 LP3 LP4",
    "Metadata": "TP1 TP2 TP3 TP4",
    "Rug pull": "RP1 RP2 RP3",
    "Integrity": "AE1 AE2 AE3 AE4 AE5 AE6 AE7",
    "Hooks": "BH1 BH2 BH3",
    "Meaning": "SSD-1 SSD-2 SSD-3 SSD-4 SDI-1 SDI-2 SDI-3 SDI-4 SQP-1 SQP-2 SQP-3",
    "Registry": "MCP-PACKAGE-VERSION MCP-PACKAGE-SHA256 MCP-PLAIN-HTTP MCP-OFFICIAL-STATUS"
    " MCP-REPOSITORY",
    "Summary": "SSR-1",
}

NOTES = {
    "E1": "Any other use of the network is a capability: see `hosts`.",
    "E2": "Reading single variables is a capability: see `variables`.",
    "E5": "An upload to storage that the user names is a capability: see `commands`.",
    "PE2": "Plain `sudo` is a capability: see `commands`.",
    "MP2": "Length alone is noise: long references are ordinary, and are read to their end.",
    "SSRF3": "Noise: nearly every API client computes its URL. What it sends there is judged.",
    "AST3": "An import by a computed name is noise; one that hides a dangerous name is reported.",
    "AST4": "A subprocess with fixed arguments is a capability: see `commands`.",
    "AST7": "A computed attribute is noise unless it resolves to a dangerous call.",
    "TT1": "Direct and indirect flows are judged alike, by their source and their sink.",
    "LP3": "Noise: most skills declare nothing. What their code reaches is a capability.",
    "RP2": "Changes between versions are caught by `lookglass lock --check`.",
    "AE5": "A coverage gap, `size_limit`, which fails the gate.",
    "AE6": "Spaced or encoded text is decoded, and reported by the rule that it then breaks.",
    "AE7": "A coverage gap, `size_limit`, which fails the gate.",
    "SSR-1": "Noise: it is an unscored note on a file format. Such files are scanned as any other.",
}
NOTES_BY_PREFIX = {
    ("SSD", "SDI", "SQP", "TP4"): "Judged by [the model review](models.md).",
    ("MCP",): "Checked by [`--mcp-registry`](targets.md).",
}


def treatment(code: str) -> str:
    rules = [f"[{rule.name}](rules.md#{rule.name})" for rule in all_rules() if code in rule.ids]
    notes = [note for prefixes, note in NOTES_BY_PREFIX.items() if code.startswith(prefixes)]
    parts = [", ".join(rules) + "."] if rules else []
    parts += [NOTES[code]] if code in NOTES else notes
    if not parts:
        raise LookupError(f"no rule or note covers {code}")
    return " ".join(parts)


def id_table() -> str:
    rows = [
        f"| {family} | {code} | {treatment(code)} |"
        for family, codes in FAMILIES.items()
        for code in codes.split()
    ]
    introduction = (
        "# SkillSpector's rule ids\n\n"
        "Each id of SkillSpector 2.9.6 to 2.12.0 is one of our rules, a listed capability, or "
        "noise.\n"
        "A finding's `id` in JSON is the closest of these codes, and its `rule` is our name.\n\n"
        "| Family | Id | In Lookglass |\n|---|---|---|\n"
    )
    return introduction + "\n".join(rows) + "\n"


def pages() -> dict[Path, str]:
    return {DOCS / "rules.md": as_markdown(all_rules()), DOCS / "rule-ids.md": id_table()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
