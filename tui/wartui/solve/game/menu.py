"""The way in to a game: the rules, and the choice of what to play."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from textual.content import Content

from wartui.text.layout import clamped
from wartui.text.match import RULES
from wartui.widgets.lines import Lines, Row, muted, wrapped
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import (
    FEWEST_CARDS,
    VALUE_LIMIT,
    Grade,
    Match,
    Opponent,
    Player,
    Position,
    Puzzle,
    balanced_deal,
    random_puzzle,
)
from wartui_engine.wording import counted

SIZES = (5, 10, 16, 26, 52, 104)
_WIDTH = 74
_ROOMY_HEIGHT = 19

_OPPONENTS = {
    Opponent.BEGINNER: "The beginner has habits. Spot them, and you will win most games.",
    Opponent.STRONG: "The strong opponent is all but perfect, and quick with any deck.",
    Opponent.PERFECT: f"The perfect opponent plays up to {VALUE_LIMIT} cards. "
    "With 28 or more, its first card takes some seconds.",
    Opponent.FACE_UP: "Face up, the computer sees your card first. You need a forced win.",
}
_GRADES = {
    Grade.EASY: "At least half of your cards win.",
    Grade.MEDIUM: "A few of your cards win.",
    Grade.HARD: "Just one of your cards wins.",
}


class GameKind(StrEnum):
    """What there is to play. The values are the menu's words."""

    UNFINISHED = "Go on"
    GAME = "A game"
    PUZZLE = "A puzzle"
    POSITION = "The Position view's cards"


@dataclass(frozen=True)
class GameChoice:
    """All that the menu asks. Each kind of game reads the fields that concern it."""

    kind: GameKind = GameKind.GAME
    cards: int = 10
    opponent: Opponent = Opponent.BEGINNER
    grade: Grade = Grade.EASY
    side: Player = Player.ALICE

    @classmethod
    def like(cls, match: Match) -> "GameChoice":
        """The choice that deals another game of this size and kind."""
        cards = max(match.deal.size, FEWEST_CARDS)
        if match.opponent is Opponent.FACE_UP:
            return cls(GameKind.PUZZLE, cards, grade=Puzzle(match.deal, match.user).grade)
        return cls(GameKind.GAME, cards, match.opponent)

    def deal(self, studied: Position, seed: int, job: Job) -> Position:
        if self.kind is GameKind.PUZZLE:
            return random_puzzle(self.cards, self.grade, seed, job).position
        return studied if self.kind is GameKind.POSITION else balanced_deal(self.cards, seed, job)

    def start(self, studied: Position, seed: int, job: Job) -> Match:
        side = self.side if self.kind is GameKind.POSITION else Player.ALICE
        opponent = Opponent.FACE_UP if self.kind is GameKind.PUZZLE else self.opponent
        return Match.start(self.deal(studied, seed, job), side, seed, job, opponent=opponent)


class GameMenu(Lines):
    """A few questions, each a row of answers."""

    def __init__(self, choice: GameChoice, start: Callable[[], None]) -> None:
        super().__init__()
        self.choice = choice
        self._start = start
        self._studied: Position | None = None
        self._can_go_on = False
        self._problem = ""
        self._row = 0
        self._buttons: list[tuple[int, range, Callable[[], None]]] = []

    def open(self, studied: Position, can_go_on: bool, problem: str = "") -> None:
        self._studied, self._can_go_on, self._row = studied, can_go_on, 0
        if can_go_on:
            self.choose(kind=GameKind.UNFINISHED)
        elif self.choice.kind is GameKind.UNFINISHED:
            self.choose(kind=GameKind.GAME)
        self._problem = problem
        self.redraw()

    @property
    def asks_for_size(self) -> bool:
        return "cards" in self._questions()

    def choose(self, **answers: Any) -> None:
        """An opponent that cannot play the new choice gives way to the strong one."""
        self.choice, self._problem = replace(self.choice, **answers), ""
        if self.choice.opponent not in self._questions().get("opponent", list(Opponent)):
            self.choice = replace(self.choice, opponent=Opponent.STRONG)
        self._row = clamped(self._row, len(self._questions()))
        self.redraw()

    def move(self, across: int, down: int) -> None:
        questions = self._questions()
        self._row = (self._row + down) % len(questions)
        name, answers = list(questions.items())[self._row]
        place = list(answers).index(getattr(self.choice, name))
        self.choose(**{name: list(answers)[clamped(place + across, len(answers))]})

    def _questions(self) -> dict[str, Mapping[Any, str]]:
        """The fields of the choice that apply, each with its answers and their labels."""
        choice = self.choice
        kinds = {kind: kind.value for kind in list(GameKind)[not self._can_go_on :]}
        sizes = {size: f"{size:,}" for size in sorted({*SIZES, choice.cards})}
        opponents = {opponent: opponent.replace("-", " ").capitalize() for opponent in Opponent}
        is_studied = choice.kind is GameKind.POSITION and self._studied
        if (self._studied.size if is_studied and self._studied else choice.cards) > VALUE_LIMIT:
            del opponents[Opponent.PERFECT]
        if not is_studied:
            del opponents[Opponent.FACE_UP]
        further: dict[GameKind, dict[str, Mapping[Any, str]]] = {
            GameKind.UNFINISHED: {},
            GameKind.GAME: {"cards": sizes, "opponent": opponents},
            GameKind.PUZZLE: {"cards": sizes, "grade": {grade: grade.title() for grade in Grade}},
            GameKind.POSITION: {
                "side": {side: side.label for side in Player},
                "opponent": opponents,
            },
        }
        return {"kind": kinds, **further[choice.kind]}

    def _about(self) -> str:
        choice = self.choice
        if choice.kind is GameKind.UNFINISHED:
            return "Go back to the game that you left."
        if choice.kind is GameKind.PUZZLE:
            return (
                "You have a sure win, but must show each card before the computer answers it. "
                f"One slip loses. {_GRADES[choice.grade]}"
            )
        if choice.kind is GameKind.POSITION and self._studied:
            held = len(self._studied.hand(choice.side))
            cards = f"You hold {held:,} of its {counted(self._studied.size, 'card')}."
            return f"{cards} {_OPPONENTS[choice.opponent]}"
        return f"The deal gives you both a fair chance. {_OPPONENTS[choice.opponent]}"

    def draw(self, width: int, height: int) -> Iterator[Row]:
        room, gap = min(width, _WIDTH), [Content()] * (height >= _ROOMY_HEIGHT)
        rows = [Content.styled("Peer Pressure", "bold $accent"), *gap]
        rows += [row for rule in RULES for row in wrapped(rule, room)]
        rows += [Content(), *gap]
        top, indent = max(height - _ROOMY_HEIGHT, 0) // 3 + len(gap), (width - room) // 2
        self._buttons = []
        questions = list(self._questions().items())
        for number in range(3):
            row = (
                self._question(number, top + len(rows), indent) if questions[number:] else Content()
            )
            rows += [row, *gap]
        about = Content.styled(self._problem, "$warning") if self._problem else muted(self._about())
        rows += [*wrapped(about, room), Content(), Content()][: max(2 + len(gap), 2)]
        deed = "Go on" if self.choice.kind is GameKind.UNFINISHED else "Start"
        start = Content.styled(f" enter  {deed} ", "bold reverse $accent")
        self._buttons.append((top + len(rows), range(indent, indent + len(start)), self._start))
        yield from [""] * top
        yield from (
            row.pad_left(indent)
            for row in (*rows, start + muted("   Choose with ↑ ↓ ← → or the mouse."))
        )

    def _question(self, number: int, row: int, indent: int) -> Content:
        name, answers = list(self._questions().items())[number]
        is_current = number == self._row
        heading = f"{'>' if is_current else ' '} {'Play' if name == 'kind' else name.title():10}"
        line = Content.styled(heading, "bold $accent" if is_current else "$muted")
        for answer, text in answers.items():

            def choose(answer: object = answer) -> None:
                self._row = number
                self.choose(**{name: answer})

            start = indent + len(line)
            self._buttons.append((row, range(start, start + len(text) + 2), choose))
            is_chosen = answer == getattr(self.choice, name)
            style = "bold $accent on $highlight" if is_current else "bold on $highlight"
            line += Content.styled(f"[{text}]", style) if is_chosen else Content(f" {text} ")
            line += " "
        return line + muted(" e: any other" if name == "cards" else "")

    def clicked(self, column: int, row: int) -> None:
        for button_row, columns, press in self._buttons:
            if row == button_row and column in columns:
                press()
