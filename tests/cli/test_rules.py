import json

from lookglass.skills.rules.catalogue import all_rules
from scripts.write_rule_pages import FAMILIES, pages


def test_lists_every_rule(lookglass):
    listing = lookglass("rules").stdout
    assert [rule.name for rule in all_rules() if rule.name not in listing] == []


def test_explains_one_rule(lookglass):
    text = lookglass("rules", "download-and-run").stdout
    assert "Whoever controls the address" in text
    assert "Fires on:" in text


def test_finds_rules_by_skillspector_id(lookglass):
    rules = json.loads(lookglass("rules", "tt3", "-f", "json").stdout)["rules"]
    assert [rule["name"] for rule in rules] == ["secret-to-wrong-host"]


def test_unknown_name_gets_a_suggestion(lookglass):
    result = lookglass("rules", "reverse-shel")
    assert result.exit_code == 2
    assert "did you mean `reverse-shell`?" in result.stderr


def test_rules_claim_only_real_ids():
    known = " ".join(FAMILIES.values()).split()
    assert {code for rule in all_rules() for code in rule.ids} <= set(known)


def test_the_manual_is_current():
    stale = [path.name for path, text in pages().items() if path.read_text("utf-8") != text]
    assert not stale, "run `uv run python -m scripts.write_rule_pages`"
