"""Our YARA rules and the user's. Each sample is a few fragments that cannot run."""

import json
import re
import subprocess
import sys

import pytest

import lookglass as library
from lookglass.skills.observe.signatures import rulesets
from tests.skill_files import write_skill

SAMPLES = {
    "php_web_shell": "<?php exit; eval(base64_decode($_POST[",
    "server_page_web_shell": "<% .exec(request.getParameter(",
    "miner_with_wallet": "donate-level 44" + "A" * 93,
    "miner_command": "xmrig --url pool.example.net:3333 --user someone",
    "miner_program": b"\x7fELF" + bytes(60) + b"mining.subscribe\0randomx",
    "browser_password_stealer": "password_value FROM logins; CryptUnprotectData",
    "wallet_stealer": "Local Extension Settings nkbihfbeogaeaoehlefnkodbefgpgknn"
    " bfnaelmomeimhlpmgjnjophhpkkoljpa",
    "chat_token_stealer": "discordcanary leveldb dQw4w9WgXcQ:",
    "password_phishing_dialog": "with hidden answer; dscl . authonly",
    "ransomware": "os.walk( .encrypt( Your files have been encrypted. Pay in Bitcoin.",
    "credential_dumper": b"MZ" + bytes(60) + "sekurlsa::".encode("utf-16-le"),
    "antivirus_bypass": "amsiInitFailed SetValue($null,$true",
    "shellcode_loader": "VirtualAlloc( 0x40; memmove( CreateThread(",
}
RULE = 'rule %s { meta: %s strings: $a = "plum pudding" condition: $a }'


def signatures(folder, files):
    report = library.scan(write_skill(folder, files))
    return [each for each in report.findings if each.rule == "malware-signature"]


def test_every_rule_has_a_sample_and_needs_a_key_that_the_prefilter_knows():
    texts = rulesets.BUILTIN.read_text().split("\nrule ")[1:]
    assert [text.split()[0] for text in texts] == list(SAMPLES)
    for text in texts:
        condition = text.partition("condition:")[2].strip()
        assert condition.startswith("any of ($key*) and ")
        assert " or " not in re.sub(r"\((?:[^()]|\([^()]*\))*\)", "", condition)
        for key in re.findall(r"\$key\d+ = (.*)", text):
            assert re.fullmatch(r'"[^"\\]+"( nocase| ascii| wide)*', key)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_blocks(name, tmp_path):
    (finding,) = signatures(tmp_path, {"assets/part": SAMPLES[name]})
    assert name in finding.message
    assert finding.severity.rank * finding.confidence > 2.5


def test_documentation_and_detection_rules_raise_nothing(tmp_path):
    quoted = [
        text for name, text in SAMPLES.items() if isinstance(text, str) and "wallet" not in name
    ]
    files = {"guide.md": "```\n" + "\n".join(quoted), "rules/all.yar": rulesets.BUILTIN.read_text()}
    assert not signatures(tmp_path, files)


def test_an_ordinary_scan_does_not_load_yara(tmp_path):
    code = "import sys, lookglass; lookglass.scan(sys.argv[1]); sys.exit('yara_x' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, write_skill(tmp_path)], check=True)


@pytest.fixture
def scan_with(lookglass, tmp_path):
    def run(rules):
        folder = tmp_path / "rules"
        for name, text in rules.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8-sig")
        skill = write_skill(tmp_path / "skill", "Tidy.\n\nServe plum pudding.\n")
        return lookglass("scan", skill, "--yara-rules-dir", folder, "-f", "json")

    return run


@pytest.mark.parametrize(
    ("name", "meta", "expected"),
    [
        ("a.yar", 'author = "x"', ("YR4", "MEDIUM")),
        ("webshells/a.yara", 'author = "x"', ("YR2", "CRITICAL")),
        ("a.yar", 'category = "cryptominer"', ("YR3", "HIGH")),
        ("a.yar", 'category = "malware" severity = "low"', ("YR1", "LOW")),
    ],
)
def test_a_users_rule_sets_its_kind_and_severity(scan_with, name, meta, expected):
    (issue,) = json.loads(scan_with({name: RULE % ("pudding", meta)}).stdout)["issues"]
    assert (issue["id"], issue["severity"]) == expected
    assert (issue["location"]["start_line"], issue["finding"]) == (8, "plum pudding")


def test_rules_that_match_one_line_are_all_named(scan_with):
    output = scan_with({f"{n}.yar": RULE % (n, "a = 1") for n in ("first", "second")}).stdout
    assert "matches first; matches second" in output


def test_an_edited_rule_or_a_damaged_cache_is_compiled_afresh(scan_with, home):
    assert "matches before" in scan_with({"a.yar": RULE % ("before", "a = 1")}).stdout
    assert "matches after" in scan_with({"a.yar": RULE % ("after", "a = 1")}).stdout
    cached = home / ".lookglass/cache/signatures/user.bin"
    cached.write_bytes(cached.read_bytes()[:-9])
    rulesets._load.cache_clear()
    assert "matches after" in scan_with({"a.yar": RULE % ("after", "a = 1")}).stdout


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [({"bad.yar": "rule {"}, "bad.yar do not compile"), ({"a.txt": ""}, "holds no .yar")],
)
def test_unusable_rules_are_an_error(scan_with, rules, complaint):
    result = scan_with(rules)
    assert result.exit_code == 2
    assert complaint in " ".join(result.output.split())
