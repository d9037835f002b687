"""A game written out, as text or JSON. Both come a round at a time, so any length will do."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from wartui_engine.jobs import Job
from wartui_engine.quantities import ROUND_SECONDS
from wartui_engine.war.cards import Card
from wartui_engine.war.dealing import dealing_of, has_sorted_hand
from wartui_engine.war.game import Result, play
from wartui_engine.war.naming import title
from wartui_engine.war.reproducing import play_command, setup_to_json
from wartui_engine.war.review.narration import Narrator
from wartui_engine.war.review.playback import Playback
from wartui_engine.war.review.rounds import Act, Frame, Holdings, Laid, Round, Seat
from wartui_engine.war.setup import Setup, checked_game


@dataclass(frozen=True)
class Transcript:
    """The record of one game. `print(Transcript.of(setup, seed))` shows it whole."""

    setup: Setup
    seed: int
    game: int
    result: Result
    last: Frame
    """The end of the last round."""

    @classmethod
    def of(cls, setup: Setup, seed: int, game: int = 0, job: Job | None = None) -> "Transcript":
        (seed, game), job = checked_game(seed, game), job or Job()
        result = play(setup, seed, game, job=job)
        playback = Playback(setup).deal(seed, game).skip_to(result.rounds - 1, job)
        return cls(setup, seed, game, result, playback.film_round()[-1])

    def __repr__(self) -> str:
        return f"<Transcript of {self.heading}: {self.ending}>"

    def __str__(self) -> str:
        return "".join(self.as_text())

    @property
    def heading(self) -> str:
        return f"{title(self.setup)} · seed {self.seed} · game {self.game}"

    @property
    def command(self) -> str:
        """The command that prints this game."""
        return play_command(self.setup, self.seed, self.game)

    @property
    def ending(self) -> str:
        return Narrator(self.setup).ending(self.result, self.last.round)

    def deal(self) -> Holdings:
        return self._playback().position()

    def final(self) -> Holdings:
        """The cards held at the end, without any left on the table."""
        return self.last.position

    def rounds(self) -> Iterator[Round]:
        playback = self._playback()
        return (playback.watch_round() for _ in range(self.result.rounds))

    def summary(self, pace: float = ROUND_SECONDS) -> dict[str, object]:
        """All of the JSON but the log of rounds. `pace` is the seconds that a round takes."""
        result = self.result
        return {
            "outcome": result.outcome.value,
            "rounds": result.rounds,
            "wars": result.wars,
            "minutes": result.rounds * pace / 60,
            "round_seconds": pace,
            "period": result.period,
            "loop_start": result.loop_start,
            "seed": self.seed,
            "game": self.game,
            "setup": setup_to_json(self.setup),
            "command": self.command,
            "deal": _holdings_to_json(self.deal()),
            "final": _holdings_to_json(self.final()),
            "discarded": _names(self.final().discarded),
        }

    def as_json(self, pace: float = ROUND_SECONDS) -> Iterator[str]:
        """One object, in pieces: the summary, and under "log" a line for each round."""
        yield json.dumps(self.summary(pace)).removesuffix("}") + ', "log": [\n'
        for played in self.rounds():
            comma = "," if played.number < self.result.rounds else ""
            yield f"{json.dumps(_round_to_json(played))}{comma}\n"
        yield "]}\n"

    def as_text(self, playing_time: str = "") -> Iterator[str]:
        """The text, in pieces that each end a line. A game that ends tells its `playing_time`."""
        narrator, seats = Narrator(self.setup), self.setup.seats
        yield f"{self.heading}\n{self.command}\n\n{narrator.dealing()}:\n{self.deal()}\n\n"
        width = max(len(str(self.result.rounds)), len("Round"))
        column = 6 if len(seats) == 2 else len(str(len(dealing_of(self.setup).cards))) + 1
        yield f"{'Round':>{width}}{''.join(seat.name.rjust(column) for seat in seats)}  Play\n"
        for played in self.rounds():
            held = "".join(str(cards).rjust(column) for cards in played.held.values())
            loop = " The loop starts here." * (played.number - 1 == self.result.loop_start)
            yield f"{played.number:>{width}}{held}  {_round_to_text(played, narrator)}{loop}\n"
        yield f"\nThe final hands:\n{self.final()}\n"
        if left := [card for seat in seats for card in self.last.at_stake(seat)]:
            yield f"Left on the table: {' '.join(_names(left))}\n"
        timing = [playing_time] if playing_time and self.result.outcome.ended else []
        yield "\n".join(["", *self._if_shuffled(), *timing, self.ending, ""])

    def _if_shuffled(self) -> Iterator[str]:
        """A hand is often typed sorted by someone who does not mean it to be played that way."""
        if has_sorted_hand(self.setup):
            shuffled = Transcript.of(replace(self.setup, shuffle=True), self.seed, self.game)
            yield "The cards were typed in sorted order, and played in that order."
            yield f"(With --shuffle: {shuffled.ending})"

    def _playback(self) -> Playback:
        return Playback(self.setup).deal(self.seed, self.game)


def _round_to_text(played: Round, narrator: Narrator) -> str:
    """Such as "5♥ [A♣] 8♦ v 5♠ [3♥] Q♠: war. B takes 6, and captures A♣ face down."."""
    reshuffles = "".join(f"{seat.name} reshuffles. " for seat in played.who(Act.RESHUFFLE))
    stacks = {seat.name: _stack(stack) for seat, stack in played.stacks.items() if stack}
    if len(played.held) == 2:
        table = " v ".join(stacks.values())
    else:
        table = ", ".join(f"{name} {stack}" for name, stack in stacks.items())
    return f"{reshuffles}{table}: {narrator.in_brief(played)}"


def _stack(stack: list[Laid]) -> str:
    """One player's cards in the order laid, with those face down in brackets."""
    runs = []
    for face_up, run in groupby(stack, lambda laid: laid.face_up):
        names = " ".join(str(laid.card) for laid in run)
        runs.append(names if face_up else f"[{names}]")
    return " ".join(runs)


def _holdings_to_json(position: Holdings) -> dict[str, list[str]]:
    hands = {seat.value: _names(each.hand) for seat, each in position.players.items()}
    return hands | {f"{seat}_pile": _names(each.pile) for seat, each in position.players.items()}


def _round_to_json(played: Round) -> dict[str, object]:
    return {
        "round": played.number,
        "wars": played.wars,
        "winner": played.winner,
        "standoff": played.standoff,
        "taken": _names(played.pot),
        "discarded": _names(played.discarded),
        **{seat.value: _player_to_json(played, seat) for seat in played.held},
    }


def _player_to_json(played: Round, player: Seat) -> dict[str, object]:
    stack = played.stacks[player]
    return {
        "laid": _names(laid.card for laid in stack),
        "face_down": [place for place, laid in enumerate(stack) if not laid.face_up],
        "reshuffled": player in played.who(Act.RESHUFFLE),
        "taken_back": _names(played.picked_up(player) if played.standoff else ()),
        "holds": played.held[player],
    }


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]
