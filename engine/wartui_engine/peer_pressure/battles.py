"""The battles that a player can guarantee to win, as in the paper's "Further directions"."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import comb, sqrt

from wartui_engine.errors import LimitError
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure.kernels import battles as plain
from wartui_engine.peer_pressure.limits import EXACT_LIMIT, FRACTION_LIMIT
from wartui_engine.peer_pressure.packed import pack
from wartui_engine.peer_pressure.position import Player, Position
from wartui_engine.peer_pressure.workers import in_slices, load, words

_POSITIONS_A_TASK = 1 << 18


@dataclass(frozen=True)
class Table:
    """Alice's guaranteed battles in every position of one size, with totals by her hand's size."""

    guaranteed: bytearray = field(repr=False)
    sure_wins: tuple[int, ...]
    battles: tuple[int, ...]


@dataclass(frozen=True)
class EvenDeals:
    """The battles that Alice can guarantee, summed over all the deals with equal hands."""

    cards: int
    deals: int
    battles: int

    @property
    def mean(self) -> float:
        return self.battles / self.deals

    @property
    def root(self) -> float:
        """√n, the order of growth that the paper credits to Jacob Fox."""
        return sqrt(self.cards)


_tables: dict[int, Table] = {}
"""A table goes in only once it is complete, so overlapping calls can share them."""


def forget() -> None:
    _tables.clear()


def guaranteed_battles(position: Position, job: Job | None = None) -> dict[Player, int]:
    """How many battles each player can be sure to win, even with their strategy announced."""
    if position.size > EXACT_LIMIT:
        raise LimitError(
            f"Guaranteed battles are worked out for at most {EXACT_LIMIT} cards, "
            f"not {position.size:,}."
        )
    guaranteed = table_of(position.size, job or Job()).guaranteed
    return {player: guaranteed[pack(position, player)] for player in Player}


def battles_by_cards(job: Job | None = None) -> Iterator[EvenDeals]:
    """The exact totals for 2, 4, … 24 cards."""
    for cards in range(2, EXACT_LIMIT + 1, 2):
        battles = table_of(cards, job or Job()).battles[cards // 2]
        yield EvenDeals(cards, comb(cards, cards // 2), battles)


def table_of(cards: int, job: Job) -> Table:
    table = Table(bytearray(1), (0,), (0,))
    for size in range(1, cards + 1):
        table = _tables[size] = _tables.get(size) or _tabulate(size, table, 2 << cards, job)
    return table


def _tabulate(size: int, smaller: Table, positions_in_all: int, job: Job) -> Table:
    tabulate = plain.tabulate
    if size > FRACTION_LIMIT:
        load("compiled_battles", job)
        from wartui_engine.peer_pressure.kernels import compiled_battles

        tabulate = compiled_battles.tabulate
    guaranteed = bytearray(1 << size)

    def fill(part: slice) -> tuple[list[int], list[int]]:
        sure_wins, battles = words(size + 1), words(size + 1)
        tabulate(part.start, part.stop, size, smaller.guaranteed, guaranteed, sure_wins, battles)
        job.report((len(guaranteed) + part.stop) / positions_in_all, "counting every position")
        return sure_wins.tolist(), battles.tolist()

    sure_wins, battles = zip(*in_slices(fill, len(guaranteed), _POSITIONS_A_TASK, job), strict=True)
    return Table(guaranteed, _totals(sure_wins), _totals(battles))


def _totals(parts: tuple[list[int], ...]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*parts, strict=True)))
