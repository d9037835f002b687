"""A game written out, as text or JSON. Both come a round at a time, so any length will do."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from wartui_engine.war.cards import Card
from wartui_engine.war.encoding import encode
from wartui_engine.war.game import Result, play
from wartui_engine.war.naming import title, top_rank
from wartui_engine.war.reproducing import play_command, setup_to_json
from wartui_engine.war.review.frames import Position
from wartui_engine.war.review.narration import Narrator, ending, shortage, war_name
from wartui_engine.war.review.rounds import Act, Move, Player, Round
from wartui_engine.war.review.table import Table
from wartui_engine.war.setup import Setup, checked_game


@dataclass(frozen=True)
class Transcript:
    """The record of one game. `print(Transcript.of(setup, seed))` shows it whole."""

    setup: Setup
    seed: int
    game: int
    result: Result

    @classmethod
    def of(cls, setup: Setup, seed: int, game: int = 0) -> "Transcript":
        return cls(setup, *checked_game(seed, game), play(setup, seed, game))

    def __str__(self) -> str:
        return "".join(self.as_text())

    @property
    def command(self) -> str:
        """The command that prints this game."""
        return play_command(self.setup, self.seed, self.game)

    def deal(self) -> Position:
        return self._table().position()

    def rounds(self) -> Iterator[Round]:
        table = self._table()
        return (table.watch_round() for _ in range(self.result.rounds))

    def summary(self) -> dict[str, object]:
        """All of the JSON but the log of rounds."""
        result, deal = self.result, self.deal()
        hands = {"a": deal.a.hand, "b": deal.b.hand, "a_pile": deal.a.pile, "b_pile": deal.b.pile}
        return {
            "outcome": result.outcome.value,
            "rounds": result.rounds,
            "wars": result.wars,
            "period": result.period,
            "loop_start": result.loop_start,
            "seed": self.seed,
            "game": self.game,
            "setup": setup_to_json(self.setup),
            "command": self.command,
            "deal": {place: _names(cards) for place, cards in hands.items()},
        }

    def as_json(self) -> Iterator[str]:
        """One object, in pieces: the summary, and under "log" a line for each round."""
        yield json.dumps(self.summary()).removesuffix("}") + ', "log": [\n'
        for played in self.rounds():
            comma = "," if played.number < self.result.rounds else ""
            yield f"{json.dumps(_round_to_json(played))}{comma}\n"
        yield "]}\n"

    def as_text(self) -> Iterator[str]:
        """The text, in pieces that each end a line."""
        narrator = Narrator(top_rank(self.setup))
        yield f"{title(self.setup)} · seed {self.seed} · game {self.game}\n{self.command}\n\n"
        yield f"{self.deal()}\n"
        width = max(len(str(self.result.rounds)), len("Round"))
        yield f"\n{'Round':>{width}}     A     B  Play\n"
        for played in self.rounds():
            held = f"{played.a_cards:>5} {played.b_cards:>5}"
            loop = " The loop starts here." * (played.number - 1 == self.result.loop_start)
            yield f"{played.number:>{width}} {held}  {_round_to_text(played, narrator)}{loop}\n"
        yield f"\n{ending(self.result)}\n"

    def _table(self) -> Table:
        return Table(encode(self.setup, suited=True)).deal(self.seed, self.game)


def _round_to_text(played: Round, narrator: Narrator) -> str:
    """Such as "5♥ [A♣] 8♦ v 5♠ [3♥] Q♠: war. B takes 6, and captures A♣ face down."."""
    table = " v ".join(_stack(played.laid(player)) for player in Player)
    war = f"{war_name(played.wars)}. " if played.wars else ""
    reshuffles = "".join(f"{player} reshuffles. " for player in _reshufflers(played))
    if played.winner is None:
        return f"{reshuffles}{table}: {war}{shortage(played)}"
    capture = narrator.capture(played)
    taking = f"{played.winner} takes {len(played.pot)}{', and ' * bool(capture)}{capture}"
    return f"{reshuffles}{table}: {war}{taking}."


def _stack(moves: list[Move]) -> str:
    """One player's cards in the order laid, with those face down in brackets."""
    runs = []
    for act, run in groupby(moves, lambda move: move.act):
        names = " ".join(str(move.cards[0]) for move in run)
        runs.append(f"[{names}]" if act is Act.LAY_DOWN else names)
    return " ".join(runs)


def _round_to_json(played: Round) -> dict[str, object]:
    return {
        "round": played.number,
        "wars": played.wars,
        "winner": played.winner.lower() if played.winner else None,
        "taken": _names(played.pot),
        "a": _side_to_json(played, Player.A, played.a_cards),
        "b": _side_to_json(played, Player.B, played.b_cards),
    }


def _side_to_json(played: Round, player: Player, holds: int) -> dict[str, object]:
    laid = played.laid(player)
    return {
        "laid": _names(move.cards[0] for move in laid),
        "face_down": [place for place, move in enumerate(laid) if move.act is Act.LAY_DOWN],
        "reshuffled": player in _reshufflers(played),
        "holds": holds,
    }


def _reshufflers(played: Round) -> list[Player]:
    return [move.player for move in played.moves if move.act is Act.RESHUFFLE]


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]
