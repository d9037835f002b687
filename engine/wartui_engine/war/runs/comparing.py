"""Comparisons: every combination of some options' values, played side by side with one seed."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import inf, prod
from typing import Any

from wartui_engine.errors import InputError, LimitError, blaming, quoted
from wartui_engine.intervals import LEVEL, Estimate
from wartui_engine.jobs import COMPILING, Job
from wartui_engine.war.options import Cards, Number, Option, not_a_choice
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.presets import PRESET, option_named, with_options
from wartui_engine.war.runs.run import DEFAULT_STOP, PLAYING, Run, play_on
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.tally import LENGTH, Tally
from wartui_engine.war.setup import OPTIONS, Setup

MAX_ROWS = 200
_FIRST_TURN_ROUNDS = 10_000
_TURN_SECONDS = 0.2
_MOST_TIMES_ANOTHERS_SECONDS = 4
_RANGE = re.compile(r"([0-9]{1,10})\s*(?:\.\.|-)\s*([0-9]{1,10})")
_BARE_NAMES = "|".join(option.name for option in (PRESET, *OPTIONS.values()) if option.choices)
# Values have spaces too, as hands do, so only a space before an option's name parts two options.
_BETWEEN_OPTIONS = re.compile(
    rf";|(?<![,=\s])\s+(?=[\w-]+\s*=|(?:{_BARE_NAMES})(?![\w-]))", re.IGNORECASE
)


@dataclass(frozen=True)
class Variation:
    """An option, and the values to try as text."""

    name: str
    values: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.name}={','.join(self.values)}"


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


def parse_variation(text: str) -> Variation:
    """`face-down=0,1,2,3`, `face-down=0..3`, or a bare `pickup` for all of its choices."""
    name, _, listed = text.partition("=")
    option = option_named(name)
    words = [word.strip() for word in listed.split(",") if word.strip()] or option.choices
    if not words:
        raise InputError(f"{option.name} needs values to try: write {option.name}=V1,V2,…")
    values = [value for word in words for value in _values_of(option, word)]
    if len(values) > MAX_ROWS:
        raise _too_many(len(values))
    if repeated := next((value for value in values if values.count(value) > 1), None):
        raise InputError(f"{option.name} lists {quoted(repeated)} twice: keep one.")
    return Variation(option.name, tuple(values))


def parse_variations(text: str) -> list[Variation]:
    """Several in one field, between spaces or semicolons: `face-down=1..3 pickup`."""
    return [parse_variation(part) for part in _BETWEEN_OPTIONS.split(text) if part.strip()]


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
        raise _too_many(size)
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
        for run in play_on(rows[place].run, turn, threads=threads, job=_Turn(job)):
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


class _Turn(Job):
    """Is cancelled with the comparison, but keeps one row's progress to itself."""

    def __init__(self, whole: Job) -> None:
        super().__init__()
        self._whole = whole

    @property
    def cancelled(self) -> bool:
        return self._whole.cancelled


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


def _values_of(option: Option, word: str) -> list[str]:
    span = _RANGE.fullmatch(word) if isinstance(option, Number) else None
    if span is None:
        return [word if isinstance(option, Cards) else option.format(option.parse(word))]
    low, high = sorted(map(int, span.groups()))
    if high - low >= MAX_ROWS:
        raise _too_many(high - low + 1)
    return [option.format(option.parse(str(number))) for number in range(low, high + 1)]


def _too_many(rows: int) -> LimitError:
    return LimitError(
        f"a comparison has at most {MAX_ROWS} rows, and this one has {rows:,}: vary fewer values."
    )


@dataclass(frozen=True)
class Question:
    """A question that people ask, as the ordinary comparison that answers it."""

    text: str
    setup: Setup
    vary: str
    follow: str
    sort: str | None = None

    def comparison(self, seed: int, fixed: Mapping[str, str] | None = None) -> Comparison:
        return comparison_of(self.setup, seed, parse_variations(self.vary), fixed)


_FAIR = Setup(deal="fair")
_HABITS = "shuffle,high-first,low-first,winner-first"
QUESTIONS = {
    "ace": Question("What is an ace worth?", _FAIR, "a-aces=0..4", "a"),
    "pickup": Question(
        "Which way of picking up beats which?", _FAIR, f"a-pickup={_HABITS} b-pickup={_HABITS}", "a"
    ),
    "soonest": Question(
        "Which house rule ends the game soonest?",
        _FAIR,
        "face-down=1,3,5 pickup=shuffle,high-first won-cards",
        LENGTH,
        sort=LENGTH,
    ),
    "players": Question("How do more players change it?", _FAIR, "players=2..6", LENGTH),
    "variations": Question(
        "Do the four-aces puzzle's variations matter?",
        Setup(),
        "face-down=1,2 max-wars=none,1 pickup=shuffle,winner-first",
        "b",
    ),
}


def question_named(name: str) -> Question:
    if name not in QUESTIONS:
        raise not_a_choice("question", name, list(QUESTIONS))
    return QUESTIONS[name]


def ask(
    name: str,
    seed: int,
    stop: Stop = Stop(precision=0.002),  # noqa: B008 (it is frozen)
    *,
    threads: int | None = None,
    job: Job | None = None,
) -> Comparison:
    """Answer one of `QUESTIONS`. The precision is of what that question follows."""
    question = question_named(name)
    stop = replace(stop, follow=question.follow)
    return compare(question.setup, seed, question.vary, stop, threads=threads, job=job)
