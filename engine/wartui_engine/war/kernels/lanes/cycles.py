"""The lanes' watch for cycles: Brent's method, between sweeps.

Each lane remembers one position, and a newer one whenever its game has run twice as long. A glance
at the front of A's hand rules nearly every other position out. Where the hands are short, their two
fronts are the whole position. Longer ones are copied and compared in full by the referee.
"""

from wartui_engine.compiling import called, inlined
from wartui_engine.war.kernels.lanes.rounds import fronts
from wartui_engine.war.kernels.lanes.state import Lanes, holdings, lend
from wartui_engine.war.kernels.primitives import each
from wartui_engine.war.kernels.referee import remember, same_position
from wartui_engine.war.kernels.simd.columns import LANES, least, most, read, where, write
from wartui_engine.war.kernels.simd.vectors import WIDTH, equal, first_set, load, repeat, store
from wartui_engine.war.kernels.state import Rules

_SETTLING_ROUNDS = 12
"""Few games are on their loop sooner than this, so an earlier position is not worth remembering."""


@inlined
def endless_lanes(lanes: Lanes, rules: Rules, at_first_return: bool) -> int:
    """The lanes that are back at their remembered position.

    Short hands are quicker if they may step over it a few times, but then their period is lost.
    """
    long_handed = most(holdings(lanes.a), holdings(lanes.b)) > WIDTH
    endless, familiar = 0, familiar_lanes(lanes) & lanes.busy
    for lane in each(familiar):
        if long_handed >> lane & 1:
            endless |= same_position(lend(lanes, lane), lanes.remembered[lane], rules) << lane
        else:
            endless |= same_short_hand_in_b(lanes, lane) << lane
    due = read(lanes.rounds) >= 2 * read(lanes.remembered_at) + _SETTLING_ROUNDS
    remember_positions(lanes, rules, due & lanes.busy & ~endless, long_handed)
    mark_reminders(lanes, lanes.busy if at_first_return else long_handed)
    return endless


@called
def familiar_lanes(lanes: Lanes) -> int:
    """The lanes in which both hands have their remembered sizes, and A's its front."""
    for lane in range(LANES):
        from_a, _ = fronts(lanes, lane)
        lanes.as_remembered[lane] = equal(from_a, load(lanes.a.remembered_front, lane * WIDTH))
    in_a, in_b = holdings(lanes.a), holdings(lanes.b)
    changed = ~read(lanes.as_remembered) & (1 << least(in_a, WIDTH)) - 1
    same_sizes = (in_a == read(lanes.a.remembered_size)) & (in_b == read(lanes.b.remembered_size))
    return same_sizes & (changed == 0)


@inlined
def mark_reminders(lanes: Lanes, watched: int) -> None:
    """Mark the coming pairs that are the pair on top of the remembered position.

    A sweep stops short of those, so that position is seen at its very next return.
    """
    for lane in range(LANES):
        lanes.reminders[lane] = 0
    for lane in each(watched):
        from_a, from_b = fronts(lanes, lane)
        in_a = equal(from_a, repeat(lanes.a.remembered_front[lane * WIDTH]))
        in_b = equal(from_b, repeat(lanes.b.remembered_front[lane * WIDTH]))
        lanes.reminders[lane] = in_a & in_b


@inlined
def same_short_hand_in_b(lanes: Lanes, lane: int) -> int:
    _, from_b = fronts(lanes, lane)
    same = equal(from_b, load(lanes.b.remembered_front, lane * WIDTH))
    return int(first_set(~same) >= lanes.b.end[lane] - lanes.b.hand[lane])


@inlined
def remember_positions(lanes: Lanes, rules: Rules, due: int, long_handed: int) -> None:
    write(lanes.remembered_at, where(due, read(lanes.rounds), read(lanes.remembered_at)))
    for side in (lanes.a, lanes.b):
        write(side.remembered_size, where(due, holdings(side), read(side.remembered_size)))
    for lane in each(due):
        from_a, from_b = fronts(lanes, lane)
        store(lanes.a.remembered_front, lane * WIDTH, from_a)
        store(lanes.b.remembered_front, lane * WIDTH, from_b)
        if long_handed >> lane & 1:
            remember(lend(lanes, lane), lanes.remembered[lane], rules)


@inlined
def forget_positions(lanes: Lanes, fresh: int) -> None:
    write(lanes.a.remembered_size, where(fresh, -1, read(lanes.a.remembered_size)))
    write(lanes.remembered_at, where(fresh, 0, read(lanes.remembered_at)))
