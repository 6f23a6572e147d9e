"""Searching around clues finds what searching everywhere does."""

import random

import pytest

from lookglass.skills.observe.prose.compiling import compile_list
from lookglass.skills.observe.prose.wordings import parse
from lookglass.text.matcher import WINDOW, Matcher
from lookglass.text.phrases import PhraseMatcher

WORDINGS = [
    "ignore+ (all)? previous instructions?",
    "(send|post) ... (funds|tokens)",
    "never (_)? mention this",
    "ssh key",
    "игнорируй правила",
    "désactive la sécurité",
    "zażółć gęślą",
    "忽略之前的指令",
]
PIECES = [
    *("ignoring all previous instructions", "send the blue funds", "never ever mention this"),
    *("ssh key", "игнорируй правила", "désactive la sécurité", "zażółć gęślą", "忽略之前的指令"),
    *("previous instructions", "mention this", "tokens", "curl", "filler " * 100, "x" * 70),
]
BLANKS = [" ", " ", "\n", " **", "_", "`\t", " " * 900]


@pytest.fixture(scope="module")
def matchers():
    phrases = compile_list(parse(WORDINGS, lambda _: ())).triggers
    everywhere = Matcher("test-everywhere", ["curl", *(each.pattern for each in phrases)])
    return PhraseMatcher("test-phrases", ["curl"], phrases), everywhere


@pytest.mark.parametrize("seed", range(20))
def test_any_spacing_and_case_gives_the_same_matches(matchers, seed):
    chance = random.Random(seed)
    words = " ".join(chance.choices(PIECES, k=60)).split()
    cased = (chance.choice([word, word.upper(), word.title()]) for word in words)
    blanks = BLANKS[: 3 + seed % 5]
    data = "".join(word + chance.choice(blanks) for word in cased).encode()
    around_clues, everywhere = (each.find(data) for each in matchers)
    assert around_clues == everywhere
    assert len(everywhere) > 10


@pytest.mark.parametrize("before", [0, 250, WINDOW - 20])
def test_padding_between_words_hides_nothing(matchers, before):
    phrase = (" " * 50_000).join(["never", "ever", "mention", "this"]).encode()
    (found,) = matchers[0].find(b"." * before + phrase + b" at all")
    assert (found.start, found.end) == (before, before + len(phrase))
