"""A key means one thing throughout."""

import re
from collections import defaultdict
from importlib import import_module
from pathlib import Path

from textual.binding import Binding

from wartui.app import WarApp
from wartui.views import PLACES

MOVING = {"left", "right", "up", "down", "h", "j", "k", "l", "home", "end", "g", "G", "tab"}
MOVING |= {"pageup", "pagedown", "J", "K", "shift+left", "shift+right"}
CHOOSING_OR_LEAVING = {"enter", "escape", "backspace", *"0123456789"}
"""These act on what is chosen, and in a game the digits are cards."""

ONE_MEANING = {
    "space": {"play", "pause", "resume", "go_on", "stop", "again", "start", "review"},
    "p": {"play", "pause"},
    "plus": {"pace", "speed_up", "add"},
    "minus": {"pace", "slow", "remove", "digit"},
    "c": {"switch_chart", "next_chart", "measure"},
    "d": {"deal", "dealing", "small_deck"},
    "i": {"reveal", "conceal", "hint"},
    "n": {"other_game", "new_seed", "redeal"},
    "s": {"stop_at", "choose_count", "type_size"},
    "Q": {"examples", "questions"},
    "z": {"zoom", "why"},
    "E": {"exact", "find", "cancel"},
    "X": {"swap", "switch"},
}
"""The actions that have other names, but mean what docs/keys.md says that their key does."""
ONE_MEANING["equals_sign"] = ONE_MEANING["plus"]


def class_of(place):
    if place.view is None:
        return getattr(import_module(f"wartui.{place.pane}.pane"), f"{place.pane.title()}Pane")
    module = import_module(f"wartui.{place.pane}.views.{place.view}")
    return getattr(module, f"{place.view.title()}View")


def actions_by_key():
    actions = defaultdict(set)
    for owner in (WarApp, *map(class_of, PLACES)):
        for base in (base for base in owner.__mro__ if base.__module__.startswith("wartui")):
            for binding in Binding.make_bindings(vars(base).get("BINDINGS", ())):
                actions[binding.key].add(binding.action.removeprefix("app.").partition("(")[0])
    return actions


def test_no_key_has_two_meanings():
    clashes = {
        key: actions
        for key, actions in actions_by_key().items()
        if key not in MOVING | CHOOSING_OR_LEAVING
        and len(actions) > 1
        and not actions <= ONE_MEANING.get(key, set())
    }
    assert not clashes


def test_the_manual_lists_every_letter_that_is_bound():
    page = (Path(__file__).parents[2] / "docs" / "keys.md").read_text(encoding="utf-8")
    letters = {key for key in actions_by_key() if len(key) == 1 and key.isalpha()}
    assert letters == set(re.findall(r"`([a-zA-Z])`", page))
