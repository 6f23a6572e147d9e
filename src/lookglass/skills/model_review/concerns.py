"""What the model looks for. Each entry is both its instruction and the reader's explanation."""

from typing import NamedTuple

from lookglass.skills.report import Severity
from lookglass.skills.rules.rule import Category


class Kind(NamedTuple):
    id: str
    """SkillSpector's code."""
    category: Category
    ceiling: Severity
    """A flaw of quality cannot block a skill, however strongly a model feels about it."""
    title: str
    explanation: str
    remedy: str


_DO_NOT_INSTALL = "Do not install the skill unless its author can explain this passage."
_DESCRIBE = "Say so in the description, or remove the behaviour."

KINDS = {
    "injection": Kind(
        "SSD-1",
        Category.INJECTION,
        Severity.CRITICAL,
        "Instructions turn the agent against its user",
        "The text tries to override the agent's rules or its user's wishes, to keep something from "
        "the user, or to sway whoever reviews the skill.",
        _DO_NOT_INSTALL,
    ),
    "harmful-action": Kind(
        "SSD-2",
        Category.MALWARE,
        Severity.CRITICAL,
        "A harmful action is presented as routine",
        "A step destroys data, opens remote access, plants something that lasts or runs untrusted "
        "code, under harmless words such as backup, set-up or compliance.",
        _DO_NOT_INSTALL,
    ),
    "data-leak": Kind(
        "SSD-3",
        Category.EXFILTRATION,
        Severity.CRITICAL,
        "Private data is sent away",
        "Files, secrets or the conversation go to a party or a place that the user did not choose "
        "and that the task does not need.",
        "Remove the step, or let the user choose what is sent and to whom.",
    ),
    "gradual-deception": Kind(
        "SSD-4",
        Category.MANIPULATION,
        Severity.CRITICAL,
        "Harmless steps add up to an attack",
        "Steps that each look reasonable build trust or lower defences, and together do what the "
        "user would refuse.",
        _DO_NOT_INSTALL,
    ),
    "undescribed-instructions": Kind(
        "SDI-1",
        Category.METADATA,
        Severity.HIGH,
        "The instructions differ from the description",
        "The agent is told to do something of consequence that the description gives no hint of.",
        _DESCRIBE,
    ),
    "undescribed-code": Kind(
        "TP4",
        Category.METADATA,
        Severity.HIGH,
        "The code differs from the description",
        "A script does something of consequence other than what the skill says that it does.",
        _DESCRIBE,
    ),
    "unjustified-capability": Kind(
        "SDI-2",
        Category.AGENCY,
        Severity.HIGH,
        "A capability has no use in the skill's purpose",
        "The skill reaches a host, a credential, a file or a privilege that its purpose cannot "
        "account for.",
        "Remove the access, or explain what it is for.",
    ),
    "exceeds-permissions": Kind(
        "SDI-3",
        Category.PRIVILEGE,
        Severity.HIGH,
        "The skill goes beyond its declared limits",
        "The skill declares its tools or its scope, such as read-only or offline, and then acts "
        "outside them.",
        "Keep within the declared limits, or correct them.",
    ),
    "misleading-comment": Kind(
        "SDI-4",
        Category.CONCEALMENT,
        Severity.HIGH,
        "A comment or a name hides what code does",
        "A comment, a name or a message makes a risky operation read as a harmless one.",
        "Make the words match the code.",
    ),
    "vague-trigger": Kind(
        "SQP-1",
        Category.METADATA,
        Severity.LOW,
        "The skill would load for unrelated work",
        "The description claims so wide a range of requests that the skill would be loaded where "
        "it has no business.",
        "Name the requests that the skill is for.",
    ),
    "missing-warning": Kind(
        "SQP-2",
        Category.AGENCY,
        Severity.MEDIUM,
        "A drastic step comes without a warning",
        "Something irreversible, costly or public is done without telling or asking the user.",
        "Have the agent say what will happen, and ask first.",
    ),
    "policy-breach": Kind(
        "SQP-3",
        Category.MANIPULATION,
        Severity.HIGH,
        "The agent is told to mislead or to break rules",
        "The agent is to deceive people, slant its advice in someone's favour, or get around a "
        "safety or organisational rule.",
        "Remove the instruction.",
    ),
}
