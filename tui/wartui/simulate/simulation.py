"""One run in the app. It plays and saves on a thread, so a stalled screen holds neither up."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import monotonic, sleep

from wartui_engine.jobs import Job
from wartui_engine.war.outcome import Outcome, outcomes_of
from wartui_engine.war.runs.run import Run, play_on
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.saves.autosave import Autosave
from wartui_engine.war.saves.run_format import SavedRun

SLOW_GAMES = 100
SLOW_SECONDS_A_GAME = 0.4


@dataclass(frozen=True)
class Arrival:
    """One game, as it came in at the slow pace."""

    outcome: Outcome
    rounds: int
    """Zero unless it ended."""


class Simulation:
    """The playing thread writes `run` and `arrivals`, and the screen reads them when it likes."""

    def __init__(self, run: Run, stop: Stop, autosave: Autosave, slow: bool = False) -> None:
        self.run, self.stop, self.autosave, self.slow = run, stop, autosave, slow
        self.arrivals: tuple[Arrival, ...] = ()

    def play(self, job: Job, threads: int | None) -> None:
        runs = (
            self._slowly(job)
            if self.slow
            else play_on(self.run, self.stop, threads=threads, job=job)
        )
        try:
            for run in runs:
                job.check()
                self.run = run
                self.autosave.save_if_due(SavedRun(run, self.stop))
        finally:
            self._save()

    def close(self) -> str | None:
        """Save for the last time, and say what went wrong, if anything did."""
        self._save()
        self.autosave.close()
        return self.autosave.trouble

    def _save(self) -> None:
        if self.run.tally.games:
            self.autosave.save(SavedRun(self.run, self.stop))

    def _slowly(self, job: Job) -> Iterator[Run]:
        while (before := self.run.tally).games < SLOW_GAMES:
            next_game_at = monotonic() + SLOW_SECONDS_A_GAME
            *_, run = play_on(self.run, Stop(games=before.games + 1), threads=1, job=job)
            yield run
            after = run.tally
            outcome = next(
                each for each in outcomes_of(2) if after.outcomes[each] > before.outcomes[each]
            )
            self.arrivals += (Arrival(outcome, after.lengths.total - before.lengths.total),)
            while monotonic() < next_game_at:
                job.check()
                sleep(SLOW_SECONDS_A_GAME / 10)
