"""A set-up written down, as JSON or as command-line arguments, so that it can be had again."""

from collections.abc import Mapping
from typing import Any

from wartui_engine.errors import InputError, quoted
from wartui_engine.platforms import command_line
from wartui_engine.war.cards import Hand
from wartui_engine.war.notation import compact, written
from wartui_engine.war.options import NO_CARDS, Flag
from wartui_engine.war.presets import PRESETS, inherited
from wartui_engine.war.setup import OPTIONS, PLACES, Setup


def setup_to_json(setup: Setup) -> dict[str, object]:
    """Every field under its own name. Hands and piles are text, and a dealt hand is null."""
    values = {option.field: getattr(setup, option.field) for option in OPTIONS.values()}
    return {
        field: written(value) if field in PLACES and value is not None else value
        for field, value in values.items()
    }


def setup_from_json(value: object) -> Setup:
    """The inverse of `setup_to_json`. A key that is missing takes its default."""
    if not isinstance(value, dict):
        raise InputError("a set-up must be a JSON object, with a key for each option.")
    for key in sorted(set(value) - {option.field for option in OPTIONS.values()}, key=str):
        raise InputError(f"the set-up has the key {quoted(str(key))}, which needs a newer wartui.")
    return Setup(**value)


def arguments(setup: Setup, seed: int | None = None) -> list[str]:
    """The shortest arguments that give this set-up and seed. None of them needs quoting."""
    choices = setup.choices()
    defaults = {option.field: setup.default(option.field) for option in OPTIONS.values()}
    ways = [_differences(setup, defaults)]
    for name, preset in PRESETS.items():
        implied = defaults | inherited(preset.choices, choices)
        ways.append(["--preset", name, *_differences(setup, implied)])
    shortest = min(ways, key=lambda way: len(" ".join(way)))
    return shortest if seed is None else [*shortest, "--seed", str(seed)]


def play_command(setup: Setup, seed: int | None = None, game: int = 0) -> str:
    """The command that prints this game."""
    number = ["--game", str(game)] if game else []
    return command_line(["wartui", "play", *arguments(setup, seed), *number])


def _differences(setup: Setup, implied: Mapping[str, Any]) -> list[str]:
    words = []
    for option in OPTIONS.values():
        value = getattr(setup, option.field)
        # An empty hand goes without saying when it comes with a pile.
        has_only_a_pile = value == Hand() and getattr(setup, f"{option.field}_pile", ())
        if has_only_a_pile or value == implied[option.field]:
            continue
        words.append(f"--{option.name}")
        if option.field in PLACES:
            words.append(compact(value if isinstance(value, Hand) else Hand(value)) or NO_CARDS)
        elif not isinstance(option, Flag):
            words.append(option.format(value))
    return words
