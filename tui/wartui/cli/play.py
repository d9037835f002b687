"""`wartui play`."""

import sys
from typing import Annotated

from cyclopts import Parameter

from wartui.cli.output import JsonFlag, print_json, run_job
from wartui.cli.setup_options import NO_OPTIONS, SetupOptions
from wartui_engine.errors import InputError
from wartui_engine.quantities import parse_count

EXAMPLES = (
    "wartui play --seed 7 --game 3",
    'wartui play --a "A K 10 2" --b "Q J 10 3" --pickup winner-first',
    "wartui play --preset codingame --file deal.txt --json",
)


def play(
    *,
    options: SetupOptions = NO_OPTIONS,
    game: Annotated[str, Parameter(metavar="N")] = "0",
    json: JsonFlag = False,
    log: Annotated[bool, Parameter(negative=(), show_default=False)] = False,
) -> None:
    """Play one game of War, and print it round by round.

    Parameters
    ----------
    game
        Which of the seed's games to play, counted from 0.
    log
        With --json, add every round.
    """
    from wartui_engine.war.review.transcript import Transcript

    if log and not json:
        raise InputError("--log adds the rounds to the JSON, and the text has them: add --json.")
    number = parse_count(game, "game", least=0)
    setup, seed = options.resolve()
    transcript = run_job(lambda _job: Transcript.of(setup, seed, number), lambda _job: "playing…")
    if json and not log:
        print_json(transcript.summary())
    else:
        sys.stdout.writelines(transcript.as_json() if json else transcript.as_text())
