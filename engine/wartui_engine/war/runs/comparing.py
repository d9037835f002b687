"""Comparisons: every combination of some options' values, played side by side with one seed."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import inf, prod

from wartui_engine.errors import InputError, LimitError, blaming, quoted
from wartui_engine.jobs import COMPILING, Job
from wartui_engine.war.options import Cards, Number, Option
from wartui_engine.war.presets import PRESET, option_named, with_options
from wartui_engine.war.runs.run import DEFAULT_STOP, PLAYING, Run, play_on
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.setup import OPTIONS, Setup

MAX_ROWS = 200
_FIRST_TURN_GAMES = 16
_TURN_SECONDS = 0.2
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


@dataclass(frozen=True)
class Comparison:
    """All the rows as they stand at one moment. Each is the run that `simulate` would play."""

    variations: tuple[Variation, ...]
    rows: tuple[Variant, ...]

    @property
    def seed(self) -> int:
        return self.rows[0].run.seed

    @property
    def seconds(self) -> float:
        return sum(row.run.seconds for row in self.rows)

    @property
    def games(self) -> int:
        return sum(row.run.tally.games for row in self.rows)

    def waiting(self, stop: Stop) -> list[int]:
        """The rows still to be played. Games and precision are each row's; seconds are shared."""
        if self.seconds >= (stop.seconds or inf):
            return []
        return [place for place, row in enumerate(self.rows) if not stop.reached(row.run.tally, 0)]

    def fraction(self, stop: Stop) -> float | None:
        """About how much of the playing time is behind; None if there is no limit."""
        if not self.waiting(stop):
            return 1.0
        if stop == Stop():
            return None
        left = [stop.seconds_left(row.run.tally, row.run.seconds) for row in self.rows]
        needed = self.seconds + sum(inf if seconds is None else seconds for seconds in left)
        return min(self.seconds / (min(needed, stop.seconds or inf) or inf), 0.99)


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
    """Carry every row on to the stop, in short turns on all cores, yielding as `play_on` does.

    The turn goes to the row that has had least time, so a slow set-up cannot starve the others.
    """
    job = job or Job()
    job.report(None, COMPILING)
    rows = list(comparison.rows)
    while waiting := comparison.waiting(stop):
        place = min(waiting, key=lambda place: rows[place].run.seconds)
        turn = _turn(rows[place].run, stop, comparison.seconds)
        for run in play_on(rows[place].run, turn, threads=threads, job=_Turn(job)):
            rows[place] = replace(rows[place], run=run)
            comparison = replace(comparison, rows=tuple(rows))
            yield comparison
        job.report(comparison.fraction(stop), PLAYING)


class _Turn(Job):
    """Is cancelled with the comparison, but keeps one row's progress to itself."""

    def __init__(self, whole: Job) -> None:
        super().__init__()
        self._whole = whole

    @property
    def cancelled(self) -> bool:
        return self._whole.cancelled


def _turn(run: Run, stop: Stop, seconds_spent: float) -> Stop:
    """A turn ends at a count of games, as ending at a time would throw away batches under way."""
    affordable = min(int(run.games_per_second * _TURN_SECONDS), 16 * run.tally.games)
    games = min(run.tally.games + max(affordable, _FIRST_TURN_GAMES), stop.most_games)
    seconds = stop.seconds and run.seconds + max(stop.seconds - seconds_spent, 0.001)
    return Stop(games, stop.precision, seconds)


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
