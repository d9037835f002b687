"""A game laid open for review: any frame of it, and where its wars and captures are.

A review keeps four bytes a round and a checkpoint every few hundred rounds. A frame is found by
replaying the rulebook from the checkpoint before it.
"""

from array import array
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from wartui_engine.errors import InputError, LimitError
from wartui_engine.jobs import Job
from wartui_engine.war.dealing import dealing_of
from wartui_engine.war.encoding import encode
from wartui_engine.war.game import INTERPRETED_ROUNDS, Result, play, play_interpreted
from wartui_engine.war.kernels.round_notes import note_rounds
from wartui_engine.war.naming import top_rank
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.review.frames import Frame
from wartui_engine.war.review.narration import Narrator
from wartui_engine.war.review.rounds import Player, Round
from wartui_engine.war.review.table import Checkpoint, Table
from wartui_engine.war.setup import Setup, checked_game

REVIEW_LIMIT = 10_000_000
"""The most rounds of a game under review, which with 1,024 cards take about 100 MB."""
OPENING_ROUNDS = 1000
_STRETCH = 500
"""The rounds from one checkpoint to the next."""


def review_game(setup: Setup, seed: int, game: int = 0, job: Job | None = None) -> "Review":
    """Review the whole of a game. One of over `REVIEW_LIMIT` rounds raises `LimitError`."""
    result = _result_within(REVIEW_LIMIT, setup, seed, game)
    if result is None:
        raise LimitError(
            f"This game runs past {REVIEW_LIMIT:,} rounds, the most that can be reviewed: "
            "lower max-rounds, or use wartui play."
        )
    return Review(setup, seed, game, result, job)


def review_opening(setup: Setup, seed: int, game: int = 0) -> "Review":
    """Review at most `OPENING_ROUNDS` of a game, which is quick and never needs the compiler."""
    return Review(setup, seed, game, _opening_result(setup, seed, game))


def _opening_result(setup: Setup, seed: int, game: int) -> Result | None:
    # Proving a cycle takes the referee up to four times its rounds.
    rounds = OPENING_ROUNDS * (1 if setup.chance_in_play else 4)
    result = play_interpreted(setup, seed, game, rounds)
    return result if result and result.rounds <= OPENING_ROUNDS else None


def _result_within(rounds: int, setup: Setup, seed: int, game: int) -> Result | None:
    if setup.max_rounds <= rounds:
        return play(setup, seed, game)
    result = play(replace(setup, max_rounds=rounds), seed, game)
    return None if result.outcome is Outcome.UNFINISHED else result


class Review:
    """Made by `review_game`. It never changes, so threads may share it."""

    def __init__(
        self, setup: Setup, seed: int, game: int, result: Result | None, job: Job | None = None
    ) -> None:
        self.setup = setup
        self.seed, self.game = checked_game(seed, game)
        self.result = result
        """None if this is only the opening of a longer game."""
        self.rounds = OPENING_ROUNDS if result is None else result.rounds
        self.top_rank = top_rank(setup)
        self.narrator = Narrator(self.top_rank)
        self.varies = setup.chance_in_play or bool(dealing_of(setup).shuffled)
        """Whether other game numbers give other games."""
        self.b_cards = array("H", [0]) * (self.rounds + 1)
        """How many cards B owns at the deal, and after each round."""
        self._wars, self._captures = bytearray(self.rounds + 1), bytearray(self.rounds + 1)
        self._encoded = encode(setup, suited=True)
        self.distinct_cards = tuple(self._encoded.cards.values())
        table = Table(self._encoded).deal(self.seed, self.game)
        self.deal = table.opening_frame()
        self.cards = self.deal.round.a_cards + self.deal.round.b_cards
        self._checkpoints = list(self._note_rounds(table, job or Job()))
        self._stretch = lru_cache(maxsize=8)(self._replay_stretch)
        self._frames = lru_cache(maxsize=8)(lambda number: self._before(number).film_round())
        self._round = lru_cache(maxsize=256)(lambda number: self._before(number).watch_round())

    def __repr__(self) -> str:
        return f"<Review of seed {self.seed}, game {self.game}: {self.result}>"

    # Moving about

    def round(self, number: int) -> Round:
        """A round by its number, counted from 1."""
        return self._round(number) if self._checked(number) else self.deal.round

    def frames(self, number: int) -> tuple[Frame, ...]:
        """A round, move by move. Round 0 has the deal as its one frame."""
        return self._frames(number) if self._checked(number) else (self.deal,)

    def after(self, number: int) -> Frame:
        """The last frame of a round."""
        return self.frames(number)[-1]

    def next(self, frame: Frame) -> Frame:
        """The frame one move on. The last frame is its own next."""
        if not frame.between_rounds:
            return self.frames(frame.round.number)[frame.moves_made]
        return self.frames(frame.round.number + 1)[0] if frame.rounds_done < self.rounds else frame

    def previous(self, frame: Frame) -> Frame:
        """The frame one move back. The deal is its own previous."""
        if frame.moves_made > 1:
            return self.frames(frame.round.number)[frame.moves_made - 2]
        return self.after(max(frame.round.number - 1, 0))

    def __iter__(self) -> Iterator[Frame]:
        for number in range(self.rounds + 1):
            yield from self.frames(number)

    def result_at(self, frame: Frame) -> Result | None:
        """The result, if the game has reached it by this frame."""
        return self.result if frame.rounds_done == self.rounds else None

    def setup_at(self, frame: Frame) -> Setup:
        """The rest of the game as a set-up of its own.

        Cards at stake go back on top of their hands, from where they are laid just as before.
        """
        if self.result_at(frame):
            raise InputError("The game is over here: go back a card to play on from there.")
        a, b = (frame.at_stake(player) + frame.position[player].hand for player in Player)
        rest = replace(self.setup, max_rounds=self.setup.max_rounds - frame.rounds_done)
        return rest.at_position((a, b), (frame.position.a.pile, frame.position.b.pile))

    # Searching

    def next_war(self, after: int) -> int | None:
        """The number of the next round that has a war."""
        return _found(self._wars.find(1, after + 1))

    def previous_war(self, before: int) -> int | None:
        return _found(self._wars.rfind(1, 0, before))

    def next_capture(self, after: int) -> int | None:
        """The next round in which a card of the top rank changes hands."""
        return _found(self._captures.find(1, after + 1))

    def previous_capture(self, before: int) -> int | None:
        return _found(self._captures.rfind(1, 0, before))

    def next_tie(self, frame: Frame) -> Frame | None:
        """The frame at which the next war breaks out."""
        is_yet_to_come = not (frame.so_far.wars or frame.between_rounds)
        return self._first_tie(self.next_war(frame.round.number - is_yet_to_come))

    def previous_tie(self, frame: Frame) -> Frame | None:
        """The frame at which the war before this frame broke out, perhaps in this very round."""
        has_been = bool(self.previous(frame).so_far.wars and frame.moves_made > 1)
        return self._first_tie(self.previous_war(frame.round.number + has_been))

    def _first_tie(self, number: int | None) -> Frame | None:
        return None if number is None else next(each for each in self.frames(number) if each.tied)

    def b_gain(self, number: int) -> int:
        """The cards that B won in a round; negative if A won them."""
        return self.b_cards[number] - self.b_cards[number - 1]

    def biggest_pot(self) -> int:
        """The first of the rounds in which most cards changed hands."""
        import numpy as np

        return int(np.abs(np.diff(np.frombuffer(self.b_cards, np.int16))).argmax()) + 1

    # Checkpoints

    def _note_rounds(self, table: Table, job: Job) -> Iterator[Checkpoint]:
        play_to = note_rounds
        if self.rounds > INTERPRETED_ROUNDS:
            from wartui_engine.war.kernels.compiled_notes import note_rounds_compiled as play_to
        for first in range(0, self.rounds, _STRETCH):
            job.report(first / self.rounds)
            yield table.checkpoint()
            last = min(first + _STRETCH, self.rounds)
            play_to(table.game, self._encoded.rules, last, self.b_cards, self._wars, self._captures)

    def _replay_stretch(self, stretch: int) -> list[Checkpoint]:
        """The game before each round of a stretch."""
        befores = [self._checkpoints[stretch]]
        table = Table(self._encoded).restore(befores[0])
        for _ in range(min(_STRETCH, self.rounds - stretch * _STRETCH) - 1):
            table.skip_round()
            befores.append(table.checkpoint())
        return befores

    def _before(self, number: int) -> Table:
        stretch, place = divmod(number - 1, _STRETCH)
        return Table(self._encoded).restore(self._stretch(stretch)[place])

    def _checked(self, number: int) -> int:
        if not 0 <= number <= self.rounds:
            raise InputError(f"round must be from 0 to {self.rounds:,}, not {number:,}.")
        return number


def _found(place: int) -> int | None:
    return None if place < 0 else place
