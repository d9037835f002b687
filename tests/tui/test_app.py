"""The frame's side of its contract with the panes, which are stand-ins here."""

import re
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

import pytest
from textual import events
from textual.binding import Binding

from tests.tui.driving import app_for, driven, screen_text, settled, settled_screen, until
from wartui.launch import ResumeOffer, WarRequest
from wartui.pane import Pane, View, WarPane
from wartui.simulate import offer
from wartui.views import VIEWS
from wartui.widgets.dialogs import Prompt
from wartui_engine.errors import InputError
from wartui_engine.war.setup import Setup


class Recording:
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.calls = []

    def start(self, request):
        self.calls.append(request)

    def action_note(self, word):
        self.calls.append(word)

    def check_action(self, action, parameters):
        return parameters != ("never",)

    def save(self):
        self.calls.append("save")


class StepPane(Recording, WarPane):
    HELP = "About [stepping]."
    BINDINGS: ClassVar = [
        Binding("escape", "note('left')", show=False),
        Binding("z", "note('never')", "never", tooltip="Does not apply"),
        Binding("right,l", "note('card')", "card", tooltip="Turn a card"),
        *(Binding(key, f"note('{key}')", f"a long description of {key}") for key in "abc"),
        Binding("g", "ask", "Ask for a word", show=False),
        Binding("g", "missing('never')", "Another meaning of g", show=False),
    ]

    def action_ask(self):
        self.app.push_screen(Prompt("Word", str), self.calls.append)

    def context_title(self):
        return "rule · " * 9 + "seed 7"


class Watched(View):
    seen = False

    def entered(self):
        self.seen = True

    def left(self):
        self.seen = False


class Claiming(Watched):
    BINDINGS: ClassVar = [Binding("2", "play(2)", "Play the 2")]

    def action_play(self, card):
        self.card = card


class SimulatePane(Recording, WarPane):
    pass


class SolvePane(Pane):
    def save(self):
        raise InputError("The disk is full.")


@pytest.fixture(autouse=True)
def stand_ins(monkeypatch):
    panes = {"step": StepPane, "simulate": SimulatePane, "solve": SolvePane}
    for name, pane in panes.items():
        monkeypatch.setattr(f"wartui.{name}.pane.{name.title()}Pane", pane)
    for name, place in VIEWS.items():
        monkeypatch.setattr(f"wartui.{place.pane}.views.{name}.{name.title()}View", Watched)
    monkeypatch.setattr("wartui.solve.views.play.PlayView", Claiming)


def footer(pilot):
    return screen_text(pilot.app).splitlines()[-1]


async def test_the_footer_has_the_keys_that_apply_and_fit_and_can_be_clicked():
    async with driven() as pilot:
        assert footer(pilot).startswith(" → card  a a long")
        assert footer(pilot).endswith("? help  q quit")
        assert "of c" not in footer(pilot)
        await pilot.click(offset=(3, 23))
        await until(pilot, lambda: pilot.app.pane.calls[-1] == "card")


async def test_help_and_the_palette_have_every_key():
    async with driven(size=(80, 40)) as pilot:
        await pilot.press("?")
        for text in ("About [stepping].", "→ l", "Does not apply", "description of c", "themes"):
            assert text in screen_text(pilot.app)
        assert "Another meaning" not in screen_text(pilot.app)
        await pilot.press("escape", ":", *"turn a")
        await until(pilot, lambda: "Quit" not in screen_text(pilot.app))
        await until(pilot, "Turn a card")
        await pilot.press("enter")
        await until(pilot, lambda: pilot.app.pane.calls[-1] == "card")


async def test_an_edit_reaches_each_war_pane_when_it_is_next_shown():
    edit = WarRequest(Setup(face_down=3), 9)
    async with driven("--seed 7 --game 1k") as pilot:
        await pilot.press("2", "1")
        step, simulate = pilot.app.panes.values()
        step.post_message(WarPane.Edited(edit))
        await until(pilot, lambda: step.calls == [WarRequest(Setup(), 7, game=1000), edit])
        assert simulate.calls[1:] == []
        await pilot.press("2", "1", "2")
        assert simulate.calls[1:] == [edit]


async def test_a_request_starts_its_pane_and_leaves_the_sender_alone():
    async with driven("--pane simulate --seed 7") as pilot:
        simulate = pilot.app.pane
        request = WarRequest(Setup(deal="fair"), 8, game=5)
        simulate.send_to("step", request)
        await until(pilot, lambda: pilot.app.pane is not simulate)
        assert pilot.app.pane.calls == [request]
        assert (len(simulate.calls), simulate.view.seen, pilot.app.chosen.seed) == (1, False, 7)


async def test_views_switch_by_key_and_mouse_and_are_in_the_copied_command():
    async with driven("--pane simulate --view compare --marker ascii") as pilot:
        pane = pilot.app.pane
        await pilot.press("y")
        assert pilot.app.clipboard == "wartui --pane simulate --view compare --marker ascii"
        await pilot.press("v")
        assert [view.seen for view in pane.views.values()] == [False, True]
        await pilot.click(offset=(10, 1))
        await until(pilot, lambda: pane.view_name == "why")
        await pilot.click(offset=(24, 0))
        await until(pilot, lambda: isinstance(pilot.app.pane, SolvePane))


@pytest.mark.parametrize(
    ("options", "pane", "view"),
    [
        ("--position AAB", "solve", None),
        ("--games 9", "simulate", None),
        ("--view why", "simulate", "why"),
        ("--vary pickup --games 9", "simulate", "compare"),
        ("--vary pickup --view odds", "simulate", "odds"),
        ("--side bob", "solve", "play"),
        ("--seed 7 --round 58 --threads 1", "step", None),
        ("--cards 9 --threads 1", "solve", None),
        ("--pane step --vary pickup", "step", None),
    ],
)
def test_the_options_pick_where_the_app_opens(options, pane, view):
    launch = app_for(options).launch
    assert (launch.pane, launch.view) == (pane, view)


def test_a_view_of_another_pane_is_refused():
    with pytest.raises(InputError, match=r"Simulate has no view 'play'\. Choose from odds, why"):
        app_for("--pane simulate --view play")


async def test_a_saved_run_is_offered_in_war_and_not_in_peer_pressure(monkeypatch):
    monkeypatch.setattr(offer, "resume_offer", lambda: ResumeOffer("48M games", Path("run.json")))
    async with driven("--pane solve") as pilot:
        assert "48M" not in await settled_screen(pilot, "R", "escape")
        assert "R resume 48M games" in await settled_screen(pilot, "1")
        assert "48M" not in await settled_screen(pilot, "R")
        assert pilot.app.pane.calls == [
            replace(pilot.app.launch.war_request, resume=Path("run.json"))
        ]


async def test_escape_dismisses_each_notice_before_it_does_anything_else(monkeypatch):
    monkeypatch.setattr(offer, "resume_offer", lambda: ResumeOffer("48M games", Path("run.json")))
    async with driven() as pilot:
        await until(pilot, "48M")
        await pilot.press("y")
        for notice in ("Copied", "48M", "Two card games"):
            await until(pilot, notice)
            assert notice not in await settled_screen(pilot, "escape")
        assert "left" not in pilot.app.pane.calls
        await pilot.press("escape")
        assert pilot.app.pane.calls[-1] == "left"


async def test_the_opening_screen_names_both_games_and_leads_to_playing_one():
    async with driven() as pilot:
        screen = await settled_screen(pilot, "right")
        assert "War is all luck" in screen
        assert re.search("Peer Pressure .* P +play", screen)
        assert pilot.app.pane.calls[-1] == "card"
        assert "Two card games" not in await settled_screen(pilot, "P")
        assert (pilot.app.pane.view_name, pilot.app.pane.view.seen) == ("play", True)


async def test_a_view_may_claim_a_digit():
    async with driven("--view play", size=(80, 40)) as pilot:
        await pilot.press("2")
        assert pilot.app.pane.view.card == 2
        assert "Simulate many" not in await settled_screen(pilot, "?")


async def test_every_pane_saves_once_even_if_another_cannot():
    async with driven("--pane solve") as pilot:
        await pilot.press("2", "?", "ctrl+c")
    assert pilot.app.panes["simulate"].calls.count("save") == 1
    assert list(map(str, pilot.app.save_errors)) == ["The disk is full."]


async def test_the_theme_is_remembered_where_it_can_be(tmp_path, monkeypatch):
    async with driven() as pilot:
        await pilot.press("T")
    assert app_for().theme == "light"
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "file"))
    async with driven() as pilot:
        await pilot.press("T")
        await until(pilot, "lasts until you quit")
        assert pilot.app.theme == "light"


async def test_the_screen_names_its_size():
    async with driven(size=(200, 24)) as pilot:
        assert pilot.app.screen.classes >= {"-wide", "-huge", "-short"}
        await pilot.resize_terminal(59, 24)
        await settled(pilot)
        assert "too small" in screen_text(pilot.app)


async def test_a_long_title_keeps_its_seed():
    async with driven() as pilot:
        assert screen_text(pilot.app).splitlines()[0].endswith("… · seed 7")


async def test_keys_that_arrive_together_act_in_order():
    async with driven() as pilot:
        calls = pilot.app.pane.calls
        for key in ("g", "q", "x", "backspace", "2", "enter", "l", "g", "a", "enter", "b"):
            pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await until(pilot, lambda: "b" in calls)
        assert calls[1:] == ["q2", "card", "a", "b"]
