"""The lanes' watch for cycles: Brent's method, between sweeps.

Each lane remembers one position, and a newer one whenever its game has run twice as long. A glance
at the front of A's hand rules nearly every position out, and the referee checks the rest in full.
"""

from wartui_engine.compiling import hot, inlined
from wartui_engine.war.kernels.columns import LANES, least, read, where, write
from wartui_engine.war.kernels.lane_state import Lanes, lend, take_first
from wartui_engine.war.kernels.referee import remember, same_position
from wartui_engine.war.kernels.vectors import WIDTH, equal, load, store

_SETTLING_ROUNDS = 16
"""Few games are on their loop sooner than this, so an earlier position is not worth remembering."""


@inlined
def endless_lanes(lanes: Lanes) -> int:
    """The lanes that are back at their remembered position."""
    endless, familiar = 0, familiar_lanes(lanes) & lanes.busy
    while familiar:
        lane, familiar = take_first(familiar)
        endless |= same_position(lend(lanes, lane), lanes.remembered[lane]) << lane
    due = (read(lanes.rounds) >= read(lanes.remember_at)) & lanes.busy & ~endless
    while due:
        lane, due = take_first(due)
        game = lend(lanes, lane)
        store(lanes.remembered_front, lane * WIDTH, load(game.a.cards, game.a.hand))
        remember(game, lanes.remembered[lane])
        lanes.remembered_in_a[lane] = lanes.a.end[lane] - lanes.a.hand[lane]
        lanes.remember_at[lane] = 2 * lanes.rounds[lane] + _SETTLING_ROUNDS
    return endless


@hot
def familiar_lanes(lanes: Lanes) -> int:
    """The lanes that a glance cannot tell from their remembered position."""
    for lane in range(LANES):
        front = load(lanes.games[lane].a.cards, lanes.a.hand[lane])
        lanes.as_remembered[lane] = equal(front, load(lanes.remembered_front, lane * WIDTH))
    in_a = read(lanes.a.end) - read(lanes.a.hand)
    changed = ~read(lanes.as_remembered) & (1 << least(in_a, WIDTH)) - 1
    return (in_a == read(lanes.remembered_in_a)) & (changed == 0)


@inlined
def forget_positions(lanes: Lanes, fresh: int) -> None:
    write(lanes.remembered_in_a, where(fresh, -1, read(lanes.remembered_in_a)))
    write(lanes.remember_at, where(fresh, _SETTLING_ROUNDS, read(lanes.remember_at)))
