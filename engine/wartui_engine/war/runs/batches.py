"""Playing ranges of games in compiled code, by the lanes or by the rulebook."""

from collections.abc import Callable
from ctypes import c_int64
from typing import Any

import numpy as np

from wartui_engine.compiling import load, proven, require
from wartui_engine.jobs import Job
from wartui_engine.war.encoding import Encoded, encode
from wartui_engine.war.kernels.compiled import Results, as_record, dtype_of, play_by_rulebook
from wartui_engine.war.kernels.lanes.repeats import find_first_repeats
from wartui_engine.war.kernels.lanes.state import new_lanes
from wartui_engine.war.kernels.lanes.sweep import PLAYABLE, play_in_lanes
from wartui_engine.war.kernels.state import (
    CYCLE,
    NOT_SET,
    PLAYING,
    B,
    Batch,
    Details,
    Referee,
    Rules,
    Scorecard,
)
from wartui_engine.war.setup import Setup

Play = Callable[[range, Job], Results]
"""Plays a range of games, on any thread and without the GIL. The job can stop it inside a game."""
Method = Callable[[Encoded, Batch, Job], Results]

LANES_SET_ASIDE = (
    "The fast code for this processor failed its self-check, so the rulebook is playing. "
    "The results are the same, but come more slowly."
)
KNOWN_ANSWERS: list[tuple[dict[str, Any], tuple[int, ...]]] = [
    ({}, (18, 34990, 2033, 132)),
    ({"deal": "fair", "face_down": 3, "won_cards": "reshuffle"}, (43, 23204, 1491, 294)),
    (
        {"deal": "fair", "ranks": 5, "a_pickup": "low-first", "b_pickup": "as-laid"},
        (42, 2803, 614, 250),
    ),
    (
        {"a_aces": 1, "max_wars": 0, "standoff": "discard", "low_beats_high": True},
        (65, 21288, 1346, 318),
    ),
    ({"players": 5, "short": "fewer-down"}, (23, 47295, 3346, 159)),
]
"""Set-ups, each with the `totals` of its first `KNOWN_GAMES` games with the seed 1."""
KNOWN_GAMES = 100

# Lanes take megabytes, which cost more to map afresh than a small batch does to play.
_spare_lanes: list[Any] = []
_spare_referees: list[Any] = []
_NO_DETAILS = np.empty(0, dtype_of(Details))


def random_games(setup: Setup, seed: int, job: Job | None = None) -> Play:
    """The games of a seed. The kernels are loaded, or compiled, before this returns."""
    encoded, method = encode(setup), _method_for(setup, job)
    return lambda games, job: method(encoded, batch_of(seed, games), job)


def walked_deals(setup: Setup, dealt: Callable[[int], Encoded], job: Job | None = None) -> Play:
    """Numbered deals: `dealt` gives a batch's first, and the kernels walk on from there."""
    method = _method_for(setup, job)
    return lambda deals, job: method(dealt(deals.start), Batch(0, 0, len(deals)), job)


def details_of(setup: Setup, seed: int, games: range, results: Results, job: Job) -> Results:
    """Have the rulebook play those of `results` whose outcome has been set to `PLAYING`.

    They are filled in, and their `Details` are returned. The details of the other games are zeros.
    """
    require(rulebook_is_right, job)
    details = np.zeros(len(games), dtype_of(Details))
    _referee(encode(setup), batch_of(seed, games), results, details, job)
    return details


def close_cycles(
    setup: Setup, seed: int, games: range, results: Results, places: Results, job: Job
) -> None:
    """Fill in the rounds and wars that the lanes left open, for any cycles at these places."""
    places = places[results["wars"][places] == NOT_SET]
    if len(places) and setup.players == 2 and load(repeats_are_right, job):
        _close_in_lanes(encode(setup), batch_of(seed, games), results, places, job)
    elif len(places):
        results["outcome"][places] = PLAYING
        details_of(setup, seed, games, results, job)


def unplayed(games: int) -> Results:
    results = np.empty(games, dtype_of(Scorecard))
    results["outcome"] = PLAYING
    return results


def batch_of(seed: int, games: range) -> Batch:
    # Every seed has to reach the kernel as the same type, or it would be compiled again.
    return Batch(c_int64(seed).value, games.start, len(games))


def slowdown(setup: Setup) -> str | None:
    """A sentence for the user, if lanes that could have played this set-up were set aside."""
    return LANES_SET_ASIDE if not (setup.rule_beyond(PLAYABLE) or proven(lanes_are_right)) else None


def _needs_referee(rules: Rules) -> bool:
    """Whether the lanes may leave some games undecided."""
    return bool(rules.may_cycle) or rules.players > 2


def _method_for(setup: Setup, job: Job | None) -> Method:
    uses_lanes = not setup.rule_beyond(PLAYABLE) and load(lanes_are_right, job)
    if not uses_lanes or _needs_referee(encode(setup).rules):
        require(rulebook_is_right, job)
    return by_lanes if uses_lanes else by_rulebook


# The two ways to play a batch


def by_lanes(encoded: Encoded, batch: Batch, job: Job) -> Results:
    rules, results = encoded.rules, np.empty(batch.games, dtype_of(Scorecard))
    lanes, deck = _take(_spare_lanes, new_lanes), _deck_of(encoded)
    lanes["dealt"] = 0
    while not play_in_lanes(lanes, deck, batch, rules, results):
        job.check()
    _spare_lanes.append(lanes)
    if _needs_referee(rules) and PLAYING in results["outcome"]:
        _referee(encoded, batch, results, _NO_DETAILS, job)
    return results


def by_rulebook(encoded: Encoded, batch: Batch, job: Job) -> Results:
    results = unplayed(batch.games)
    _referee(encoded, batch, results, _NO_DETAILS, job)
    return results


def _referee(encoded: Encoded, batch: Batch, results: Results, details: Results, job: Job) -> None:
    # A referee is put back only between games, which is how the kernel expects to find it.
    referee, deck = _take(_spare_referees, lambda: as_record(Referee())), _deck_of(encoded)
    referee["place"] = 0
    while not play_by_rulebook(referee, deck, batch, encoded.rules, results, details):
        job.check()
    _spare_referees.append(referee)


def _close_in_lanes(
    encoded: Encoded, batch: Batch, results: Results, places: Results, job: Job
) -> None:
    lanes, rules = _take(_spare_lanes, new_lanes), encoded.rules._replace(may_cycle=0)
    lanes["dealt"] = 0
    while not find_first_repeats(lanes, _deck_of(encoded), batch, rules, results, places):
        job.check()
    _spare_lanes.append(lanes)


def _take(spares: list[Any], make: Callable[[], Any]) -> Any:
    try:
        return spares.pop()
    except IndexError:
        return make()


def _deck_of(encoded: Encoded) -> Any:
    """A deck that the kernel will walk is copied."""
    deck = as_record(encoded.deck)
    return deck.copy() if encoded.deck.walked else deck


# Their checks


def lanes_are_right() -> bool:
    return _gives_known_answers(by_lanes)


def rulebook_is_right() -> bool:
    return _gives_known_answers(by_rulebook)


def repeats_are_right() -> bool:
    encoded, batch = encode(Setup(deal="fair", ranks=5, pickup="a-first")), batch_of(1, range(100))
    results = by_lanes(encoded, batch, Job())
    _close_in_lanes(encoded, batch, results, np.flatnonzero(results["wars"] == NOT_SET), Job())
    return proven(rulebook_is_right) and np.array_equal(results, by_rulebook(encoded, batch, Job()))


def _gives_known_answers(method: Method) -> bool:
    return all(
        totals(method(encode(Setup(**options)), batch_of(1, range(KNOWN_GAMES)), Job())) == answer
        for options, answer in KNOWN_ANSWERS
    )


def totals(results: Results) -> tuple[int, ...]:
    """B's wins, and the rounds, wars and peaks of the games that ended."""
    ended = results[results["outcome"] < CYCLE]
    columns = ended["outcome"] == B, ended["rounds"], ended["wars"], ended["peak"]
    return tuple(int(column.sum()) for column in columns)
