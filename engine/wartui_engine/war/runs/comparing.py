"""Comparisons: every combination of some options' values, played side by side with one seed."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import inf, prod
from typing import Any

from wartui_engine.errors import InputError, blaming, quoted
from wartui_engine.intervals import LEVEL, Estimate
from wartui_engine.jobs import COMPILING, Job, Subjob
from wartui_engine.quantities import checked_count
from wartui_engine.war.options import not_a_choice
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.presets import option_named, with_options
from wartui_engine.war.runs.run import DEFAULT_STOP, PLAYING, Run, play_on
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.tally import LENGTH, Tally
from wartui_engine.war.runs.variations import MAX_ROWS, Variation, parse_variations, too_many_rows
from wartui_engine.war.setup import Setup

_FIRST_TURN_ROUNDS = 10_000
_TURN_SECONDS = 0.2
_MOST_TIMES_ANOTHERS_SECONDS = 4


@dataclass(frozen=True)
class Variant:
    """A row of a comparison: the value of each varied option, and the run with those values."""

    values: Mapping[str, str]
    run: Run


@dataclass(frozen=True, repr=False)
class Comparison:
    """All the rows as they stand at one moment. Each is the run that `simulate` would play."""

    variations: tuple[Variation, ...]
    rows: tuple[Variant, ...]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """A flat record for each row, as `pandas.DataFrame` takes them."""
        from wartui_engine.war.reports import comparison_records

        return iter(comparison_records(self))

    def __repr__(self) -> str:
        rows = (
            " ".join(f"{name}={value}" for name, value in row.values.items())
            + f": {row.run.tally!r}"
            for row in self.rows
        )
        return "\n  ".join([f"Comparison with seed {self.seed}", *rows])

    @property
    def seed(self) -> int:
        return self.rows[0].run.seed

    @property
    def seconds(self) -> float:
        return sum(row.run.seconds for row in self.rows)

    @property
    def games(self) -> int:
        return sum(row.run.tally.games for row in self.rows)

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """Those that any row can have."""
        return max((row.run.setup.outcomes for row in self.rows), key=len)

    @property
    def columns(self) -> list[str]:
        """What the rows can be sorted by."""
        varied = [variation.name for variation in self.variations]
        figures = [*map(str, self.outcomes), LENGTH, "median", "wars", "games"]
        return [*varied, *(name for name in figures if name not in varied)]

    def afresh(self, seed: int) -> "Comparison":
        """The same rows before any game."""
        rows = (replace(row, run=Run(row.run.setup, seed)) for row in self.rows)
        return replace(self, rows=tuple(rows))

    def order(self, by: str | None, descending: bool = False) -> list[int]:
        """The places of the rows, sorted by one of `columns`. A row without a figure goes last."""
        if by is None:
            return list(range(len(self.rows)))
        if by not in self.columns:
            raise not_a_choice("sort", by, self.columns)
        listed = {variation.name: variation.values for variation in self.variations}
        keys = [
            listed[by].index(row.values[by]) if by in listed else _figure(row.run.tally, by)
            for row in self.rows
        ]
        signed = [inf if key is None else -key if descending else key for key in keys]
        return sorted(range(len(keys)), key=signed.__getitem__)

    def differences(self, follow: str = "b", against: int = 0) -> list[Estimate | None]:
        """Each other row's figure less that of the row `against`.

        One whose interval leaves out 0 is beyond chance. The intervals allow for the shared seed
        and for the number of rows: if no row really differs, all of them hold 0 at least 95% of
        the time.
        """
        checked_count(against, "against", least=0, most=len(self.rows) - 1)
        level = 1 - (1 - LEVEL) / max(len(self.rows) - 1, 1)
        figures = [row.run.tally.estimate(follow, level=level) for row in self.rows]
        base = figures[against]
        return [
            figure - base if figure and base and place != against else None
            for place, figure in enumerate(figures)
        ]

    def stopped_by(self, place: int, stop: Stop) -> str | None:
        """As `Stop.met_by` for a row, whose clock is that of the whole comparison."""
        return stop.met_by(self.rows[place].run.tally, self.seconds)

    def waiting(self, stop: Stop) -> list[int]:
        """The rows still to be played. Games and precision are each row's; seconds are shared.

        A row that has not had a turn gets one, even if the time is up.
        """
        if self.seconds >= (stop.seconds or inf):
            return [place for place, row in enumerate(self.rows) if not row.run.seconds]
        return [place for place, row in enumerate(self.rows) if not stop.reached(row.run.tally, 0)]

    def fraction(self, stop: Stop) -> float | None:
        """About how much of the playing time is behind; None if there is no limit."""
        if not self.waiting(stop):
            return 1.0
        if not stop.limits:
            return None
        left = [stop.seconds_left(row.run.tally, row.run.seconds) for row in self.rows]
        needed = self.seconds + sum(inf if seconds is None else seconds for seconds in left)
        return min(self.seconds / (min(needed, stop.seconds or inf) or inf), 0.99)


def _figure(tally: Tally, column: str) -> float | None:
    if column in ("games", "median"):
        return tally.games if column == "games" else tally.over_by(50)
    if column in (LENGTH, "wars"):
        mean = tally.lengths.mean if column == LENGTH else tally.wars_per_game
        return mean.estimate if mean else None
    known = tally.games and column in tally.outcomes
    return tally.share(Outcome(column)).estimate if known else None


def comparison_of(
    setup: Setup, seed: int, variations: Sequence[Variation], fixed: Mapping[str, str] | None = None
) -> Comparison:
    """The rows before any game. The last variation changes fastest.

    `fixed` options are applied along with each row's, so they hold under a varied preset, and
    may be half of a set-up that a variation completes, such as one hand.
    """
    fixed = {option_named(name).name: text for name, text in (fixed or {}).items()}
    names = [variation.name for variation in variations]
    if not names:
        raise InputError("a comparison needs an option to vary, such as face-down=0,1,2,3.")
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"{repeated} is varied twice: list all of its values together.")
    if both := next((name for name in names if name in fixed), None):
        raise InputError(f"{both} is both set and varied: drop one of the two.")
    if (size := prod(len(variation.values) for variation in variations)) > MAX_ROWS:
        raise too_many_rows(size)
    rows = []
    for combination in product(*(variation.values for variation in variations)):
        values = dict(zip(names, combination, strict=True))
        with blaming("with " + " and ".join(f"{name} {quoted(values[name])}" for name in names)):
            rows.append(Variant(values, Run(with_options(setup, {**fixed, **values}), seed)))
    return Comparison(tuple(variations), tuple(rows))


def compare(
    setup: Setup,
    seed: int,
    vary: str,
    stop: Stop = DEFAULT_STOP,
    *,
    threads: int | None = None,
    job: Job | None = None,
) -> Comparison:
    """Play every row to the stop. `vary` is as for `parse_variations`."""
    unplayed = comparison_of(setup, seed, parse_variations(vary))
    return deque(compare_on(unplayed, stop, threads=threads, job=job), maxlen=1).pop()


def compare_on(
    comparison: Comparison, stop: Stop, *, threads: int | None = None, job: Job | None = None
) -> Iterator[Comparison]:
    """Carry every row on to the stop, in short turns on all cores, yielding as `play_on` does."""
    for row in comparison.rows:
        stop.check_fits(row.run.setup)
    job = job or Job()
    job.report(None, COMPILING)
    rows = list(comparison.rows)
    while waiting := comparison.waiting(stop):
        place = _next_to_play({each: rows[each].run for each in waiting})
        unplayed = sum(not rows[each].run.seconds for each in waiting)
        share = ((stop.seconds or inf) - comparison.seconds) / (unplayed or len(waiting))
        turn = _turn(rows[place].run, stop, share)
        for run in play_on(rows[place].run, turn, threads=threads, job=Subjob(job)):
            rows[place] = replace(rows[place], run=run)
            comparison = replace(comparison, rows=tuple(rows))
            yield comparison
        job.report(comparison.fraction(stop), PLAYING)


def _next_to_play(runs: Mapping[int, Run]) -> int:
    """The row with fewest games, whose interval is widest, unless it would starve the others."""
    least = min(run.seconds for run in runs.values())
    allowed = least and _MOST_TIMES_ANOTHERS_SECONDS * least + _TURN_SECONDS
    in_time = (place for place, run in runs.items() if run.seconds <= allowed)
    return min(in_time, key=lambda place: runs[place].tally.games)


def _turn(run: Run, stop: Stop, seconds: float) -> Stop:
    """A turn ends at a count of games, as ending at a time would throw away batches under way.

    But it never takes more than its share of the `seconds` that are left.
    """
    tally = run.tally
    affordable = min(int(run.games_per_second * min(_TURN_SECONDS, seconds / 2)), 16 * tally.games)
    fewest = max(int(_FIRST_TURN_ROUNDS / max(tally.sampling.long_game, 100)), 1)
    return replace(
        stop,
        games=min(tally.games + max(affordable, fewest), stop.most_games),
        seconds=stop.seconds and run.seconds + max(seconds, 0.001),
    )
