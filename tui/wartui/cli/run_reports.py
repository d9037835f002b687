"""The results of `simulate` and `compare`, laid out for reading."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from wartui.cli.output import print_csv, print_table, run_job
from wartui.export import columns_of
from wartui.text import comparing, war
from wartui.text.figures import duration, pace_text
from wartui.text.stops import COMMAND_STOP, limit_met, stop_options, stop_text
from wartui_engine.platforms import command_line
from wartui_engine.war import (
    MAX_GAMES,
    Comparison,
    ExactOdds,
    Feat,
    Run,
    SavedComparison,
    SavedRun,
    Session,
    Setup,
    Stop,
    Tally,
    Work,
    flat_record,
    has_sorted_hand,
    nth_deal,
    play_command,
    simulate,
    title,
)
from wartui_engine.wording import counted, percent

_MOST_GROUPS = 10
_SECOND_ANSWER_SECONDS = 3
_SORTED = "A hand is typed in sorted order, and was played in that order."
_INTERRUPTED = "Interrupted: this is the result so far."


def print_records(reports: Iterable[dict[str, Any]]) -> None:
    print_csv(columns_of(map(flat_record, reports)))


def print_run(session: Session[SavedRun], pace: float, threads: int | None) -> None:
    run, stop = session.latest.run, session.stop
    tally, limit = run.tally, limit_met(run, stop)
    print(war.run_title(run))
    if not tally.games:
        print(
            f"No game finished in {duration(run.seconds)}: raise --seconds, or lower --max-rounds."
        )
        return
    answer = tally.estimate(stop.follow)
    certainty = " · exact" if tally.exact else " · 95% interval"
    print(war.answer_text(stop.follow, answer) + certainty * bool(answer and answer.bounded))
    speed = f"{duration(run.seconds)} · {war.rate_text(run.games_per_second)}"
    print(f"{counted(tally.games, 'game')} in {speed}")
    if limit is None:
        print(_INTERRUPTED)
    elif limit.seconds and limit != stop:
        print(_out_of_time(limit))
    if tally.exact:
        print("Nothing is left to chance, so every game is the same one.")
    if limit:
        _print_shuffled_answer(run.setup, run.seed, stop, threads)
    rows = [
        [war.OUTCOME_NAMES[name], f"{games:,}", war.share_text(tally.share(name)) if games else ""]
        for name, games in tally.outcomes.items()
    ]
    print()
    print_table(rows, ["Outcome", "Games", "Share"])
    _print_lengths(war.length_figures(tally), war.cap_text(run), war.minutes_text(tally, pace))
    _print_breakdowns(run, stop.follow)
    games = {feat: held.game for feat, held in tally.notable.items()}
    _print_notable(tally, {feat: play_command(run.setup, run.seed, games[feat]) for feat in games})
    _print_how_to_go_on("simulate", session)


def print_exact(
    setup: Setup, seed: int, odds: ExactOdds, follow: str, pace: float, threads: int | None
) -> None:
    tally = odds.tally
    print(title(setup))
    print(f"{war.exact_answer(odds, follow)[1]} (exact)")
    print(f"{war.exact_method(odds)} in {duration(odds.seconds)}")
    _print_shuffled_answer(setup, seed, replace(COMMAND_STOP, follow=follow), threads)
    rows = [
        [war.OUTCOME_NAMES[name], percent(chance, 6), f"{tally.outcomes[name]:,}" if tally else ""]
        for name, chance in odds.chances.items()
    ]
    print()
    print_table(rows, ["Outcome", "Chance", "Deals" if tally else ""])
    _print_lengths(war.exact_lengths(odds), *war.exact_notes(setup, odds, pace))
    if tally:
        deals = {feat: nth_deal(setup, held.game) for feat, held in tally.notable.items()}
        _print_notable(tally, {feat: play_command(deal) for feat, deal in deals.items()})


def print_comparison(
    session: Session[SavedComparison], order: Sequence[int], against: int, pace: float
) -> None:
    comparison, stop = session.latest.comparison, session.stop
    print(comparing.shared_title(comparison))
    print(f"{counted(comparison.games, 'game')} in {duration(comparison.seconds)} · 95% intervals")
    if comparison.waiting(stop):
        print(_INTERRUPTED)
    elif (stop.games or stop.precision) and comparison.waiting(replace(stop, seconds=None)):
        print(_out_of_time(Stop(seconds=stop.seconds)))
    print()
    _print_rows(comparison, order, stop.follow, against, pace)
    if len(comparison.variations) == 2:
        about = comparing.grid_title, comparing.grid_margin
        print("\n" + " · ".join(filter(None, (each(comparison, stop.follow) for each in about))))
        print_table(comparing.grid_rows(comparison, stop.follow, against))
    base = " and ".join(" ".join(pair) for pair in comparison.rows[against].values.items())
    print(f"\n▲ and ▼ mark a difference from {base} that is beyond chance.")
    print(
        f"Times are at {pace_text(pace)}.", *comparing.comparison_notes(comparison, True), sep="\n"
    )
    setups = [row.run.setup for row in comparison.rows]
    if any(map(has_sorted_hand, setups)) and not any(setup.shuffle for setup in setups):
        print(f"{_SORTED} For both answers, add --vary shuffle.")
    _print_how_to_go_on("compare", session)


def _print_rows(
    comparison: Comparison, order: Sequence[int], follow: str, against: int, pace: float
) -> None:
    names = [variation.name for variation in comparison.variations]
    columns = comparing.figure_columns(comparison, order, follow, against, pace)
    figures = [column for column in columns if column.sort != "wars"]
    rows = [
        [*comparison.rows[place].values.values(), *(column.cells[line] for column in figures)]
        for line, place in enumerate(order)
    ]
    print_table(rows, [*names, *(column.heading for column in figures)], "l" * len(names))


def _out_of_time(limit: Stop) -> str:
    return f"Stopped by the time limit of {stop_text(limit)}: for more, raise --seconds."


def _print_shuffled_answer(setup: Setup, seed: int, stop: Stop, threads: int | None) -> None:
    """People type a hand sorted when they only mean which cards it has."""
    if not has_sorted_hand(setup):
        return
    brief = replace(
        stop, seconds=min(stop.seconds or _SECOND_ANSWER_SECONDS, _SECOND_ANSWER_SECONDS)
    )
    shuffled = replace(setup, shuffle=True)
    tally = run_job(lambda job: simulate(shuffled, seed, brief, threads=threads, job=job)).tally
    print(f"\n{_SORTED}")
    print(f"With --shuffle: {war.answer_text(stop.follow, tally.estimate(stop.follow))}")


def _print_lengths(figures: list[str], *notes: str) -> None:
    print("\nGames that ended:", " · ".join(figures[:3]) or "none")
    if figures[3:]:
        print(" " * 17, " · ".join(figures[3:]))
    for note in filter(None, notes):
        print(note)


def _print_breakdowns(run: Run, follow: str) -> None:
    """The last, by length, is the longest, so it is printed only where there is no other."""
    *others, last = war.breakdowns(run, follow)
    for breakdown in others or [last] * (len(last.rows) > 1):
        rows = [
            [name, war.share_text(share), war.followed_text(breakdown.follow, figure)]
            for name, share, figure in breakdown.at_most(_MOST_GROUPS)
        ]
        print()
        print_table(rows, breakdown.header)
        if hidden := len(breakdown.rows) - len(rows):
            print(f"{counted(hidden, 'more row')} not shown.")


def _print_notable(tally: Tally, commands: Mapping[Feat, str]) -> None:
    rows = [
        [war.FEAT_NAMES[feat], war.feat_figure(feat, holder), commands[feat]]
        for feat, holder in tally.notable.items()
    ]
    if rows:
        print()
        print_table(rows, align="lrl")


def _print_how_to_go_on(command: str, session: Session[Work]) -> None:
    if session.autosave is None or session.trouble:
        return
    saved = session.saved
    further = Stop(games=min(10 * max(run.tally.games for run in saved.runs) or 1, MAX_GAMES))
    # What has met its goal would only print the same again.
    onward: list[str] = stop_options(further) if saved.has_reached(saved.stop) else []
    words = ["wartui", command, "--resume", str(session.autosave.path), *onward]
    print(f"\nSaved. Carry it on with: {command_line(words)}")
