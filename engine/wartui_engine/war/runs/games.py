"""The games of a seed as a table, with a row for each."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from wartui_engine.jobs import Job
from wartui_engine.quantities import MAX_SEED, checked_count
from wartui_engine.tables import (
    Array,
    Column,
    Holds,
    Query,
    Scan,
    Selection,
    Sift,
    Sifted,
    Source,
)
from wartui_engine.war.dealing import is_one_game
from wartui_engine.war.kernels.state import CYCLE, PLAYING
from wartui_engine.war.outcome import OUTCOMES
from wartui_engine.war.setup import MAX_GAMES, Setup

if TYPE_CHECKING:
    from wartui_engine.war.kernels.compiled import Results

_replayed = partial(Column, extra=True, costly=True)
GAME_COLUMNS = (
    Column("game", "Its number, from 0, as play and Step take it."),
    Column(
        "outcome",
        "The seat that won, from a to f, or else draw, cycle or unfinished.",
        Holds.WORD,
        tuple(OUTCOMES[code].value for code in sorted(OUTCOMES)),
    ),
    Column("rounds", "The rounds played. In a cycle, until a position first came round again."),
    Column("wars", "The ties, so that a double war is two."),
    Column("a_aces", "The cards of the top rank that A was dealt."),
    Column("b_aces", "The cards of the top rank that B was dealt.", extra=True),
    _replayed("lead_changes", "How often the one player with most cards changed, between rounds."),
    _replayed("last_lead_change", "The round in which the lead last changed, or 0."),
    _replayed(
        "settled", "How far through the game the lead last changed, from 0 to 1.", Holds.REAL
    ),
    _replayed("winner_fewest", "The fewest cards that the winner held, or 0 if nobody won."),
    _replayed("longest_war", "The most ties in one round."),
    _replayed("period", "The rounds in a cycle's loop, or 0."),
)
_ON_THE_SCORECARD = {"outcome": "outcome", "a_aces": "a_tops", "b_aces": "b_tops"}


def games(
    setup: Setup,
    seed: int,
    count: int,
    columns: str | Iterable[str] = (),
    *,
    where: str | Iterable[str] = (),
    top: int | None = None,
    bottom: int | None = None,
    by: str | None = None,
    threads: int | None = None,
    job: Job | None = None,
) -> Selection:
    """The first `count` games of a seed, as a dict of arrays that `pandas.DataFrame` takes.

    It has the columns game, outcome, rounds, wars and a_aces, and any other of `GAME_COLUMNS` that
    is named. `where` keeps the games that meet conditions such as "rounds>=1000". Of those, `top`
    keeps so many that are largest in the column `by`, or `bottom` so many that are smallest.
    """
    query = Query.parse(GAME_COLUMNS, columns, where, top, by, bottom)
    return Scan(GameTable(setup, seed, count, threads), query).run(job)


class GameTable(Source):
    """The very games that a run of this set-up and seed counts."""

    noun, columns = "game", GAME_COLUMNS

    def __init__(self, setup: Setup, seed: int, count: int, threads: int | None = None) -> None:
        self.setup, self._threads = setup, threads
        self.seed = checked_count(seed, "seed", least=0, most=MAX_SEED)
        self.size = checked_count(count, "count", least=1, most=MAX_GAMES)
        self.is_sample = not is_one_game(setup)

    def batches(self, sift: Sift, job: Job) -> Generator[Sifted, None, None]:
        from wartui_engine.war.runs.batches import random_games
        from wartui_engine.war.runs.pacing import paced

        play = random_games(self.setup, self.seed, job)

        def sifted(numbers: range, job: Job) -> Sifted:
            return sift(len(numbers), _PlayedGames(self, numbers, play(numbers, job), job).column)

        return paced(sifted, self.setup, range(self.size), self._threads, job)


@dataclass
class _PlayedGames:
    """A batch. The rulebook replays a game only for what its scorecard cannot tell, and once."""

    table: GameTable
    numbers: range
    results: "Results"
    job: Job
    details: "Results | None" = None
    is_replayed: "Array | None" = None

    def column(self, name: str, rows: Array) -> Array:
        if name == "game":
            return rows + self.numbers.start
        if name in _ON_THE_SCORECARD:
            return self.results[_ON_THE_SCORECARD[name]][rows]
        if name == "settled":
            settled: Array = self.column("last_lead_change", rows).astype(float)
            settled /= self.column("rounds", rows).clip(1)
            return settled
        if name not in ("rounds", "wars"):
            return self._details(rows)[name][rows]
        if CYCLE in self.results["outcome"]:
            from wartui_engine.war.runs.batches import close_cycles

            table = self.table
            close_cycles(table.setup, table.seed, self.numbers, self.results, rows, self.job)
        return self.results[name][rows]

    def _details(self, rows: Array) -> "Results":
        """Those of the whole batch, of which these rows at least are filled in."""
        import numpy as np

        from wartui_engine.war.runs.batches import details_of

        if self.is_replayed is None:
            self.is_replayed = np.zeros(len(self.numbers), bool)
        rows = rows[~self.is_replayed[rows]]
        if len(rows) or self.details is None:
            self.results["outcome"][rows], self.is_replayed[rows] = PLAYING, True
            table = self.table
            found = details_of(table.setup, table.seed, self.numbers, self.results, self.job)
            if self.details is None:
                self.details = found
            self.details[rows] = found[rows]
        return self.details
