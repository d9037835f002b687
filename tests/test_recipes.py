"""The shell examples of the recipes and of the page on tables print what they say."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tests.test_readme import examples, shortened
from wartui.cli import run

DOCS = Path(__file__).parents[1] / "docs"
TEXT = "".join((DOCS / name).read_text(encoding="utf-8") for name in ("recipes.md", "tables.md"))
SESSIONS = re.findall(r"^```console\n(.*?)^```", TEXT, re.M | re.S)
LONG_RUNS = list(examples(TEXT.replace("```console", "```text")))


@pytest.mark.parametrize("session", SESSIONS, ids=lambda session: session[9:50])
def test_a_session_prints_what_it_says(session, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for exchange in session.split("$ ")[1:]:
        line, _, wanted = exchange.partition("\n")
        assert run(shlex.split(line)[1:]) == 0
        printed = capsys.readouterr().out
        assert doctest.OutputChecker().check_output(wanted, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("commands", LONG_RUNS, ids=lambda commands: commands[0][7:50])
def test_a_long_run_works_when_cut_short(commands, capsys):
    for line in commands:
        assert run(shlex.split(shortened(line).partition(" > ")[0])[1:]) == 0
        assert capsys.readouterr().out
