"""Finding, in the lanes, the round in which a cycle of known period first closes.

Each game is dealt into a pair of lanes, and the *leader* goes one period ahead of the *follower*.
Once the follower reaches the loop, the two stand in the same position, and stay so. They take long
strides until they meet, and then retrace the last stride in shorter ones, down to a single round.
"""

from typing import Any

from wartui_engine.compiling import called, inlined, kernel
from wartui_engine.war.kernels.compiled import Results
from wartui_engine.war.kernels.dealer import deal
from wartui_engine.war.kernels.lanes.state import Lanes, lend, take_back
from wartui_engine.war.kernels.lanes.sweep import EFFORT_A_CALL, clear_lanes, sweep
from wartui_engine.war.kernels.primitives import each
from wartui_engine.war.kernels.random_stream import game_key
from wartui_engine.war.kernels.referee import remember, same_position
from wartui_engine.war.kernels.rulebook import play_round
from wartui_engine.war.kernels.simd.columns import LANES, read
from wartui_engine.war.kernels.state import Batch, Deck, Rules

_PAIRS = LANES // 2
"""The follower of a lane is so many lanes further on."""
_LEADERS = (1 << _PAIRS) - 1
_SHORTENING = 4


@kernel
def find_first_repeats(
    lanes: Lanes, deck: Deck, batch: Batch, rules: Rules, results: Results, places: Any
) -> bool:
    """Work for a moment on the cycles at these places of a batch, and say whether all are done.

    They are games of two players, with their periods for rounds. `rules.may_cycle` must be off.
    """
    if not lanes.dealt:
        clear_lanes(lanes, rules)
        deal_pairs(lanes, _LEADERS, deck, batch, rules, results, places)
    for _ in range(EFFORT_A_CALL // LANES):
        if not lanes.busy:
            break
        for lane in each(sweep(lanes, rules) & ~arrived(lanes)):
            play_round(lend(lanes, lane), rules)
            take_back(lanes, lane)
        free = 0
        for leader in each(arrived(lanes) & arrived(lanes) >> _PAIRS & lanes.busy):
            free |= end_stride(lanes, leader, rules, results) << leader
        if free:
            deal_pairs(lanes, free, deck, batch, rules, results, places)
    return not lanes.busy


@inlined
def arrived(lanes: Lanes) -> int:
    return read(lanes.rounds) == read(lanes.last_round)


@called
def deal_pairs(
    lanes: Lanes, free: int, deck: Deck, batch: Batch, rules: Rules, results: Results, places: Any
) -> None:
    """Only the leaders count as busy. A pair with no game left for it stands still."""
    lanes.busy &= ~free & _LEADERS
    for leader in each(free):
        place = places[min(lanes.dealt, len(places) - 1)]
        for lane in (leader, leader + _PAIRS):
            deal(lanes.games[lane], deck, game_key(batch.seed, batch.first + place), rules.players)
            take_back(lanes, lane)
            lanes.last_round[lane] = 0
        if lanes.dealt < len(places):
            lanes.last_round[leader] = results[place].rounds
            lanes.slot[leader], lanes.stride[leader] = place, deck.size
            lanes.busy |= 1 << leader
            lanes.dealt += 1


@called
def end_stride(lanes: Lanes, leader: int, rules: Rules, results: Results) -> bool:
    """Report a pair that has just met, and say so, or else send it on its next stride."""
    follower = leader + _PAIRS
    have_met = same_position(lend(lanes, leader), lend(lanes, follower), rules)
    if have_met and (lanes.stride[leader] == 1 or lanes.rounds[follower] == 0):
        result = results[lanes.slot[leader]]
        result.rounds, result.wars = lanes.rounds[leader], lanes.wars[leader]
        return True
    if have_met:
        lanes.stride[leader] = max(lanes.stride[leader] // _SHORTENING, 1)
    for lane in (leader, follower):
        if have_met:
            remember(lanes.remembered[lane], lanes.games[lane], rules)
            take_back(lanes, lane)
        else:
            remember(lanes.games[lane], lanes.remembered[lane], rules)
        lanes.last_round[lane] = lanes.rounds[lane] + lanes.stride[leader]
    return False
