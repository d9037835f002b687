"""Hypothesis strategies for set-ups under every rule, and the cards that they deal."""

from hypothesis import reject
from hypothesis import strategies as st

from tests.engine.war.plain_war import PlainWar
from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.war.encoding import encode
from wartui_engine.war.kernels.dealer import deal
from wartui_engine.war.kernels.random_stream import game_key
from wartui_engine.war.kernels.state import SUIT_BITS, Game
from wartui_engine.war.runs.batches import random_games
from wartui_engine.war.runs.tallying import tallier
from wartui_engine.war.setup import OPTIONS, Setup

FIXED_PICKUPS = [pickup for pickup in OPTIONS["pickup"].choices if pickup != "shuffle"]

seeds = st.integers(0, 2**64 - 1)


def rules(*, chance=True):
    pickups = st.sampled_from(["shuffle"] * 4 * chance + FIXED_PICKUPS)
    standoffs = st.fixed_dictionaries(
        {"max_wars": st.integers(0, 2), "standoff": st.sampled_from(OPTIONS["standoff"].choices)}
    )
    usual = st.fixed_dictionaries(
        {
            "face_down": st.sampled_from([0, 1, 1, 2, 3, 3, 6, 7, 12, 25]),
            "short": st.sampled_from(OPTIONS["short"].choices),
            "pickup": pickups,
            "won_cards": st.sampled_from(["under", "under"] + ["reshuffle"] * chance),
            "low_beats_high": st.booleans(),
            "max_rounds": st.sampled_from([1, 2, 7, 16, 17, 40, 300, 3000, 3000]),
            "at_cap": st.sampled_from(["unfinished", "unfinished", "count"]),
            "ranking": st.sampled_from(["usual"] * 3 + list(OPTIONS["ranking"].choices)),
        },
        optional={"a_pickup": pickups, "b_pickup": pickups},
    )
    return st.builds(dict.__or__, usual, st.just({}) | standoffs)


def _hands_up_to(top):
    return st.lists(st.integers(0, top), min_size=1, max_size=24)


hands = st.integers(1, 14).flatmap(_hands_up_to)

_pack = {"ranks": st.integers(2, 20), "suits": st.integers(1, 6), "jokers": st.sampled_from([0, 2])}
decks = st.fixed_dictionaries(_pack | {"deal": st.sampled_from(["four-aces", "fair"])})
small_decks = st.fixed_dictionaries(
    {"ranks": st.integers(2, 7), "suits": st.integers(2, 4), "players": st.sampled_from([2, 2, 3])}
)
uneven_decks = st.fixed_dictionaries(
    {"a_cards": st.integers(4, 40)}, optional={"a_aces": st.integers(0, 4)}
) | st.fixed_dictionaries(
    {"a": st.just("A 7 rest"), "b": st.just("K rest"), "shuffle": st.booleans()}
)
big_decks = st.sampled_from(
    [
        {"deal": "fair", "ranks": ranks, "suits": suits}
        for ranks, suits in [(13, 32), (1024, 1), (2, 512), (1, 1024), (256, 4)]
    ]
)
typed = st.fixed_dictionaries({"a": hands, "b": hands, "shuffle": st.booleans()})
more_players = st.fixed_dictionaries(_pack | {"players": st.integers(3, 6)}) | st.integers(
    1, 6
).flatmap(lambda top: st.lists(_hands_up_to(top), min_size=3, max_size=6)).map(
    lambda hands: dict(zip("abcdef", hands, strict=False))
)


@st.composite
def set_ups(draw, cards=decks | uneven_decks | typed | big_decks, *, chance=True):
    """By default for two players."""
    options = draw(cards) | draw(rules(chance=chance))
    is_all_typed = isinstance(options.get("a"), list)
    if is_all_typed and options["won_cards"] == "reshuffle" and draw(st.booleans()):
        options |= {f"{seat}_pile": draw(hands) for seat in "abcdef" if seat in options}
    try:
        return Setup(**options)
    except InputError:
        reject()


def dealt(setup, seed, number):
    """The levels in each hand and in each pile of one game."""
    game = Game()
    deal(game, encode(setup).deck, game_key(seed, number), setup.players)
    players = game.players[: setup.players]
    return (
        [[card >> SUIT_BITS for card in each.cards[: each.pile]] for each in players],
        [[card >> SUIT_BITS for card in each.cards[each.pile : each.end]] for each in players],
    )


def plain_game(setup, seed, number):
    return PlainWar(setup, *dealt(setup, seed, number), game_key(seed, number))


def tallies(setup, seed):
    """Gives the tally of any range of games, played as one batch."""
    play, tally_of = random_games(setup, seed), tallier(setup)
    return lambda games: tally_of(play(games, Job()), games.start)
