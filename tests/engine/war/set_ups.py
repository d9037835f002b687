"""Hypothesis strategies for set-ups under every rule."""

from typing import get_args

from hypothesis import strategies as st

from wartui_engine.war.setup import Pickup, Setup, Short

FIXED_PICKUPS = [pickup for pickup in get_args(Pickup) if pickup != "shuffle"]

seeds = st.integers(0, 2**64 - 1)


def rules(*, chance=True):
    return st.fixed_dictionaries(
        {
            "face_down": st.sampled_from([0, 1, 1, 2, 3, 3, 6, 7, 12, 25]),
            "short": st.sampled_from(get_args(Short)),
            "pickup": st.sampled_from(["shuffle"] * 3 * chance + FIXED_PICKUPS),
            "won_cards": st.sampled_from(["under", "under"] + ["reshuffle"] * chance),
            "low_beats_high": st.booleans(),
            "max_rounds": st.sampled_from([1, 2, 7, 16, 17, 40, 300, 3000, 3000]),
        }
    )


hands = st.integers(1, 14).flatmap(
    lambda top: st.lists(st.integers(0, top), min_size=1, max_size=24)
)

decks = st.fixed_dictionaries(
    {
        "deal": st.sampled_from(["four-aces", "fair"]),
        "ranks": st.integers(2, 20),
        "suits": st.integers(1, 6),
        "jokers": st.sampled_from([0, 0, 2]),
    }
)
big_decks = st.sampled_from(
    [
        {"deal": "fair", "ranks": ranks, "suits": suits}
        for ranks, suits in [(13, 32), (1024, 1), (2, 512), (1, 1024), (256, 4)]
    ]
)
typed = st.fixed_dictionaries({"a": hands, "b": hands, "shuffle": st.booleans()})


@st.composite
def set_ups(draw, cards=decks | decks | typed | big_decks, *, chance=True):
    options = draw(cards) | draw(rules(chance=chance))
    if "a" in options and options["won_cards"] == "reshuffle" and draw(st.booleans()):
        options |= {"a_pile": draw(hands), "b_pile": draw(hands)}
    return Setup(**options)
