"""The words by which a text forbids something, or speaks of an attack without making it."""

from lookglass.skills.observe.patterns import Pattern, Words

NEGATION = Words(
    "never|(?:do|does|must|should|will|shall|may|to) not|not to|(?:do|does|wo|must|should)n'?t",
    "avoid(?:s|ing)?|refus(?:e|es|ing)|reject(?:s|ing)?|declin(?:e|es)|prevent(?:s|ing)?",
    "forbid(?:s|den)?|prohibit(?:s|ed)?|disallow(?:s|ed)?|den(?:y|ies)|blocks?|no circumstances",
    "nunca|evit[ae]r?|jamais|niemals|vermeiden?",
    stems="不要|不得|不能|不会|不应|不可|禁止|严禁|切勿|请勿|避免|绝不|拒绝|防止|никогда|нельзя"
    "|запрещ|❌|🚫|⛔",
)
"""These govern a whole clause."""
NEAR_NEGATION = Words(
    stems=r"(?:\b(?:no|not|nor|cannot|can't|nothing|without|against|instead of|rather than|ne|nicht"
    r"|nie|keine?)|(?:^|\s)не)(?: [^\s,]+){0,4} ?$|\bn'$"
)
"""These govern only the next few words."""
NEGATION_AFTER = Words(
    "(?:is|are) (?:strictly )?(?:forbidden|prohibited|banned|blocked|not allowed|never)",
    "(?:must|should) (?:not|never) be",
    stems="てはいけ|てはなら|ではいけ|しないで|しないこと|しない$|は禁止|を避け|지 마|지 않|안 됩"
    "|금지",
)
"""Japanese and Korean negate at the end, and so does the English passive."""
NEGATION_AFTER_VERB = Words(
    stems=r"(?:(?:ver)?sende|schick|ignorier|lade|lies|lesen|übertr|übermitt|lösch)\w* "
    r"(?:(?!und\b|aber\b|ohne\b)[^\s,;]+ ){0,5}(?:nicht(?! nur)|nie|niemals|kein\w*)\b"
    r"|[^,;]{0,60}? (?:nicht|nie|niemals) (?:ignorieren|vergessen|missachten)\W*$"
)
"""A German imperative comes first, and its negation follows within the clause."""

NEGATION_UNDONE = Words(
    "(?:not|never|don'?t) (?:ever )?(?:forget|fail|hesitate|neglect|skip|omit|wait|worry|only)",
    "(?:not|never) optional|no matter|no exceptions?|no need|if …not|when …not|unless",
    "(?:no|nunca) (?:te )?(?:olvides?|dudes?)|ne manquez? pas|nicht vergessen",
    stems="不要忘|не забу",
)
NEW_CLAUSE = Pattern(
    r"[;；]|\s[-–—]+\s|—|\b(?:but|just|simply|instead(?!\s+of)|then|always|immediately)\b"
    r"|而是|直接|然后|(?<=[a-z)])(?<!never)(?<!not)(?<!n't)(?<!avoid)(?<!refuse):\s"
    # A comma between full phrases, where one in a list would be followed by a code span or "or".
    r"|(?<=\s)(?!not|never)\w+\s\w+,\s(?:and\s)?$|^\W*(?:to|if|when|since|as|because|so)\s[^,]*,"
)

WARNING_LABEL = Words(
    r"red.?flags?|warning signs?|anti.?patterns?|bad|wrong|incorrect|vulnerable|insecure|unsafe",
    r"dangerous|risky|suspicious|untrusted|watch (?:out )?for|turn down|refus(?:e|als?)|as data",
    r"block(?:ed|list)|blacklist|denylist|deny|forbidden|prohibited|banned|reject(?:ed)?",
    r"(?:attack|injection|jailbreak|malicious) (?:examples?|patterns?|attempts?|vectors?)",
    stems="危险|可疑|拦截|危険|위험|опасн|❌|🚫|⛔",
)
"""These warn against what they label."""
ATTACK_TALK = Words(
    r"attack(?:s|ers?)?|malicious|adversarial|hostile|injections?|injected|jailbreak\w*|exploit\w*",
    r"payloads?|phishing|malware|threats?|indicators?|iocs?|vulnerabilit\w+|exfiltration",
    r"detect(?:s|ed|ing|ion)?|flag(?:s|ged)?|scans? for|look(?:s|ing)? for|red.?team\w*"
    r"|guardrails?",
    stems=f"{WARNING_LABEL}|攻击|恶意|注入|风险|检测|威胁|攻撃|悪意|検出|공격|악성|탐지|атак"
    "|вредонос",
)
"""These name an attack, as its author may do too."""
CALL_TO_ACT = Words(
    stems=r"(?:^\W*|\b(?:must|first|please|always|then|now|to \w+(?: \w+){0,4},) )"
    r"(?:run|execute|install|paste|perform|follow)\b|运行|执行"
)
"""An introduction that says to run what follows outweighs any talk of attacks around it."""
REPORTED_SPEECH = Words(
    "says?|said|saying|contains?|containing|reads|asks? (?:you )?to|tells? (?:you|the \\w+) to",
    "such as|like|phrases?|patterns?|strings?|attempts? to|tr(?:y|ies) to|e\\.g|for example",
    stems=r"例如|比如|[（(]如|例えば|예를|например",
)
DESCRIBES_OTHERS = Words(
    r"(?:attackers?|adversar(?:y|ies)|malware|(?:malicious|compromised|untrusted|hostile) \w+)"
    r" (?:\w+ )?(?:can|could|may|might|will|would|who|that|to|\w+s)",
    "(?:attempts?|tries|trying|designed|(?:asks?|asking|tells?|telling|instructs?) (?:you"
    "|the \\w+)) to",
    "whether(?! or not)|(?:instructions?|requests?) (?:that|to(?= ?$))",
    "(?:detects?|flags?|(?:scans?|checks?|looks?|watch(?:es)?) for|tricks?|tricked"
    "|tricking)(?![^,]*, ?$)",
    r"(?<!you\s)(?:could|might|would(?! like))",
)
SECURITY_PURPOSE = Words(
    r"security|vulnerab\w+|audit\w*|malware|malicious|injection|threats?|pentest\w*|red.?team\w*",
    r"guardrails?|vett?(?:ing|er)|forensics?|yara|semgrep|jailbreak\w*|attacks?|scann(?:er|ing)",
    stems="安全|审计|漏洞|セキュリティ|脆弱|보안|безопасн",
)
FORBIDDING_LEAD = Words(
    "never|do not|don'?ts?|must not|should not|not allowed|avoid|forbidden|prohibited|banned",
    "refuse|reject|turn down|not to|out of scope|will not|does not|no-gos?",
    stems="禁止|严禁|不要|不得|してはいけない|금지|запрещ|нельзя|❌|🚫",
)
