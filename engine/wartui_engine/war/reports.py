"""Results as JSON objects and flat rows, for scripts. docs/commands.md lists the keys."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wartui_engine.intervals import Estimate
from wartui_engine.platforms import command_line
from wartui_engine.quantities import ROUND_SECONDS
from wartui_engine.war.exact.deals import nth_deal
from wartui_engine.war.exact.odds import ExactOdds
from wartui_engine.war.reproducing import arguments, play_command, setup_to_json
from wartui_engine.war.runs.breakdowns import Bracket, by_length, by_top_cards_dealt, stages_of
from wartui_engine.war.runs.comparing import Comparison
from wartui_engine.war.runs.run import Run
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.tally import Feat, Tally
from wartui_engine.war.setup import OPTIONS, Setup

Report = dict[str, Any]

_PERCENTILES = (10, 25, 75, 90, 99)
_NOT_FLAT = (
    *("setup", "varied", "notable", "top_cards", "top_cards_count_the_deal", "by_a_aces"),
    *("by_b_aces", "by_rounds", "chances", "deals", "positions"),
)


def run_report(run: Run, stopped_by: str | None = None, pace: float = ROUND_SECONDS) -> Report:
    tally = run.tally
    plays = {
        feat: play_command(run.setup, run.seed, holder.game)
        for feat, holder in tally.notable.items()
    }
    rerun = ["wartui", "simulate", *arguments(run.setup, run.seed), "--games", str(tally.games)]
    exact = tally.exact and tally.games > 0
    chances = {outcome: tally.share(outcome).estimate for outcome in tally.outcomes}
    return (
        {"setup": setup_to_json(run.setup), "seed": run.seed, "exact": exact}
        | _tally_report(tally, plays, pace)
        | ({"chances": chances, "deals": 1, "positions": None} if exact else {})
        | {"seconds": run.seconds, "stopped_by": stopped_by}
        | {"command": command_line(rerun) if tally.games else None}
    )


def exact_report(setup: Setup, seed: int, odds: ExactOdds, pace: float = ROUND_SECONDS) -> Report:
    """The keys of `run_report`, with intervals of no width. A chain has chances, not counts."""
    tally = odds.tally or Tally.blank(setup)
    plays = {
        feat: play_command(nth_deal(setup, holder.game)) for feat, holder in tally.notable.items()
    }
    report = _tally_report(tally, plays, pace)
    if odds.tally is None:
        wins = {seat: _interval(Estimate.exactly(odds.chances[seat])) for seat in setup.seats}
        mean = None if odds.mean_rounds is None else Estimate.exactly(odds.mean_rounds)
        report |= {
            "games": None,
            "outcomes": dict(odds.chances),
            "wins": wins,
            "b_wins": wins[setup.seats[1]],
        }
        report["rounds"] |= _mean(mean) | {"median": odds.median_rounds}
        report["minutes"] = _minutes(report["rounds"], pace)
    return (
        {"setup": setup_to_json(setup), "seed": seed, "exact": True}
        | report
        | {"chances": dict(odds.chances), "deals": odds.deals, "positions": odds.positions}
        | {"seconds": odds.seconds, "stopped_by": "exact"}
        | {"command": command_line(["wartui", "simulate", *arguments(setup), "--exact"])}
    )


def comparison_report(
    comparison: Comparison,
    stop: Stop | None = None,
    order: Sequence[int] | None = None,
    against: int = 0,
    pace: float = ROUND_SECONDS,
) -> Report:
    """The rows in `order`. With the `stop`, each says what ended it, and how far it differs."""
    rows = []
    differences = comparison.differences(stop.follow, against) if stop else []
    for place in order or range(len(comparison.rows)):
        row = comparison.rows[place]
        report = {"varied": dict(row.values)} | run_report(row.run, pace=pace)
        if stop:
            difference = differences[place]
            report["stopped_by"] = comparison.stopped_by(place, stop) or "signal"
            report["difference"] = _interval(difference) | {
                "beyond_chance": difference is not None and not difference.holds(0)
            }
        rows.append(report)
    return {
        "vary": {variation.name: variation.values for variation in comparison.variations},
        "seed": comparison.seed,
        "seconds": comparison.seconds,
        **(
            {"follow": stop.follow, "against": dict(comparison.rows[against].values)}
            if stop
            else {}
        ),
        "rows": rows,
    }


def flat_record(report: Report) -> Report:
    """A run's report as one row of a table: what was varied, the figures, and the set-up."""
    setup: Report = report["setup"]
    varied = {
        name.replace("-", "_"): setup[OPTIONS[name].field] if name in OPTIONS else text
        for name, text in report.get("varied", {}).items()
    }
    figures = {key: value for key, value in report.items() if key not in _NOT_FLAT}
    return varied | dict(_flattened(figures)) | setup


def comparison_records(comparison: Comparison) -> list[Report]:
    """With no stop to go by, nothing says what stopped a row."""
    records = map(flat_record, comparison_report(comparison)["rows"])
    return [{key: value for key, value in row.items() if key != "stopped_by"} for row in records]


def _tally_report(tally: Tally, plays: Mapping[Feat, str], pace: float) -> Report:
    lengths, longest = tally.lengths, tally.notable.get(Feat.LONGEST)
    rounds = (
        _mean(lengths.mean)
        | {"median": lengths.median, "min": lengths.percentile(0), "max": lengths.longest}
        | {f"p{percent}": lengths.percentile(percent) for percent in _PERCENTILES}
    )
    return {
        "games": tally.games,
        "outcomes": dict(tally.outcomes),
        "b_wins": _interval(tally.estimate("b")),
        "wins": {seat: _interval(tally.estimate(seat)) for seat in tally.seats},
        "rounds": rounds,
        "minutes": _minutes(rounds, pace),
        "wars": _mean(tally.wars_per_game),
        "longest_game": longest.game if longest else None,
        "notable": {
            feat: {"game": holder.game, **_figure(feat, holder.figure), "command": plays[feat]}
            for feat, holder in tally.notable.items()
        },
        "top_cards": [
            {
                "at_least": stage.top_cards,
                "games": stage.games,
                "reached": _interval(stage.reached),
                "b_wins": _interval(stage.won),
            }
            for stage in stages_of(tally)
        ],
        "top_cards_count_the_deal": tally.counts_the_deal,
        "by_a_aces": [*map(_bracket, by_top_cards_dealt(tally, "a"))],
        "by_b_aces": [*map(_bracket, by_top_cards_dealt(tally, "b"))],
        "by_rounds": [*map(_bracket, by_length(tally))],
    }


def _bracket(bracket: Bracket) -> Report:
    return {
        "least": bracket.least,
        "most": bracket.most,
        "games": bracket.games,
        "share": _interval(bracket.share),
        "wins": {seat: _interval(chance) for seat, chance in bracket.wins.items()},
        "rounds": _mean(bracket.rounds),
    }


def _minutes(rounds: Report, pace: float) -> Report:
    return {"round_seconds": pace} | {
        key: None if rounds[key] is None else rounds[key] * pace / 60
        for key in ("mean", "median", "p90")
    }


def _interval(figure: Estimate | None) -> Report:
    ends = (figure.low, figure.high) if figure and figure.bounded else (None, None)
    return {"estimate": figure.estimate if figure else None, "low": ends[0], "high": ends[1]}


def _mean(figure: Estimate | None) -> Report:
    return dict(zip(("mean", "mean_low", "mean_high"), _interval(figure).values(), strict=True))


def _figure(feat: Feat, figure: int) -> Report:
    return {} if feat is Feat.CYCLE else {"wars" if feat is Feat.MOST_WARS else "rounds": figure}


def _flattened(report: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for key, value in report.items():
        if isinstance(value, Mapping):
            yield from ((f"{key}_{inner}", part) for inner, part in _flattened(value))
        else:
            yield key, value
