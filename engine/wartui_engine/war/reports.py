"""Results as JSON and CSV, for scripts and spreadsheets. docs/simulate.md lists the keys."""

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from wartui_engine.intervals import Estimate
from wartui_engine.platforms import command_line
from wartui_engine.war.exact.deals import nth_deal
from wartui_engine.war.exact.odds import ExactOdds
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.reproducing import arguments, play_command, setup_to_json
from wartui_engine.war.runs.comparing import Comparison
from wartui_engine.war.runs.run import Run
from wartui_engine.war.runs.stages import stages_of
from wartui_engine.war.runs.tally import Feat, Tally
from wartui_engine.war.setup import Setup

Report = dict[str, Any]

_PERCENTILES = (10, 25, 75, 90, 99)
_NOT_IN_CSV = ("setup", "exact", "notable", "top_cards")
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def run_report(run: Run) -> Report:
    tally = run.tally
    plays = {
        feat: play_command(run.setup, run.seed, holder.game)
        for feat, holder in tally.notable.items()
    }
    rerun = ["wartui", "simulate", *arguments(run.setup, run.seed), "--games", str(tally.games)]
    return (
        {"setup": setup_to_json(run.setup), "seed": run.seed, "exact": False}
        | _tally_report(tally, plays)
        | {"seconds": run.seconds, "command": command_line(rerun) if tally.games else None}
    )


def exact_report(setup: Setup, seed: int, odds: ExactOdds) -> Report:
    """The keys of `run_report`, with intervals of no width. A chain has chances, not counts."""
    tally = odds.tally or Tally()
    plays = {
        feat: play_command(nth_deal(setup, holder.game)) for feat, holder in tally.notable.items()
    }
    report = _tally_report(tally, plays, exact=True)
    if odds.tally is None:
        report |= {"games": None, "outcomes": dict(odds.chances)}
        mean = _interval(None if odds.mean_rounds is None else Estimate.exactly(odds.mean_rounds))
        report["rounds"] |= _mean(mean) | {"median": odds.median_rounds}
    return (
        {"setup": setup_to_json(setup), "seed": seed, "exact": True}
        | report
        | {
            "b_wins": _interval(Estimate.exactly(odds.chances[Outcome.B])),
            "chances": dict(odds.chances),
            "deals": odds.deals,
            "positions": odds.positions,
            "seconds": odds.seconds,
            "command": command_line(["wartui", "simulate", *arguments(setup), "--exact"]),
        }
    )


def comparison_report(comparison: Comparison) -> Report:
    return {
        "vary": {variation.name: variation.values for variation in comparison.variations},
        "seed": comparison.seed,
        "seconds": comparison.seconds,
        "rows": [{"varied": dict(row.values)} | run_report(row.run) for row in comparison.rows],
    }


def comparison_csv(comparison: Comparison) -> str:
    """A line a row: the varied options, the figures, and then the rest of the set-up."""
    records = []
    for row in comparison.rows:
        report = run_report(row.run)
        varied = {name.replace("-", "_"): value for name, value in row.values.items()}
        figures = {key: value for key, value in report.items() if key not in _NOT_IN_CSV}
        records.append(varied | dict(_flattened(figures)) | report["setup"])
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(records[0])
    writer.writerows(map(spreadsheet_cell, record.values()) for record in records)
    return text.getvalue()


def spreadsheet_cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets the apostrophe that keeps it text."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"'{value}" if isinstance(value, str) and value.startswith(_STARTS_A_FORMULA) else value


def _tally_report(tally: Tally, plays: Mapping[Feat, str], exact: bool = False) -> Report:
    def interval(figure: Estimate | None) -> Report:
        return _interval(Estimate.exactly(figure.estimate) if figure and exact else figure)

    def average(figure: Estimate | None, total: int) -> Report:
        """One game has a mean, though it shows no spread."""
        if figure or not lengths.games:
            return interval(figure)
        return _interval(Estimate.exactly(total) if exact else None) | {"estimate": float(total)}

    lengths, longest = tally.lengths, tally.notable.get(Feat.LONGEST)
    return {
        "games": tally.games,
        "outcomes": dict(tally.outcomes),
        "b_wins": interval(tally.b_wins if tally.games else None),
        "rounds": _mean(average(lengths.mean, lengths.total))
        | {"median": lengths.median, "min": lengths.percentile(0), "max": lengths.longest}
        | {f"p{percent}": lengths.percentile(percent) for percent in _PERCENTILES},
        "wars": _mean(average(tally.wars_per_game, tally.wars)),
        "longest_game": longest.game if longest else None,
        "notable": {
            feat: {"game": holder.game, **_figure(feat, holder.figure), "command": plays[feat]}
            for feat, holder in tally.notable.items()
        },
        "top_cards": [
            {
                "at_least": stage.top_cards,
                "games": stage.games,
                "reached": interval(stage.reached),
                "b_wins": interval(stage.won),
            }
            for stage in stages_of(tally)
        ],
    }


def _interval(figure: Estimate | None) -> Report:
    return asdict(figure) if figure else dict.fromkeys(("estimate", "low", "high"))


def _mean(interval: Report) -> Report:
    return dict(zip(("mean", "mean_low", "mean_high"), interval.values(), strict=True))


def _figure(feat: Feat, figure: int) -> Report:
    return {} if feat is Feat.CYCLE else {"wars" if feat is Feat.MOST_WARS else "rounds": figure}


def _flattened(report: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for key, value in report.items():
        if isinstance(value, Mapping):
            yield from ((f"{key}_{inner}", part) for inner, part in value.items())
        else:
            yield key, value
