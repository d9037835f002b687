"""Well-known ways to play, and a set-up changed by options as people type them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from wartui_engine.errors import InputError
from wartui_engine.war.cards import Hand
from wartui_engine.war.checks import deal_with_typed_hands
from wartui_engine.war.notation import words_of
from wartui_engine.war.options import Choice, Option, Topic, not_a_choice, option_name
from wartui_engine.war.setup import DECK_FIELDS, OPTIONS, PLACES, Setup


@dataclass(frozen=True)
class Preset:
    """A named set-up, which other options then adjust."""

    name: str
    explanation: str
    choices: Mapping[str, Any]

    @cached_property
    def setup(self) -> Setup:
        return Setup(**self.choices)

    @property
    def changes_the_rules(self) -> bool:
        """Whether it differs from the default in more than the cards."""
        return any(OPTIONS[option_name(field)].topic is Topic.RULES for field in self.choices)


_PUZZLE, _FAIR = {"deal": "four-aces"}, {"deal": "fair"}
PRESETS = {
    preset.name: preset
    for preset in (
        Preset("four-aces", "The puzzle: A holds the four aces, and B the other 48.", _PUZZLE),
        Preset("classic", "The classic fair deal of 26 cards each.", _FAIR),
        Preset(
            "family",
            "Three down, or fewer when short, and won cards are reshuffled.",
            _FAIR | {"face_down": 3, "short": "fewer-down", "won_cards": "reshuffle"},
        ),
        Preset(
            "american",
            "A fair deal, with three cards face down in a war.",
            _FAIR | {"face_down": 3},
        ),
        Preset(
            "french", "Bataille: a fair deal of 32 cards, from seven to ace.", _FAIR | {"ranks": 8}
        ),
        Preset(
            "codingame",
            "Three down, A's cards taken up first, and a draw when short.",
            _FAIR | {"face_down": 3, "short": "draw", "pickup": "a-first"},
        ),
    )
}

PRESET = Choice(
    Topic.DEAL,
    "A well-known game to start from. Other options override it.",
    {name: preset.explanation for name, preset in PRESETS.items()},
    default="four-aces",
    common=True,
    name="preset",
)


def option_named(name: str) -> Option:
    """The option written as `face-down`, `face_down` or `--face-down`, the preset included."""
    known = {PRESET.name: PRESET} | OPTIONS
    option = known.get(option_name(name.strip().lower()).removeprefix("--"))
    if option is None:
        raise not_a_choice("a set-up option", name, list(known))
    return option


def with_options(setup: Setup, texts: Mapping[str, str]) -> Setup:
    """`setup`, or the preset named in `texts`, changed by the other options there, all at once."""
    changes: dict[str, Any] = {}
    for name, text in texts.items():
        option = option_named(name)
        if option.field in changes:
            raise InputError(f"{option.name} is given twice: keep one.")
        changes[option.field] = option.parse(text)
    choices = setup.choices()
    if PRESET.field in changes:
        # A preset has no hands and no number of players of its own, so those stay.
        kept = {name: choices[name] for name in (*PLACES, "shuffle", "players") if name in choices}
        choices, changes = dict(PRESETS[changes.pop(PRESET.field)].choices), kept | changes
    wanted = inherited(choices, changes) | changes
    changed = Setup(**wanted)
    if changed.typed and changes.get("deal"):
        raise deal_with_typed_hands(changes["deal"])
    # `half` and `any` reach a set-up as no value at all, but they too ask for a fair deal.
    if changes.keys() & {"a_cards", "a_aces"} and not (changed.typed or wanted.get("deal")):
        return replace(changed, deal="fair")
    return changed


def inherited(choices: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `choices` that stand. Typed hands replace a deal, and a deck unless they use it."""
    replaced = []
    if any(changes.get(field) not in (None, ()) for field in PLACES):
        replaced.append("deal")
        if not any(ends_in_rest(changes.get(field, choices.get(field))) for field in PLACES):
            replaced += DECK_FIELDS
    return {field: value for field, value in choices.items() if field not in replaced}


def ends_in_rest(hand: Hand | str | None) -> bool:
    return words_of(str(hand).lower())[-1:] == ["rest"]
