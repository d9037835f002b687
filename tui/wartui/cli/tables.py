"""The results of `simulate` and `compare`, laid out for reading."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from wartui.cli.output import print_table
from wartui.text.figures import duration
from wartui.text.stops import limit_met, stop_options, stop_text
from wartui.text.war import (
    FEAT_NAMES,
    OUTCOME_NAMES,
    exact_lengths,
    exact_method,
    feat_figure,
    length_figures,
    mean_text,
    other_outcomes,
    rate_text,
    share_text,
    shared_title,
    stage_names,
)
from wartui_engine.intervals import Estimate
from wartui_engine.platforms import command_line
from wartui_engine.war.exact.deals import is_one_game, nth_deal
from wartui_engine.war.exact.odds import ExactOdds
from wartui_engine.war.naming import title
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.reproducing import play_command
from wartui_engine.war.runs.comparing import Comparison
from wartui_engine.war.runs.run import Run
from wartui_engine.war.runs.stages import stages_of, thinned
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.tally import Feat, Tally
from wartui_engine.war.setup import MAX_GAMES, Setup
from wartui_engine.wording import counted, percent

_MOST_STAGES = 9
_INTERRUPTED = "Interrupted: this is the result so far."


def print_run(run: Run, stop: Stop, saved_in: Path | None) -> None:
    tally = run.tally
    print(f"{title(run.setup)} · seed {run.seed}")
    one_game = is_one_game(run.setup)

    def shown(share: Estimate) -> str:
        return share_text(Estimate.exactly(share.estimate) if one_game else share)

    print(f"B wins {shown(tally.b_wins)} · {'exact' if one_game else '95% interval'}")
    pace = f"{duration(run.seconds)} · {rate_text(run.games_per_second)}"
    print(f"{counted(tally.games, 'game')} in {pace}")
    if (limit := limit_met(run, stop)) is None:
        print(_INTERRUPTED)
    elif limit.seconds and limit != stop:
        print(_out_of_time(limit))
    if one_game:
        print("Nothing is left to chance, so every game is the same one.")
    print()
    _print_outcomes(tally, shown)
    _print_lengths(length_figures(tally))
    _print_stages(run, shown)
    _print_notable(
        tally,
        {
            feat: play_command(run.setup, run.seed, held.game)
            for feat, held in tally.notable.items()
        },
    )
    if saved_in:
        # A run that has met its stop would only print the same again.
        onward = stop_options(Stop(games=min(10 * tally.games, MAX_GAMES))) if limit else []
        command = command_line(["wartui", "simulate", "--resume", str(saved_in), *onward])
        print(f"\nSaved. Carry it on with: {command}")


def print_exact(setup: Setup, odds: ExactOdds) -> None:
    tally = odds.tally
    print(title(setup))
    print(f"B wins {percent(odds.chances[Outcome.B], 4)} (exact)")
    print(f"{exact_method(odds)} in {duration(odds.seconds)}\n")
    rows = [
        [name, percent(odds.chances[outcome], 6), f"{tally.outcomes[outcome]:,}" if tally else ""]
        for outcome, name in OUTCOME_NAMES.items()
    ]
    print_table(rows, ["Outcome", "Chance", "Deals" if tally else ""])
    _print_lengths(exact_lengths(odds))
    if tally:
        deals = {feat: nth_deal(setup, held.game) for feat, held in tally.notable.items()}
        _print_notable(tally, {feat: play_command(deal) for feat, deal in deals.items()})


def print_comparison(comparison: Comparison, stop: Stop) -> None:
    names = [variation.name for variation in comparison.variations]
    others = other_outcomes(row.run.tally for row in comparison.rows)
    rows = []
    for row in comparison.rows:
        tally = row.run.tally
        shares = [share_text(tally.share(outcome)) for outcome in (Outcome.B, *others)]
        figures = [*shares, mean_text(tally.lengths.mean), f"{tally.games:,}"]
        rows.append([*row.values.values(), *(figures if tally.games else ["not played"])])
    print(shared_title(comparison))
    print(f"{counted(comparison.games, 'game')} in {duration(comparison.seconds)} · 95% intervals")
    if comparison.waiting(stop):
        print(_INTERRUPTED)
    elif (stop.games or stop.precision) and comparison.waiting(replace(stop, seconds=None)):
        print(_out_of_time(Stop(seconds=stop.seconds)))
    print()
    outcomes = [OUTCOME_NAMES[outcome] for outcome in (Outcome.B, *others)]
    print_table(rows, [*names, *outcomes, "Mean rounds", "Games"], "l" * len(names))


def _out_of_time(limit: Stop) -> str:
    return f"Stopped by the time limit of {stop_text(limit)}: for more, raise --seconds."


def _print_outcomes(tally: Tally, shown: Callable[[Estimate], str]) -> None:
    rows = [
        [OUTCOME_NAMES[outcome], f"{games:,}", shown(tally.share(outcome)) if games else ""]
        for outcome, games in tally.outcomes.items()
    ]
    print_table(rows, ["Outcome", "Games", "Share"])


def _print_lengths(figures: list[str]) -> None:
    print("\nGames that ended:", " · ".join(figures[:3]) or "none")
    if figures[3:]:
        print(" " * 17, " · ".join(figures[3:]))


def _print_stages(run: Run, shown: Callable[[Estimate], str]) -> None:
    stages = thinned(stages_of(run.tally), _MOST_STAGES)[1:]
    rows = [
        [name, shown(stage.reached), shown(stage.won)]
        for name, stage in zip(stage_names(stages, run.setup), stages, strict=True)
    ]
    if rows:
        print()
        print_table(rows, ["B has held", "Share of games", "B goes on to win"])


def _print_notable(tally: Tally, commands: Mapping[Feat, str]) -> None:
    rows = [
        [FEAT_NAMES[feat], feat_figure(feat, holder), commands[feat]]
        for feat, holder in tally.notable.items()
    ]
    if rows:
        print()
        print_table(rows, align="lrl")
