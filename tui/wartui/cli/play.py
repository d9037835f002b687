"""`wartui play`."""

import sys
from functools import partial
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from wartui.cli.output import JsonFlag, print_json, run_job
from wartui.cli.setup_options import NO_OPTIONS, SetupOptions
from wartui.cli.simulate import RoundSeconds
from wartui.export import NO_PLOT, PlotOptions
from wartui.text.figures import game_time_text, pace_from_option
from wartui_engine.errors import InputError, LimitError
from wartui_engine.jobs import Job
from wartui_engine.quantities import parse_count

if TYPE_CHECKING:
    from wartui.widgets.plot.chart import Chart
    from wartui_engine.war import Transcript

EXAMPLES = (
    "wartui play --seed 7 --game 3",
    'wartui play --a "A K 10 2" --b "Q J 10 3" --pickup winner-first',
    "wartui play --preset codingame --file deal.txt --json",
    "wartui play --players 4 --preset family --plot game.png",
)


def play(
    *,
    options: SetupOptions = NO_OPTIONS,
    game: Annotated[str, Parameter(metavar="N")] = "0",
    round_seconds: RoundSeconds = None,
    json: JsonFlag = False,
    log: Annotated[bool, Parameter(negative=(), show_default=False)] = False,
    plot: PlotOptions = NO_PLOT,
) -> None:
    """Play one game of War, and print it round by round.

    Parameters
    ----------
    game
        Which of the seed's games to play, counted from 0.
    log
        With --json, add every round.
    """
    from wartui_engine.war import Transcript

    if log and not json:
        raise InputError("--log adds the rounds to the JSON, and the text has them: add --json.")
    number, pace = parse_count(game, "game", least=0), pace_from_option(round_seconds)
    setup, seed = options.resolve()
    transcript = run_job(partial(Transcript.of, setup, seed, number), lambda _job: "playing…")
    # The picture comes first, so that a reader such as `head` cannot cut it off.
    plot.write(transcript.heading, lambda: run_job(partial(_charts, transcript)))
    if json and not log:
        print_json(transcript.summary(pace))
    elif json:
        sys.stdout.writelines(transcript.as_json(pace))
    else:
        sys.stdout.writelines(transcript.as_text(game_time_text(transcript.result.rounds, pace)))


def _charts(transcript: "Transcript", job: Job) -> "list[Chart]":
    """Step's charts of the whole game: the cards held and, if luck plays a part, the chances."""
    from wartui.step.timeline import Timeline, usually_watched
    from wartui_engine.war import REVIEW_LIMIT, Forecast, review_game

    setup, rounds = transcript.setup, transcript.result.rounds
    if rounds > REVIEW_LIMIT:
        raise LimitError(
            f"--plot draws games of up to {REVIEW_LIMIT:,} rounds, and this one has {rounds:,}: "
            "lower max-rounds, or drop --plot."
        )
    review = review_game(setup, transcript.seed, transcript.game, job)
    job.report(None, "working out the chances")
    chances = Forecast(review).curve(job=job) if setup.chance_in_play else {}
    return [
        Timeline(review, chances, rounds, rounds, of_cards, usually_watched(setup)).on_paper()
        for of_cards in ((True, False) if chances else (True,))
    ]
