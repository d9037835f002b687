"""The position that the views share, how it was reached, and the way back."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from wartui.solve.deals import Deal
from wartui.text.peer_pressure import typed
from wartui_engine.peer_pressure import Battle, Example, Position
from wartui_engine.wording import counted

_UNDO_DEPTH = 200


@dataclass(frozen=True)
class Study:
    """A starting position and the battles followed from it."""

    start: Position
    trail: tuple[Battle, ...] = ()
    name: str = ""
    lesson: str = ""
    dealt: tuple[Deal, int] | None = None
    """The deal and the seed that drew `start`, if it is a random one."""

    @classmethod
    def drawn(cls, deal: Deal, seed: int) -> "Study":
        return cls(deal.draw(seed), name=f"{deal} · seed {seed}", dealt=(deal, seed))

    @classmethod
    def of_example(cls, example: Example) -> "Study":
        return cls(example.position, name=example.name, lesson=example.lesson)

    @property
    def position(self) -> Position:
        return self.trail[-1].after if self.trail else self.start

    @property
    def title(self) -> str:
        if self.name and not self.trail:
            return self.name
        return f"Peer Pressure · {counted(self.position.size, 'card')}"

    @property
    def options(self) -> tuple[str, ...]:
        """The launch options that open this study."""
        if self.dealt:
            deal, seed = self.dealt
            return (*deal.options, "--seed", str(seed), *battle_options(self.trail))
        return ("--position", self.name or typed(self.start), *battle_options(self.trail))

    def followed(self, battle: Battle) -> "Study":
        return replace(self, trail=(*self.trail, battle))

    def rewound(self, battles: int) -> "Study":
        return replace(self, trail=self.trail[:battles])


def battle_options(battles: Sequence[Battle]) -> tuple[str, ...]:
    pairings = ",".join(f"{battle.alice_card}v{battle.bob_card}" for battle in battles)
    return ("--battles", pairings) if battles else ()


class History:
    """Every change goes through here, so edits and deals can be undone just as battles can."""

    def __init__(self, first: Study, changed: Callable[[], None]) -> None:
        self.study = first
        self._changed = changed
        self._earlier = deque(map(first.rewound, range(len(first.trail))), _UNDO_DEPTH)
        self._undone: list[Study] = []

    @property
    def position(self) -> Position:
        return self.study.position

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def open(self, study: Study) -> None:
        if study != self.study:
            self._undone.clear()
            self._advance(study)

    def undo(self) -> None:
        if self._earlier:
            self._undone.append(self.study)
            self.study = self._earlier.pop()
            self._changed()

    def redo(self) -> None:
        if self._undone:
            self._advance(self._undone.pop())

    def _advance(self, study: Study) -> None:
        self._earlier.append(self.study)
        self.study = study
        self._changed()
