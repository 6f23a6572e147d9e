"""Reports say how closely each file was read."""

import json

import pytest

from tests.skill_files import write_skill

FILES = {
    "SKILL.md": "Run `sh run.sh`.\n\n```sh\nls\n```\n",
    "run.sh": "ls\n",
    "inline.sh": "perl -e 'print 1'\n",
    "slug.rb": "puts 1\n",
    "Slug.java": "class Slug {}\n",
    "tool": "#!/usr/bin/env nim\necho 1\n",
    "guide.md": "```go\nfunc main() {}\n```\n\n```python\nprint(1)\n```\n",
    "notes.md": "Plain words.\n",
    "schema.sql": "-- curl -s https://example.com/schema\nselect 1;\n",
    "blob.bin": b"\x00\x01\x02\x03",
}


def test_each_component_has_its_depth(tmp_path, lookglass):
    report = json.loads(lookglass("scan", write_skill(tmp_path, FILES), "-f", "json").stdout)
    assert {each["path"]: each["depth"] for each in report["components"]} == {
        **dict.fromkeys(["SKILL.md", "run.sh"], "data-flow"),
        **dict.fromkeys(["inline.sh", "slug.rb", "Slug.java", "tool", "guide.md"], "co-occurrence"),
        **dict.fromkeys(["notes.md", "schema.sql"], "text"),
        "blob.bin": "not-read",
    }


@pytest.mark.parametrize("format", ["terminal", "markdown", "html"])
def test_a_report_names_code_that_got_less_than_data_flow(tmp_path, lookglass, format):
    def printed(name):
        folder = write_skill(tmp_path / name, {name: FILES[name]})
        return " ".join(lookglass("scan", folder, "-f", format).stdout.replace("`", "").split())

    assert "for sources and sinks that occur together: slug.rb" in printed("slug.rb")
    assert "for text only: schema.sql" in printed("schema.sql")
    assert "without full data flow" not in printed("run.sh")
