"""`lookglass rules`: lists the rules, or explains one."""

from pathlib import Path

import click

from lookglass.cli.options import output_options
from lookglass.cli.output import pen_for, write_json, write_lines, write_text
from lookglass.render.table import Table, folded
from lookglass.skills.output import rule_pages


@click.command("rules")
@click.argument("name", required=False)
@output_options("terminal", "json", "markdown")
def command(name: str | None, output_format: str, output: Path | None) -> None:
    """List the rules, or explain the one with this NAME or SkillSpector id."""
    rules = rule_pages.find_rules(name)
    if output_format == "json":
        write_json({"rules": [rule_pages.as_record(rule) for rule in rules]}, output)
    elif output_format == "markdown":
        write_text(rule_pages.as_markdown(rules), output)
    elif name:
        write_text("\n\n".join(map(rule_pages.as_text, rules)), output)
    else:
        rows = [
            (rule.name, rule.severity.lower(), rule.title, " ".join(rule.ids))
            for rule in sorted(rules, key=lambda rule: (-rule.severity.rank, rule.name))
        ]
        pen = pen_for(output)
        table = folded(Table(("rule", "severity", "what it finds", "ids"), rows), pen)
        next_step = pen.paragraph("Run `lookglass rules NAME` for a rule's reasons and examples.")
        write_lines([*table, "", *next_step], output)
