import csv
import json

from wartui.cli import run
from wartui_engine.war import Setup, lesson

LINE = "lesson --deal fair --ranks 3 --pickup a-first --seed 7 --size 30 --level 50"


def test_every_form_gives_the_lesson_that_python_does(capsys, tmp_path):
    def printed(*options):
        assert run([*LINE.split(), *options]) == 0
        return capsys.readouterr().out

    found = lesson(Setup(deal="fair", ranks=3, pickup="a-first"), 7, size=30, level=0.5)
    report = json.loads(printed("--json"))
    assert report["rows"] == [each._asdict() for each in found]
    assert (report["covering"], report["truth"]["basis"]) == (found.covering, "exact")
    rows = list(csv.DictReader(printed("--csv").splitlines()))
    assert [(float(row["low"]), row["covers"]) for row in rows] == [
        (each.low, str(int(each.covers))) for each in found
    ]
    text = printed("--plot", str(tmp_path / "lesson.svg"))
    assert len(text.splitlines()) < 24
    for words in (text, (tmp_path / "lesson.svg").read_text(encoding="utf-8")):
        assert f"{found.covering} of 100 cover it" in words
