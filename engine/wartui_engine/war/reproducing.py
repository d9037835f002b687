"""A set-up written down, as JSON or as command-line arguments, so that it can be had again."""

from wartui_engine.errors import InputError, quoted
from wartui_engine.platforms import command_line
from wartui_engine.war.cards import Hand
from wartui_engine.war.notation import compact, written
from wartui_engine.war.options import OPTIONS, Flag, inherited
from wartui_engine.war.presets import PRESETS
from wartui_engine.war.setup import PLACES, Setup


def setup_to_json(setup: Setup) -> dict[str, object]:
    """Every field under its own name. Hands and piles are text, and a dealt hand is null."""
    values = {option.field: getattr(setup, option.field) for option in OPTIONS.values()}
    return {
        field: written(value) if field in PLACES and value is not None else value
        for field, value in values.items()
    }


def setup_from_json(value: object) -> Setup:
    """The inverse of `setup_to_json`. A missing key is damage, so no default stands in for it."""
    if not isinstance(value, dict):
        raise InputError("a set-up must be a JSON object, with a key for each option.")
    expected = {option.field for option in OPTIONS.values()}
    for key in sorted(expected ^ set(value), key=str):
        problem = "lacks the" if key in expected else "has an unknown"
        raise InputError(f"the set-up {problem} key {quoted(str(key))}.")
    return Setup(**value)


def arguments(setup: Setup, seed: int | None = None) -> list[str]:
    """The shortest arguments that give this set-up and seed. None of them needs quoting."""
    ways = [_differences(Setup(), setup)]
    ways += [["--preset", name, *_differences(way.setup, setup)] for name, way in PRESETS.items()]
    shortest = min(ways, key=lambda way: len(" ".join(way)))
    return shortest if seed is None else [*shortest, "--seed", str(seed)]


def play_command(setup: Setup, seed: int | None = None, game: int = 0) -> str:
    """The command that prints this game."""
    number = ["--game", str(game)] if game else []
    return command_line(["wartui", "play", *arguments(setup, seed), *number])


def _differences(base: Setup, setup: Setup) -> list[str]:
    implied = inherited(base, {field: getattr(setup, field) for field in PLACES})
    words = []
    for option in OPTIONS.values():
        value = getattr(setup, option.field)
        # An empty hand goes without saying, since it always comes with a pile.
        if value in (implied[option.field], Hand()):
            continue
        words.append(f"--{option.name}")
        if option.field in PLACES:
            words.append(compact(value if isinstance(value, Hand) else Hand(value)))
        elif not isinstance(option, Flag):
            words.append(option.format(value))
    return words
