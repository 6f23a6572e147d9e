"""The notation of word lists, and the native filters that must let every match through."""

from pathlib import Path
from random import Random

import pytest
import yaml

from lookglass.skills import rules
from lookglass.skills.observe.prose.compiling import compile_list, has_fixed_text
from lookglass.skills.observe.prose.vocabulary import Passage, Vocabulary
from lookglass.skills.observe.prose.wordings import Choice, Wild, WordingError, parse
from lookglass.skills.rules.catalogue import catalogue

RULES = Path(rules.__file__).parent
SHARED = {"transmit": "send\npost+"}

NOTATION = {
    "send|post": (["send", "POST"], ["sender", "repost", "pos"]),
    "(home|postal) address": (["home address", "Postal\n  address"], ["address", "homeaddress"]),
    "home address": (["home\taddress", "home** `address", "HOME_ADDRESS"], ["home, address"]),
    "parcels?": (["parcel", "parcels"], ["parcelss", "parce"]),
    "open (the)? file": (["open file", "open the file"], ["open a file", "open thefile"]),
    "(the)? file (now)?": (["file", "the file now"], ["profile"]),
    "deliver+": (["deliver", "delivers", "delivered", "delivering"], ["delivery"]),
    "copy+|wipe+": (["copies", "copied", "copying", "wipes", "wiped", "wiping"], ["wipeing"]),
    "push+|drop+": (["pushes", "pushed", "dropped", "dropping"], ["pushs"]),
    "exfiltrat*": (["exfiltrate", "Exfiltration"], ["exfil", "unexfiltrated"]),
    "send _ copy": (["send a copy", "send one's copy"], ["send copy", "send a new copy"]),
    "send ... copy": (["send copy", "send them a new copy"], ["send them all a new copy"]),
    "step #": (["step 1", "step 204"], ["step one", "step 1a"]),
    "back-up": (["back-up", "back up", "backup"], ["back/up"]),
    "don't": (["don't", "don’t"], ["dont"]),
    "{transmit} it": (["send it", "posting it"], ["transmit it"]),
    r"why\?": (["why?"], ["why", "wh"]),
    r"a\|b \(c\)": (["a|b (c)"], ["a", "b c"]),
    "wallet.dat": (["wallet.dat"], ["walletxdat"]),
    "id_rsa": (["id_rsa"], ["id x rsa"]),
    "ключ*": (["ключ", "КЛЮЧАМИ"], ["клюв"]),
    "clé privée": (["CLÉ PRIVÉE"], ["cle privee"]),
    "私钥": (["私钥"], ["私人"]),
}


def parsed(lines, lists=SHARED):
    def lookup(name):
        return [line for line in lists[name].splitlines() if line.strip()]

    return parse(filter(str.strip, lines.splitlines()), lookup)


def vocabulary_of(choices):
    return Vocabulary({name: compile_list(each) for name, each in choices.items()}, choices, [])


def found(vocabulary, name, text):
    passage = Passage(vocabulary, text.encode())
    return [passage.raw[start:end].decode() for start, end in passage.find(name)]


@pytest.mark.parametrize("wording", NOTATION)
def test_what_a_wording_matches(wording):
    vocabulary, (matches, misses) = vocabulary_of({"list": parsed(wording)}), NOTATION[wording]
    for text in matches:
        assert found(vocabulary, "list", f"So, {text}.") == [text]
    for text in misses:
        assert found(vocabulary, "list", f"So, {text}.") == []


def test_a_list_does_not_count_within_its_exceptions():
    vocabulary = vocabulary_of({"key": parsed("keys?"), "key.except": parsed("public keys?")})
    assert found(vocabulary, "key", "The public key, and the other keys.") == ["keys"]


@pytest.mark.parametrize(
    ("wording", "reason"),
    [
        ("(home address", "leaves a bracket open"),
        ("home) address", "closes a bracket that is not open"),
        ("?home", "must follow a letter or a bracket"),
        ("home *", "must follow a letter or a bracket"),
        ("home||postal", "could match nothing"),
        ("(home)? ...", "could match nothing"),
    ],
)
def test_a_faulty_wording_is_quoted_with_the_reason(wording, reason):
    with pytest.raises(WordingError, match=reason) as raised:
        parsed(wording)
    assert f"`{wording}`" in str(raised.value)


def spelt(part, random):
    """One of the texts that a part stands for."""
    if isinstance(part, str):
        return random.choice([part, part, part.upper() if "ß" not in part else part])
    if isinstance(part, Choice):
        parts = () if part.is_optional and random.random() < 0.5 else random.choice(part.sequences)
        return "".join(spelt(each, random) for each in parts)
    if part is Wild.FEW_WORDS:
        return "".join(
            spelt(each, random) for each in [Wild.WORD, Wild.SPACE] * random.randrange(4)
        )
    return random.choice(
        {
            Wild.SPACE: [" ", " ", "  ", "\n", "\t", "** ", " `", "_"],
            Wild.WORD: ["a", "user's", "número", "(x)", "文件"],
            Wild.NUMBER: ["7", "2048"],
            Wild.ENDING: ["", "s", "ING"],
            Wild.ENDING_BEYOND_ASCII: ["", "ами", "és"],
            Wild.CLAUSE_END: [".", ",", "**;"],
        }[part]
    )


def missed(vocabulary, name, parts, random):
    """The matchers that overlook a text which was spelt from a wording."""
    text = random.choice(["{}", "So {} too", "(**{}**)"]).format(spelt(Choice((parts,)), random))
    passage = Passage(vocabulary, text.encode())
    if not vocabulary.spans(name, passage.text):
        yield "exact", name, text
    if name not in passage.candidates:
        yield "literals", name, text
    if name in vocabulary.trigger_lists.values():
        matches = vocabulary.triggers.find(b"~ " * random.randrange(400) + passage.raw)
        if name not in (vocabulary.trigger_lists.get(each.pattern) for each in matches):
            yield "triggers", name, text


def shipped_lists():
    english = yaml.safe_load((RULES / "words" / "en.yaml").read_bytes())
    for path in sorted(RULES.glob("*/*.yaml")):
        content = yaml.safe_load(path.read_bytes())
        lists = content if path.parent.name == "words" else content.get("words", {})
        yield from ((name, parsed(lines, english | lists)) for name, lines in lists.items())


def test_the_filters_pass_every_match_of_a_shipped_list():
    vocabulary, random = catalogue().vocabulary, Random(0)
    wordings = [(name, parts) for name, choice in shipped_lists() for parts in choice.sequences]
    assert len(wordings) > 1000
    assert [each for wording in wordings * 3 for each in missed(vocabulary, *wording, random)] == []


def random_wording(random, depth=0):
    words = ["a", "key", "keys?", "copy+", "transmi*", "back-up", "don't", "#", "_", "...", ".env"]
    words += ["extraordinarily", "ключ*", "私钥", "é", "{transmit}"]

    def piece():
        if depth > 1 or random.random() < 0.7:
            return random.choice(words)
        choices = (random_wording(random, depth + 1) for _ in range(random.randint(1, 3)))
        return f"({'|'.join(choices)}){random.choice(['', '?'])}"

    return " ".join(piece() for _ in range(random.randint(1, 4 - depth)))


@pytest.mark.parametrize("seed", range(3))
def test_the_filters_pass_every_match_of_a_random_wording(seed):
    random, choices = Random(seed), {}
    while len(choices) < 25:
        wording = random_wording(random)
        try:
            choice = parsed(wording)
        except WordingError:
            continue
        if all(map(has_fixed_text, choice.sequences)):
            choices[wording] = choice
    vocabulary = vocabulary_of(choices)
    assert [
        each
        for name, choice in choices.items()
        for parts in choice.sequences * 20
        for each in missed(vocabulary, name, parts, random)
    ] == []
