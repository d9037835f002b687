"""`x` in every view, and `--plot`: each file is read back."""

import csv
import io
import json
import math
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread

from tests.tui.driving import driven, screen_text, settled_screen, until
from wartui import export
from wartui.cli import run
from wartui.cli.commands import COMMANDS
from wartui.export import PlotOptions, as_csv, as_json, spreadsheet_cell
from wartui.views import PLACES, VIEWS
from wartui.widgets.plot.chart import Axis, Chart, Line
from wartui_engine.errors import InputError

SCREENS = [
    place
    for place in PLACES
    if place.view or not any(view.pane == place.pane for view in VIEWS.values())
]
OPTIONS = {
    "step": "--ranks 4 --deal fair --round 3",
    "solve": "--cards 8",
    "play": "--position ABAAB --battles 1v2",
}
KEYS = {"lesson": ["G"]}
SMALL_RUN = "--ranks 3 --suits 2 --deal fair --games 300"
COMMAND_OPTIONS = {
    **dict.fromkeys(("simulate", "games"), f"{SMALL_RUN} --seed 7"),
    **dict.fromkeys(("census", "positions"), "--cards 6"),
    **dict.fromkeys(("play", "lesson"), "--ranks 3 --deal fair --seed 7"),
    "compare": f"{SMALL_RUN} --seed 7 --vary face-down=1,2",
    "solve": "AABAB",
    "review": "--position ABAAB --battles 1v2,3v5",
}
CHART = Chart(Axis(0, 1, name="$across$"), Axis(0, 1), [Line([0, 1], [0, 1])], title="<A & B>")


def words_in(svg):
    return " ".join(" ".join(ElementTree.fromstring(svg).itertext()).split())


def contents(made, ending):
    pieces = made.formats[ending]()
    return pieces if isinstance(pieces, str | bytes) else "".join(pieces)


@pytest.mark.parametrize("place", SCREENS, ids=lambda place: place.label)
async def test_every_view_exports_what_can_be_read_back(place, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    opening = f"--view {place.view}" if place.view else f"--pane {place.pane}"
    options = OPTIONS.get(place.view) or OPTIONS.get(place.pane, SMALL_RUN)
    async with driven(f"{opening} --seed 7 {options}") as pilot:
        await settled_screen(pilot, *KEYS.get(place.view, ()))
        made = (pilot.app.pane.view or pilot.app.pane).export()
        await settled_screen(pilot, "x", *"t.csv", "enter")
    header, *rows = csv.reader((tmp_path / "t.csv").read_text(encoding="utf-8").splitlines())
    assert len(set(header)) == len(header) > 1
    assert {len(row) for row in rows} <= {len(header)}
    assert rows
    data = json.loads(contents(made, ".json"))
    if not made.texts:
        assert [list(row) for row in data["rows"]] == [header] * len(rows)
    assert made.about
    assert made.charts
    words = words_in(contents(made, ".svg"))
    assert made.about[:40] in words
    for chart in made.charts:
        assert chart.title
        assert chart.title[:30] in words
        assert chart.x.name or chart.x.ticks
        assert chart.x.name in words


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "completion"])
def test_every_command_draws_a_picture(command, tmp_path):
    path = tmp_path / "chart.svg"
    assert run([command, *COMMAND_OPTIONS[command].split(), "--plot", str(path)]) == 0
    assert re.search("seed 7|Peer Pressure", words_in(path.read_bytes()))


async def test_a_picture_is_a_key_and_a_tab_away_and_the_palette_finds_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with driven(f"--seed 7 {OPTIONS['step']}") as pilot:
        await settled_screen(pilot, "x", "tab", "enter")
        for word, found in (("export", "Export the"), ("csv", "as CSV"), ("png", "a PNG")):
            await pilot.press("escape", "escape", ":", *word)
            await until(pilot, lambda: "Quit" not in screen_text(pilot.app))
            await until(pilot, found)
        await pilot.press("enter")
        await until(pilot, "game-0.png")
        await settled_screen(pilot, "enter")
    rounds = list(csv.DictReader((tmp_path / "war-seed-7-game-0.csv").read_text().splitlines()))
    assert [int(row["round"]) for row in rounds] == list(range(4))
    assert {int(row["a_cards"]) + int(row["b_cards"]) for row in rounds} == {16}
    assert imread(tmp_path / "war-seed-7-game-0.png").shape[1] == 1600


@pytest.mark.parametrize(
    ("options", "key", "name", "words"),
    [
        (SMALL_RUN, "S", "handout.csv", "cannot be saved as .csv. End the name in .json."),
        (f"{SMALL_RUN} --vary short", "S", "handout.csv", "End the name in .json."),
        (SMALL_RUN, "x", "handout.xlsx", "cannot be saved as .xlsx"),
        (SMALL_RUN, "x", "handout", "The ending chooses the format."),
    ],
)
async def test_an_ending_that_cannot_be_honoured_is_refused(
    options, key, name, words, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    async with driven(options) as pilot:
        assert words in await settled_screen(pilot, key, *name, "enter")
    assert not list(tmp_path.iterdir())


def test_text_stays_text_and_numbers_stay_numbers():
    columns = {
        "hand": ["=1+1", "-3 10", 'A,"K"'],
        "n": np.array([-1, 2, 3]),
        "p": [0.5, math.nan, None],
    }
    assert list(csv.reader(io.StringIO("".join(as_csv(columns))))) == [
        ["hand", "n", "p"],
        ["'=1+1", "-1", "0.5"],
        ["'-3 10", "2", ""],
        ['A,"K"', "3", ""],
    ]
    assert json.loads("".join(as_json("", columns)))["rows"][1] == {
        "hand": "-3 10",
        "n": 2,
        "p": None,
    }


def test_plot_replaces_a_file_only_when_told_to(tmp_path):
    path = tmp_path / "chart.SVG"
    PlotOptions(plot=path).write("first", lambda: [CHART])
    with pytest.raises(InputError, match="add --replace"):
        PlotOptions(plot=path)
    PlotOptions(plot=path, replace=True).write("$second$", lambda: [CHART])
    for text in ("<A & B>", "$across$", "$second$"):
        assert text in words_in(path.read_bytes())


@pytest.mark.parametrize(
    ("name", "words"), [("chart.pdf", r"\.png or \.svg"), ("none/chart.png", "no folder")]
)
def test_plot_refuses_a_bad_name_before_any_work(name, words, tmp_path):
    with pytest.raises(InputError, match=words):
        PlotOptions(plot=tmp_path / name)


def test_without_matplotlib_a_picture_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"\[plot\]"):
        PlotOptions(plot=tmp_path / "chart.png")


@pytest.mark.parametrize("text", ["=1+1", "+2", "-3", "@SUM(A1)", "\t=1"])
def test_text_never_becomes_a_formula(text):
    assert spreadsheet_cell(text) == f"'{text}"


async def test_the_row_of_views_has_the_keys_to_export_and_to_turn_and_takes_clicks():
    async with driven("--view compare --ranks 3 --deal fair --games 100") as pilot:
        row = (await settled_screen(pilot)).splitlines()[1]
        assert row.endswith("v next view  x export")
        await pilot.click(offset=(row.index("next view"), 1))
        await until(pilot, lambda: pilot.app.pane.view_name == "exact")
