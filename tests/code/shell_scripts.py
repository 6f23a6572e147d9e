"""Generates valid bash in which it is known which words are commands and which are only text."""

import random
import re

WORDS = r"""
plain
a#b
'it''s "so" #'
"it's \"so\" #"
$'it\'s \\'
$"local"
\'
\"
\#
\;
\ #
${v:-'}'}
${v:-"}"}
${v:-{}
${v:-\}}
${v:-a #b}
"${1:?usage: $0 \"<a>\" \"<b>\"}"
"${v//\"/\'}"
"${v:-"it's"}"
${v##*(}
${#v[@]}
${!v@}
${v: -1}
$#
$$
$
$((1<<2))
$(( (1 << 2) > 16#f ))
$[1<<2]
@(a|b #c)
!(*.txt)
{1..3}
{a,b}
é{1..😀}
fi
esac
}
]]
""".strip().split("\n")
RUNNING_WORDS = [
    "$(LIST\n)",
    '"a $(LIST\n) b"',
    "`RUN`",
    "`: \\`RUN\\``",
    "<(LIST\n)",
    ">(LIST\n)",
    "${v:-$(RUN)}",
    "${v:?$(RUN)}",
    "${v/$(RUN)/x}",
    "${v[$(RUN)]}",
    "${v:-<(RUN)}",
    "\"${v:-'$(RUN)'}\"",
    "$(( $(RUN) + 1 ))",
    "$((RUN) )",
    "$(case a in a) RUN;; esac)",
    "$(RUN # )\n)",
    "@(a|$(RUN))",
    "$\\\n(RUN)",
    "'\nTEXT\n'",
    '"\nTEXT\n"',
]
COMMANDS = [
    "RUN WORD WORD",
    "v=WORD RUN",
    ">/dev/null 2>&1 RUN WORD",
    "RUN {fd}<>f 3>&- &>>f >|f <<<WORD",
    "RUN \\\n WORD",
    "v=(WORD # it's )\n [1<<2]=b WORD)",
    "v[1 << 2]=WORD",
    "declare -A v=([a b]=WORD)",
    "{ LIST\n}",
    "( LIST\n)",
    "((RUN) )",
    "(( v = 1 << 2, v #= $(RUN) ))",
    "if LIST\nthen LIST\nelif RUN; then RUN; else LIST\nfi",
    "i\\\nf RUN; th\\\nen RUN; fi",
    "if (RUN) then { RUN; } fi",
    "while RUN; do LIST\ndone <f",
    "until RUN\ndo RUN\ndone",
    "for v in WORD WORD; do LIST\ndone",
    "for v do RUN; done",
    "for ((i = 0; i << 1; i++)) { RUN; }",
    "select v in a; do RUN; done",
    "case WORD in (esac|WORD) LIST\n;& a) ;;& # it's\n*) RUN\nesac",
    "case a in esac",
    "[[ WORD =~ ^(a #|b)+\\'$ && ! ( -n $(RUN) || a < b ) ]]",
    "[ WORD = WORD ]",
    "NAME() { LIST\n}",
    "function NAME { RUN; }",
    "function NAME()\n( RUN )",
    "NAME() if RUN; then :; fi",
    "coproc RUN WORD",
    "coproc named { RUN; }",
]
STATEMENTS = [
    "COMMAND",
    "COMMAND",
    "COMMAND | COMMAND",
    "COMMAND |& # it's\n COMMAND",
    "! COMMAND &\\\n& COMMAND ||\n COMMAND",
    "COMMAND & COMMAND; COMMAND",
    ":; time -p COMMAND",
    "RUN # it's \\",
    "cat <<EOF; RUN\nTEXT it's $(RUN)\n EOF\nEOF \nEOF",
    "cat <<'E F' | RUN && RUN\n$(TEXT) \\\nE F",
    'cat <<-"E"\\F\n\t`TEXT`\n\tEF',
    "cat <<A <<B; RUN <<C\nB\nTEXT\nA\n\"\nB\n'\nC",
    "cat <<EOF\nTEXT \\\nEOF\n'\nEO\\\nF",
    "cat <<''\nTEXT '\n",
    "cat <<$v\nTEXT '\n$v",
    "cat <<$'E\\x46'\nTEXT '\nEF",
    "cat <\\\n<EOF\nTEXT '\nEOF",
    "cat <<EOF 'a\nEOF\n' $(\nRUN\n)\nTEXT\nEOF",
    "cat <<EOF |\nTEXT\nEOF\nRUN",
    "if cat <<EOF; then\nTEXT fi\nEOF\nRUN; fi",
    "v=$(cat <<EOF\n) TEXT '\nEOF\n)",
]
SLOT = re.compile("LIST|COMMAND|WORD|RUN|TEXT|NAME")


class Script:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0
        self.commands = set()
        self.text = self.fill("LIST\nLIST\nRUN\n", 0)

    def fill(self, template, depth):
        return SLOT.sub(lambda slot: self.choose(slot[0], depth), template)

    def choose(self, slot, depth):
        self.count += 1
        deep = self.random.random() < depth / 6
        if slot == "RUN" or (deep and slot in ("LIST", "COMMAND")):
            self.commands.add(name := f"run{self.count}")
            return name
        if slot in ("TEXT", "NAME"):
            return f"{slot.lower()}{self.count}"
        if slot == "WORD" and (deep or self.random.random() < 0.6):
            return self.random.choice(WORDS)
        choices = {"LIST": STATEMENTS, "COMMAND": COMMANDS, "WORD": RUNNING_WORDS}[slot]
        return self.fill(self.random.choice(choices), depth + 1)
