"""Whether a packed hand has a winning strategy, and with which cards, by boolean search.

The paper's arguments cut most searches down to a few positions. So each starts in the interpreter,
and only a long one is worth loading the compiled kernel for.
"""

from functools import cache

from wartui_engine.jobs import Job
from wartui_engine.peer_pressure.kernels import search as plain
from wartui_engine.peer_pressure.kernels.rules import (
    after_battle,
    cheapest_winner,
    lowest,
    other_hand,
)
from wartui_engine.peer_pressure.packed import cards_in
from wartui_engine.peer_pressure.workers import is_loaded, load, words

_INTERPRETED_BUDGET = 300
_COMPILED_BUDGET = 20_000


@cache
def _memo() -> plain.Words:
    return words(plain.MEMO_SLOTS)


def forget() -> None:
    _memo.cache_clear()


def can_force_win(hand: int, size: int, job: Job) -> bool:
    job.check()
    cursor, hands, *scratch = (words(plain.SCRATCH_LENGTH) for _ in range(5))
    cursor[0], hands[size] = size, hand
    state = _memo(), cursor, hands, *scratch
    result = plain.OPEN
    if not is_loaded("compiled_search"):
        result = plain.search(size, _INTERPRETED_BUDGET, *state)
    while result == plain.OPEN:
        load("compiled_search", job)
        from wartui_engine.peer_pressure.kernels.compiled_search import search

        job.check()
        result = search(size, _COMPILED_BUDGET, *state)
    return result == plain.WIN


def spoiling_reply(hand: int, size: int, card: int, job: Job) -> int | None:
    """A reply to this announced card after which its player has no winning strategy."""
    theirs = other_hand(hand, size)
    for reply in (cheapest_winner(theirs, card), lowest(theirs)):
        if not can_force_win(after_battle(hand, card, reply), size - 1, job):
            return reply
    return None


def winning_cards(hand: int, size: int, job: Job) -> list[int]:
    """The cards that keep a forced win, in a game that is not over."""
    return [card for card in cards_in(hand) if spoiling_reply(hand, size, card, job) is None]
