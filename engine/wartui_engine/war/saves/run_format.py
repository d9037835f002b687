"""The file format of a saved run or comparison, which docs/saved-runs.md describes."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from itertools import islice, product
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np

from wartui_engine.errors import InputError, LimitError, quoted
from wartui_engine.jobs import Job
from wartui_engine.war.options import Cards
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.reproducing import setup_from_json, setup_to_json
from wartui_engine.war.runs.comparing import Comparison, Variant, compare_on
from wartui_engine.war.runs.run import Run, play_on
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.tally import Tally
from wartui_engine.war.runs.variations import parse_variation
from wartui_engine.war.saves.tally_format import (
    tally_from_json,
    tally_to_json,
    whole_from_json,
    whole_to_json,
)
from wartui_engine.war.setup import OPTIONS, Setup

FORMAT = "wartui-run"
VERSION = 2
"""It goes up when the meaning of a key changes. A new set-up option leaves it as it is."""
MAX_BYTES = 256 * 10**6
_SUMMED = ("setup", "seed", "tally")
_SLICE = 10_000


@dataclass(frozen=True)
class SavedRun:
    """A run, and where it was going to stop."""

    run: Run
    stop: Stop

    @property
    def runs(self) -> list[Run]:
        return [self.run]

    @property
    def setup(self) -> Setup:
        return self.run.setup

    def has_reached(self, stop: Stop) -> bool:
        return stop.reached(self.run.tally, self.run.seconds)

    def played_on(self, stop: Stop, threads: int | None, job: Job) -> Iterator["SavedRun"]:
        runs = play_on(self.run, stop, threads=threads, job=job)
        return (replace(self, run=run) for run in runs)


@dataclass(frozen=True)
class SavedComparison:
    """A comparison, the set-up that it varies, and where it was going to stop."""

    setup: Setup
    comparison: Comparison
    stop: Stop

    @property
    def runs(self) -> list[Run]:
        return [row.run for row in self.comparison.rows]

    def has_reached(self, stop: Stop) -> bool:
        return not self.comparison.waiting(stop)

    def played_on(self, stop: Stop, threads: int | None, job: Job) -> Iterator["SavedComparison"]:
        comparisons = compare_on(self.comparison, stop, threads=threads, job=job)
        return (replace(self, comparison=comparison) for comparison in comparisons)


Saved = SavedRun | SavedComparison
_RunReader = Callable[[dict[str, Any]], Run]


def run_text(saved: Saved) -> str:
    """One JSON object with a key a line, and the bulky tally last, so `head` shows what it is."""
    texts = {
        "format": _canonical(FORMAT),
        "version": _canonical(VERSION),
        "stop": _canonical(asdict(saved.stop)),
    }
    if isinstance(saved, SavedRun):
        return _object_text(texts | _run_texts(saved.run)) + "\n"
    texts |= {
        "setup": _setup_text(saved.setup),
        "vary": _canonical([str(each) for each in saved.comparison.variations]),
        "rows": "[" + ", ".join(_object_text(_run_texts(run)) for run in saved.runs) + "]",
    }
    return _object_text(texts) + "\n"


def _run_texts(run: Run) -> dict[str, str]:
    summed = {
        "setup": _setup_text(run.setup),
        "seed": _canonical(whole_to_json(run.seed)),
        "tally": _canonical(tally_to_json(run.tally)),
    }
    return {"seconds": _canonical(run.seconds), "checksum": _canonical(_checksum(summed))} | summed


def _object_text(texts: Mapping[str, str]) -> str:
    return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in texts.items()) + "\n}"


def read_run(path: str | Path) -> SavedRun:
    """The run in a file. Anything else raises `InputError`, and the file is never changed."""
    saved = read_saved(path)
    if isinstance(saved, SavedComparison):
        raise InputError(f"{path} holds a comparison: carry it on with wartui compare --resume.")
    return saved


def read_saved(path: str | Path, in_outline: bool = False) -> Saved:
    """As `read_run`, for a file that may hold a comparison.

    An outline is quick enough to list hundreds by. Its tallies have only the outcomes, unchecked.
    """
    document = _document_in(path := Path(path))
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise InputError(
            f"{path} is in format version {version}, and this wartui reads up to {VERSION}: "
            "upgrade wartui to open it."
        )
    try:
        return _saved_in(document, _outline_in if in_outline else _run_in)
    except _NewerOptionError as error:
        raise InputError(
            f"{path} has the set-up option {error}, which is new to this wartui: "
            "upgrade wartui to open it."
        ) from None
    except KeyError as error:
        raise _damaged(path, f"it lacks the key {error}") from None
    except InputError as error:
        raise _damaged(path, str(error).rstrip(".")) from None
    except (TypeError, ValueError, AttributeError, OverflowError, IndexError):
        raise _damaged(path, "a value has the wrong shape") from None


def _document_in(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            contents = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path} ({error.strerror}): check the path.") from None
    if len(contents) > MAX_BYTES:
        raise LimitError(f"{path} is over {MAX_BYTES // 10**6} MB, so it is not a saved run.")
    try:
        document = json.loads(contents)
    except (ValueError, RecursionError):
        if FORMAT.encode() in contents:
            raise _damaged(path, "it is cut short, or no longer JSON") from None
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{path} is not a saved run: name a file that simulate --save wrote.")
    return document


def _saved_in(document: dict[str, Any], run_in: _RunReader) -> Saved:
    if document["version"] not in range(1, VERSION + 1):
        raise InputError("its version is not one that exists")
    stop = Stop(**document["stop"])
    if "vary" not in document:
        saved: Saved = SavedRun(run_in(document), stop)
    else:
        comparison = _comparison_in([*map(run_in, document["rows"])], document["vary"])
        saved = SavedComparison(_setup_in(document), comparison, stop)
    for run in saved.runs:
        stop.check_fits(run.setup)
    return saved


def _comparison_in(runs: list[Run], vary: list[str]) -> Comparison:
    """The rows keep the set-ups that they were played with, though a default may have changed."""
    variations = tuple(map(parse_variation, vary))
    names = [variation.name for variation in variations]
    combinations = islice(product(*(each.values for each in variations)), len(runs) + 1)
    values = [dict(zip(names, combination, strict=True)) for combination in combinations]
    if not (
        names
        and len(values) == len(runs)
        and len({run.seed for run in runs}) == 1
        and all(map(_has_values, (run.setup for run in runs), values))
    ):
        raise InputError("its rows are not the set-ups that it varies")
    return Comparison(variations, tuple(map(Variant, values, runs)))


def _has_values(setup: Setup, values: Mapping[str, str]) -> bool:
    """A preset, a hand or an automatic value may stand in the set-up in another form."""
    return all(
        option.parse(text) in (None, getattr(setup, option.field))
        for name, text in values.items()
        if (option := OPTIONS.get(name)) and not isinstance(option, Cards)
    )


class _NewerOptionError(Exception):
    """A set-up has an option that a later version added."""


def _setup_in(document: dict[str, Any]) -> Setup:
    """A later version writes its new options only where they are used, as this one does."""
    for key in document["setup"].keys() - {option.field for option in OPTIONS.values()}:
        raise _NewerOptionError(quoted(key))
    return setup_from_json(document["setup"])


def _setup_text(setup: Setup) -> str:
    """Those defaults that follow from other options are written out, in case their rule changes."""
    kept = {*setup.choices(), "deal", "max_rounds"}
    return _canonical({key: value for key, value in setup_to_json(setup).items() if key in kept})


def _outline_in(document: dict[str, Any]) -> Run:
    outcomes = {Outcome(name): int(games) for name, games in document["tally"]["outcomes"].items()}
    return Run(_setup_in(document), whole_from_json(document["seed"]), Tally(outcomes=outcomes))


def _run_in(document: dict[str, Any]) -> Run:
    seconds = float(document["seconds"])
    if not (isfinite(seconds) and seconds >= 0):
        raise InputError("its seconds are not a time")
    setup = _setup_in(document)
    seed = whole_from_json(document["seed"])
    run = Run(setup, seed, tally_from_json(document["tally"], setup), seconds)
    # Counts can agree and still belong to other games, as after an edit of the seed or a rule.
    if document["checksum"] != _checksum({key: _canonical(document[key]) for key in _SUMMED}):
        raise InputError("its set-up, seed or tally has changed since it was saved")
    return run


def _canonical(value: object) -> str:
    """JSON with sorted keys and no spaces. An array goes by slices, so other threads get a turn."""
    if isinstance(value, np.ndarray):
        slices = (value[start : start + _SLICE] for start in range(0, len(value), _SLICE))
        return "[" + ",".join(_canonical(each.tolist())[1:-1] for each in slices) + "]"
    if isinstance(value, dict):
        pairs = (f"{_canonical(key)}:{_canonical(value[key])}" for key in sorted(value))
        return "{" + ",".join(pairs) + "}"
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def _checksum(texts: Mapping[str, str]) -> str:
    return sha256("\n".join(texts[key] for key in _SUMMED).encode()).hexdigest()


def _damaged(path: Path, cause: str) -> InputError:
    return InputError(f"{path} is damaged ({cause}): restore a copy, or start a new run.")
