import pytest

from lookglass.code.facts import Language
from lookglass.code.interpreters import language_of_interpreter


@pytest.mark.parametrize(
    ("program", "language"),
    [
        ("ruby", Language.RUBY),
        ("/usr/bin/perl5.36", Language.PERL),
        ("lua-5.4", Language.LUA),
        ("python3.12", Language.PYTHON),
        ("pythonw", Language.PYTHON),
        (r"C:\Windows\System32\CScript.EXE", Language.VBSCRIPT),
        ("Rscript", Language.GENERIC),
        ("cat", None),
        ("sha256", None),
        ("", None),
    ],
)
def test_an_interpreter_is_known_however_it_is_spelled(program, language):
    assert language_of_interpreter(program) is language
