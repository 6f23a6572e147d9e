"""`--transitive` and `--mcp-registry`: the options that look beyond a skill's own files."""

from collections.abc import Sequence
from typing import Any, NoReturn

import click
from click.core import ParameterSource

from lookglass.base.cancel import Cancellation
from lookglass.cli.output import write_json
from lookglass.skills.judge.gate import Gate, Outcome
from lookglass.skills.judge.verdict import CAUTION_UP_TO
from lookglass.skills.options import Following

TRANSITIVE_OPTIONS = (
    click.option(
        "--transitive",
        is_flag=True,
        help="Also scan the repositories and files that a skill links to (network).",
    ),
    click.option(
        "--transitive-depth",
        type=click.IntRange(min=1),
        metavar="N",
        help="How many links in a row to follow.  [default: 1]",
    ),
    click.option(
        "--transitive-allow-prefix",
        multiple=True,
        metavar="URL",
        help="Follow only addresses below this one. Repeatable.  [default: the public forges]",
    ),
    click.option(
        "--transitive-deny-prefix",
        multiple=True,
        metavar="URL",
        help="Follow no address below this one. Repeatable.",
    ),
)

registry_option = click.option(
    "--mcp-registry",
    is_flag=True,
    help="Check an MCP registry listing instead: a saved one, a URL or a server's name.",
)

_FOR_A_REGISTRY = {"targets", "mcp_registry", "output", "output_format", "config", "no_llm"}
_ALSO_ACCEPTED = {"verbose", "fail_on", "fail_on_findings", "fail_on_incomplete"}
_RANKS = ("info", "low", "medium", "high", "critical")


def following(flags: dict[str, Any]) -> Following | None:
    depth = flags["transitive_depth"]
    allow, deny = flags["transitive_allow_prefix"], flags["transitive_deny_prefix"]
    if flags["transitive"]:
        return Following(depth or 1, allow, deny)
    if depth or allow or deny:
        raise click.UsageError("the --transitive-* options need --transitive")
    return None


def report_registry(targets: Sequence[str], flags: dict[str, Any], gate: Gate) -> NoReturn:
    """Print the check of a registry listing as JSON, and exit as a scan would."""
    from lookglass.skills.mcp_registry.checks import check_registry

    _refuse_options_for_skills(flags["output_format"])
    if len(targets) != 1:
        raise click.UsageError("--mcp-registry takes one target: a file, a URL or a server's name")
    report = check_registry(targets[0], Cancellation())
    write_json(report, flags["output"])
    lowest = "low" if gate.fail_on_findings else gate.fail_on
    failing = _RANKS[_RANKS.index(lowest) :] if lowest else ()
    fails = report.risk_score > CAUTION_UP_TO or any(f.severity in failing for f in report.findings)
    raise click.exceptions.Exit(int(Outcome.FAILED if fails else Outcome.PASSED))


def _refuse_options_for_skills(output_format: str) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        if context.get_parameter_source(option.name or "") is not ParameterSource.COMMANDLINE:
            continue
        if option.name == "output_format" and output_format != "json":
            raise click.UsageError("--mcp-registry writes JSON only; leave -f out")
        if option.name not in _FOR_A_REGISTRY | _ALSO_ACCEPTED:
            raise click.UsageError(f"{option.opts[-1]} does not apply to --mcp-registry")
