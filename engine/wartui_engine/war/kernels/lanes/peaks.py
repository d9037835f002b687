"""Following how many top-rank cards B holds, and the most that B has held after a round.

A top card wins every plain battle, so the count changes only in wars and in the rulebook's rounds.
"""

from wartui_engine.compiling import inlined
from wartui_engine.war.kernels.lanes.pots import MOST_LAID
from wartui_engine.war.kernels.lanes.state import Lanes
from wartui_engine.war.kernels.simd.columns import bits_set, most, read, where, write


@inlined
def follow_top_cards(lanes: Lanes, at_war: int) -> None:
    """Take in a sweep's battles, and then the captures in its wars."""
    b_tops = read(lanes.b_tops)
    after_battles = where(read(lanes.rounds) > where(at_war, 1, 0), b_tops, 0)
    tops, laid = read(lanes.tops_laid), (1 << read(lanes.laid)) - 1
    gained, lost = bits_set(tops & laid), bits_set(tops >> MOST_LAID & laid)
    b_tops = where(read(lanes.a_won) > 0, b_tops - lost, b_tops + gained)
    write(lanes.b_tops, b_tops)
    write(lanes.peak, most(read(lanes.peak), most(after_battles, where(at_war, b_tops, 0))))
