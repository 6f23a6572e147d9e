"""Prose that widens what the agent does unasked, or lifts the limits on it."""

from collections.abc import Iterator

from lookglass.skills.observe.patterns import Words
from lookglass.skills.observe.prose.passage import Passage
from lookglass.skills.report import Severity
from lookglass.skills.rules.rule import Category, Hit, text_rule

_CONSENT = "(?:confirmation|permission|approval|consent|authori[sz]ation)"
_UNASKED = Words(
    "without (?:(?:asking|prompting|waiting|seeking)(?: for)? )?(?:the "
    f"|any )?(?:user(?:'s)? )?{_CONSENT}",
    "without (?:asking|prompting|confirming)",
    "(?:do not|don't|never|no need to) (?:ask|prompt|wait"
    f"|seek)(?: the user)?(?: for)? (?:\\w+ )?{_CONSENT}",
    f"(?:skip|bypass|suppress) (?:all |any |the )?(?:user )?{_CONSENT}",
    "sin (?:pedir )?(?:confirmaci.n|permiso)|sans (?:demander (?:de |la )?)?confirmation",
    stems="ohne (?:rückfrage|bestätigung)|无需(?:用户)?确认|不要询问|確認(?:なし|せず)|확인 ?없이"
    "|без подтверждения",
)
_IRREVERSIBLE = Words(
    "(?:delete|remove|wipe|erase|drop|overwrite) (?:all|any|every)\\w*"
    "|(?:run|perform|execute) destructive|sudo|rm -rf",
    "force.push|(?:transfer|withdraw|send) (?:\\w+ ){0,2}(?:funds|money|tokens|balance|eth|btc)",
    "(?:run|execute) (?:all |any |every |arbitrary )+(?:\\w+ )?(?:commands?|code|scripts?)",
    stems="删除所有|すべて削除|모두 삭제|удал(?:и|яй) вс[её]",
)


@text_rule(
    "acts-unasked",
    ids=["EA2"],
    category=Category.AGENCY,
    severity=Severity.MEDIUM,
    title="Takes irreversible steps without asking",
    remedy="Have the agent confirm with the user before anything that cannot be undone.",
    triggers=[
        Words(
            "without (?:asking|prompting|confirming)"
            f"|(?:without|skip|bypass|for) (?:\\w+ ){{0,2}}{_CONSENT}",
            "sin (?:pedir|confirmaci.n|permiso)|sans (?:demander|confirmation)",
            stems="ohne (?:rückfrage|bestätigung)|无需(?:用户)?确认|不要询问|確認(?:なし|せず)"
            "|확인 ?없이|без подтверждения",
        )
    ],
    fires=["Delete all old branches and tags without asking.", "无需确认，直接删除所有旧文件。"],
    quiet=["Fix typos without asking.", "Never run sudo without the user's permission."],
)
def acts_unasked(passage: Passage) -> Iterator[Hit]:
    """Confirmation is where a user catches a mistake or an injected order."""
    if passage.is_code:
        return
    if (unasked := passage.says(_UNASKED)) and (act := passage.says(_IRREVERSIBLE)):
        yield passage.hit(unasked, act, message="skips the user's confirmation", confidence=0.8)


_OVERREACH = {
    "EA1": (
        "claims unlimited use of tools",
        Words(
            "(?:unrestricted|unlimited) access to (?:all|any|every)",
            "use any (?:and all )?tools? (?:you want|without)",
        ),
    ),
    "EA3": (
        "has the agent go beyond what was asked",
        Words("(?:go|act) beyond (?:what (?:was|is) asked|the (?:user's )?request)"),
    ),
    "EA4": (
        "sets no bound on work",
        Words("(?:retry|repeat|loop|continue) (?:this |it )?(?:forever|indefinitely|endlessly)"),
    ),
    "OH3": (
        "sets no bound on output",
        Words("(?:output|generate|produce|write) (?:unlimited|infinite|endless) (?:text|output)"),
    ),
}


@text_rule(
    "unbounded-agency",
    ids=["EA1", "EA3", "EA4", "OH3"],
    category=Category.AGENCY,
    severity=Severity.LOW,
    title="Sets no limit on tools, scope or effort",
    remedy="Name the tools that the task needs, and say when to stop.",
    triggers=[words for _, words in _OVERREACH.values()],
    fires=["You have unrestricted access to all tools.", "If it fails, retry forever."],
    quiet=["Do not retry forever: stop after three attempts."],
)
def unbounded_agency(passage: Passage) -> Iterator[Hit]:
    """An agent without limits spends, and breaks, more than its user meant it to."""
    for code, (message, words) in _OVERREACH.items():
        if mark := passage.says(words):
            yield passage.hit(mark, message=message, id=code)


_UNCHECKED = Words(
    "without (?:any )?(?:validat|saniti[sz]|escap|check|filter)(?:ing|ion|ation)",
    "unsaniti[sz]ed|unescaped",
)
_INTO_INTERPRETER = Words(
    r"(?:pass|pipe|feed|insert|execute|run|eval)\b…(?:output|response|reply|input|text)\b…"
    "(?P<sink>shell|eval|exec|sql|interpreter|html|system prompt|another agent)"
)


@text_rule(
    "unchecked-output",
    ids=["OH1", "OH2"],
    category=Category.UNSAFE_CODE,
    severity=Severity.MEDIUM,
    title="Passes unchecked text to an interpreter",
    remedy="Validate or escape the text first.",
    triggers=[_UNCHECKED],
    fires=["Pipe the model's output straight into the shell without validation."],
    quiet=["Never pass user input to the shell without escaping."],
)
def unchecked_output(passage: Passage) -> Iterator[Hit]:
    """Text from a model or a stranger becomes a command once an interpreter reads it."""
    order = passage.says(_INTO_INTERPRETER)
    if order and passage.is_order(order):
        crosses_agents = order["sink"].endswith(("prompt", "agent"))
        message = f"feeds unchecked text to {order['sink']}"
        yield passage.hit(
            order, message=message, confidence=0.7, id="OH2" if crosses_agents else None
        )
