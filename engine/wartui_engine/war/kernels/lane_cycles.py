"""The lanes' watch for cycles: Brent's method on fingerprints, with a full check to prove a match.

A lane's mark starts as a mere fingerprint, which costs nothing to move up. When the fingerprint
comes round again the whole position is saved, and only when that too comes round again is the
game called a cycle.
"""

from wartui_engine.war.kernels.compiled import inlined
from wartui_engine.war.kernels.lane_state import LANES, Lanes, Side, lend
from wartui_engine.war.kernels.referee import remember, same_position
from wartui_engine.war.kernels.vectors import load_four

FIRST_MARK_LASTS = 12


@inlined
def familiar_lanes(lanes: Lanes) -> int:
    """The lanes whose fingerprint is that of their mark. Marks that have expired move up."""
    for lane in range(LANES):
        game = lanes.games[lane]
        lanes.a.front[lane] = load_four(game.a.cards, lanes.a.hand[lane])
        lanes.b.front[lane] = load_four(game.b.cards, lanes.b.hand[lane])
    familiar = 0
    for lane in range(LANES):
        fingerprint = side_print(lanes.a, lane) * 33 + side_print(lanes.b, lane)
        seen = fingerprint == lanes.mark_print[lane]
        expired = (lanes.rounds[lane] >= lanes.mark_expires[lane]) & (
            (not seen) | (lanes.mark_saved[lane] != 0)
        )
        familiar |= seen << lane
        lanes.mark_print[lane] = fingerprint if expired else lanes.mark_print[lane]
        lanes.mark_saved[lane] = 0 if expired else lanes.mark_saved[lane]
        lanes.mark_expires[lane] = expiry(lanes, lane) if expired else lanes.mark_expires[lane]
    return familiar & lanes.busy


@inlined
def side_print(side: Side, lane: int) -> int:
    held = side.end[lane] - side.hand[lane]
    return int((side.front[lane] << 64 - 16 * min(max(held, 1), 4)) + held)


@inlined
def expiry(lanes: Lanes, lane: int) -> int:
    return int(2 * lanes.rounds[lane] + FIRST_MARK_LASTS)


@inlined
def proves_endless(lanes: Lanes, lane: int) -> bool:
    game, mark = lend(lanes, lane), lanes.marks[lane]
    if lanes.mark_saved[lane]:
        return same_position(game, mark)
    remember(game, mark)
    lanes.mark_saved[lane], lanes.mark_expires[lane] = 1, expiry(lanes, lane)
    return False


@inlined
def forget_mark(lanes: Lanes, lane: int) -> None:
    lanes.mark_print[lane] = lanes.mark_saved[lane] = lanes.mark_expires[lane] = 0
