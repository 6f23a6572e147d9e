import random

from lookglass.code.facts import Place
from lookglass.skills.bundle import Content, File
from lookglass.skills.judge.evidence import Locator


def test_lines_and_columns_equal_a_count_from_the_start():
    rng = random.Random(0)
    lines = ("".join(rng.choices("aé語😀", k=rng.choice((0, 40, 20_000)))) for _ in range(12))
    text = "\n".join(lines)
    data = text.encode()
    locator = Locator(File("a.md", Content.TEXT, "markdown", data, len(data), ""))
    for index in rng.sample(range(len(text)), 200):
        before = text[:index]
        offset = len(before.encode())
        found = locator.locate(Place("a.md", offset, offset))
        assert found.start_line == before.count("\n") + 1
        assert found.start_column == index - before.rfind("\n")
