"""Turning won piles over in the lanes, just before the round in which the rulebook would."""

import numpy as np

from wartui_engine.compiling import called, inlined
from wartui_engine.war.kernels.lanes.state import Lanes, Side, holdings, player_in
from wartui_engine.war.kernels.primitives import each
from wartui_engine.war.kernels.random_stream import (
    EIGHTS_END,
    ONE_WORD_CARDS,
    key_from,
    pile_of,
    random_word,
    shuffle,
    shuffle_from,
    shuffle_on,
    shuffle_words,
)
from wartui_engine.war.kernels.simd.columns import LANES, least, read, where, write
from wartui_engine.war.kernels.state import A, B, Rules


@inlined
def turn_piles_over(lanes: Lanes, rules: Rules, tied: int) -> int:
    """Shuffle each pile that the next round is sure to reach. Returns the lanes that had one."""
    war = rules.face_down + 2
    will_fight = tied & (least(holdings(lanes.a), holdings(lanes.b)) >= war)
    needed, turned = where(will_fight if rules.max_wars != 0 else 0, war, 1), 0
    for row in (A, B):
        side = lanes.a if row == A else lanes.b
        piles = (read(side.pile) - read(side.hand) < needed) & (read(side.pile) < read(side.end))
        shuffle_piles(lanes, side, row, piles)
        write(side.pile, where(piles, read(side.end), read(side.pile)))
        turned |= piles
    return turned


@called
def shuffle_piles(lanes: Lanes, side: Side, row: int, piles: int) -> None:
    """Take all the shuffles one word on, and then another.

    Done pile by pile, their differing sizes would have the processor mispredict most loops.
    """
    for lane in range(LANES):
        index = shuffle_words(lanes.rounds[lane] + 1, pile_of(side.seat[lane]))
        lanes.word[lane] = key_from(lanes.key[lane], index)
    sizes = read(side.end) - read(side.pile)
    piles &= ~take_a_word(lanes, side, row, piles, 0, 0, ONE_WORD_CARDS)
    done, index = ONE_WORD_CARDS, 1
    while done < EIGHTS_END and piles & (sizes > done):
        piles &= sizes > done
        piles &= ~take_eight(lanes, side, row, piles, index, done)
        done, index = done + 8, index + 1
    for lane in each(piles & (sizes > done)):
        cards, start = player_in(lanes, lane, row & 1).cards, int(np.int64(side.pile[lane]))
        shuffle_from(done, lanes.word[lane], index, cards, start, side.end[lane] - start)


@called
def take_eight(lanes: Lanes, side: Side, row: int, piles: int, index: int, done: int) -> int:
    done = max(done, 1)  # This tells LLVM that it is not the first word.
    return take_a_word(lanes, side, row, piles, index, done, done + 8)


@inlined
def take_a_word(
    lanes: Lanes, side: Side, row: int, piles: int, index: int, done: int, reach: int
) -> int:
    """Returns the lanes whose word was rejected, and whose shuffle is therefore done afresh."""
    rejected = 0
    for lane in each(piles):
        cards, key = player_in(lanes, lane, row & 1).cards, lanes.word[lane]
        start, count = int(np.int64(side.pile[lane])), side.end[lane] - side.pile[lane]
        if not shuffle_on(random_word(key, index), cards, start, count, done, reach):
            shuffle(key, index + 1, cards, start, count)
            rejected |= 1 << lane
    return rejected
