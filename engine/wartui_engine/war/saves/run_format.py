"""The file format of a saved run or comparison, which docs/saved-runs.md describes."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np

from wartui_engine.errors import InputError, LimitError
from wartui_engine.quantities import MAX_SEED, checked_count
from wartui_engine.war.reproducing import setup_from_json, setup_to_json
from wartui_engine.war.runs.comparing import Comparison, comparison_of, parse_variation
from wartui_engine.war.runs.run import Run
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.saves.tally_format import tally_from_json, tally_to_json
from wartui_engine.war.setup import Setup

FORMAT = "wartui-run"
VERSION = 1
"""It also stands for the random stream and the rules: change either, and this must go up."""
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


@dataclass(frozen=True)
class SavedComparison:
    """A comparison, the set-up that it varies, and where it was going to stop."""

    setup: Setup
    comparison: Comparison
    stop: Stop

    @property
    def runs(self) -> list[Run]:
        return [row.run for row in self.comparison.rows]


Saved = SavedRun | SavedComparison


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
        "setup": _canonical(setup_to_json(saved.setup)),
        "vary": _canonical([str(each) for each in saved.comparison.variations]),
        "rows": "[" + ", ".join(_object_text(_run_texts(run)) for run in saved.runs) + "]",
    }
    return _object_text(texts) + "\n"


def _run_texts(run: Run) -> dict[str, str]:
    summed = {
        "setup": _canonical(setup_to_json(run.setup)),
        "seed": _canonical(run.seed),
        "tally": _canonical(tally_to_json(run.tally)),
    }
    return {"seconds": _canonical(run.seconds), "checksum": _canonical(_checksum(summed))} | summed


def _object_text(texts: Mapping[str, str]) -> str:
    return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in texts.items()) + "\n}"


def read_run(path: str | Path) -> SavedRun:
    """The run in a file. Anything else raises `InputError`, and the file is never changed."""
    saved = read_saved(Path(path))
    if isinstance(saved, SavedComparison):
        raise InputError(f"{path} holds a comparison: open it in the app, with wartui --resume.")
    return saved


def read_saved(path: Path) -> Saved:
    """As `read_run`, for a file that may hold a comparison."""
    document = _document_in(path)
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise InputError(
            f"{path} is in format version {version}, and this wartui reads version {VERSION}: "
            "upgrade wartui to open it."
        )
    try:
        return _saved_in(document)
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


def _saved_in(document: dict[str, Any]) -> Saved:
    if document["version"] != VERSION:
        raise InputError("its version is not one that exists")
    stop = Stop(**document["stop"])
    if "vary" not in document:
        return SavedRun(_run_in(document), stop)
    setup, runs = setup_from_json(document["setup"]), [_run_in(row) for row in document["rows"]]
    unplayed = comparison_of(setup, runs[0].seed, [*map(parse_variation, document["vary"])])
    if [row.run for row in unplayed.rows] != [Run(run.setup, run.seed) for run in runs]:
        raise InputError("its rows are not the set-ups that it varies")
    rows = (replace(row, run=run) for row, run in zip(unplayed.rows, runs, strict=True))
    return SavedComparison(setup, replace(unplayed, rows=tuple(rows)), stop)


def _run_in(document: dict[str, Any]) -> Run:
    seconds = float(document["seconds"])
    if not (isfinite(seconds) and seconds >= 0):
        raise InputError("its seconds are not a time")
    run = Run(
        setup_from_json(document["setup"]),
        checked_count(document["seed"], "seed", least=0, most=MAX_SEED),
        tally_from_json(document["tally"]),
        seconds,
    )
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
