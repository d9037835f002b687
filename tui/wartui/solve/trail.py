"""The battles followed so far. A click on one goes back to it."""

from collections.abc import Callable, Iterator

from textual.content import Content

from wartui.text.peer_pressure import COLOURS, label
from wartui.widgets.lines import Lines
from wartui_engine.peer_pressure import Battle, Player

_BETWEEN = " → "


class Trail(Lines):
    """Alice's card comes first in each battle. The earliest give way when the row is full."""

    DEFAULT_CSS = "Trail { height: 1; padding: 0 1; }"

    def __init__(self, rewind: Callable[[int], None]) -> None:
        super().__init__()
        self._rewind = rewind
        self._battles: tuple[Battle, ...] = ()

    def show(self, battles: tuple[Battle, ...]) -> None:
        self._battles, self.display = battles, bool(battles)
        self.redraw()

    def _steps(self, width: int) -> dict[int, Content]:
        """What fits of the trail, by the number of battles fought at each step."""
        steps = {0: Content.styled("Start", "$muted")}
        for fought, battle in enumerate(self._battles, 1):
            steps[fought] = Content.assemble((_BETWEEN, "$faint"), _pairing(battle))
        while len(steps) > 2 and sum(step.cell_length for step in steps.values()) > width:
            del steps[list(steps)[1]]
            steps[0] = Content.styled("Start …", "$muted")
        return steps

    def draw(self, width: int, height: int) -> Iterator[Content]:
        yield Content().join(self._steps(width).values())

    def clicked(self, column: int, row: int) -> None:
        for fought, step in self._steps(self.size.width).items():
            column -= step.cell_length
            if column < 0:
                self._rewind(fought)
                return


def _pairing(battle: Battle) -> Content:
    return Content.assemble(
        (label(battle.alice_card), COLOURS[Player.ALICE]),
        ">" if battle.winner is Player.ALICE else "<",
        (label(battle.bob_card), COLOURS[Player.BOB]),
    )
