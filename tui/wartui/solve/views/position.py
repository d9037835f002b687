"""The Position view: edit the cards, read the verdict and best play, and follow any battle."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.content import Content
from textual.geometry import Size

from wartui.export import Columns, Export
from wartui.solve.analysis import Analysis, Findings
from wartui.solve.banner import Banner
from wartui.solve.best_play import BestPlay
from wartui.solve.history import Study
from wartui.solve.matrix import Cell, Matrix, share_room
from wartui.solve.pane import SolvePane, StudyView
from wartui.solve.proofs import MARGINS_TITLE, front_runner, margin_chart, margins
from wartui.solve.rank_line import RankLine
from wartui.solve.why import Why
from wartui.text.layout import clamped
from wartui.text.peer_pressure import COLOURS, about, label
from wartui.widgets.lines import Rows, muted, spread
from wartui.widgets.plot.widget import Plot
from wartui.widgets.tabs import Button, ButtonRow, width_of
from wartui_engine.errors import InputError
from wartui_engine.peer_pressure import CARD_LIMIT, Battle, Player, Position

_LEAST_PROOF, _ROOMY_PROOF = 8, 14
_CHART_SHARE = 0.42
"""What the chart of margins takes of the width, as in solve.tcss, or at least of the height."""
_STACKED_FROM = 28


class PositionView(StudyView):
    """The arrows act on the matrix or on the cards, and Tab goes from one to the other."""

    HELP = """
    Peer Pressure: both players lay a card at once. The higher card leaves the game, and its
    player takes the lower one. Whoever runs out of cards loses.

    A player can force a win if they could announce their whole strategy and still always win.
    Otherwise both must guess, and best play is a mix of cards. "Plays" is how often the mix
    chooses a card, and "worth" is its player's chance with that card against the other's mix.

    A cut parts the cards into low and high. Your low cards weigh 1 each and your high ones φ² ≈
    2.62. Your rival's weigh φ ≈ 1.62 and φ³ ≈ 4.24. The margin is your weight less your rival's,
    and you can force a win exactly when some cut has a margin above zero. The chart shows every
    cut, with A and B at each player's best, on a scale that stretches small margins.

    Click a card to move it to the other hand. Click a cell to choose it, and again to follow it.
    Click a battle in the trail to go back to it. The wheel scrolls.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "follow", "follow", tooltip="Follow the chosen pair to its position"),
        Binding("m", "move_card", "move", tooltip="Move the chosen card to the other hand"),
        Binding("tab", "to_cards", "Turn the arrows to the cards, to edit them", show=False),
        Binding("tab,escape", "to_matrix", "matrix", tooltip="Turn the arrows to the matrix"),
        Binding("u,backspace", "undo", "undo", tooltip="Undo a battle, an edit or a deal"),
        Binding("U", "redo", "Redo what was undone", show=False),
        Binding("left,h", "across(-1)", "A lower card", show=False),
        Binding("right,l", "across(1)", "A higher card", show=False),
        Binding("up,k", "down(-1)", "Up the matrix, or give the card to Alice", show=False),
        Binding("down,j", "down(1)", "Down the matrix, or give the card to Bob", show=False),
        Binding("shift+left", "across(-10)", "Ten cards lower", show=False),
        Binding("shift+right", "across(10)", "Ten cards higher", show=False),
        Binding("home,g", "end(0)", "The lowest cards", show=False),
        Binding("end,G", "end(1)", "The highest cards", show=False),
        Binding("plus,equals_sign", "add", "Add a top card, and choose it", show=False),
        Binding("minus,delete", "remove", "Remove the chosen card, or the top one", show=False),
        Binding("X", "swap", "Swap the hands", show=False),
        Binding("z", "why", "Give the reason the whole screen, or go back", show=False),
        Binding("pagedown,J", "page(1)", "Scroll the reason down", show=False),
        Binding("pageup,K", "page(-1)", "Scroll the reason up", show=False),
    ]

    def __init__(self, pane: SolvePane) -> None:
        super().__init__(pane)
        history = self.history
        self._cell: Cell = (0, 0)
        self._rank = 0
        self._wants_cards = self._reading = False
        findings = Findings.at_once(history.position)
        self._banner = Banner(findings)
        self._analysis = Analysis(self, findings, self._show, self._banner.show_progress)
        self._cards = RankLine(self._move_rank, self._point_at_rank)
        self._matrix = Matrix(findings, self._pick_cell, self._point_at_cell)
        self._best_play = BestPlay(self._point_at_card)
        self._tables = Horizontal(self._matrix, self._best_play, id="tables")
        self._why = Why(findings)
        self._margins = Plot(classes="panel")
        self._margins.set_title(MARGINS_TITLE, "above 0: a win · √ scale")
        self._charted: Position | None = None
        self._proof = Container(self._margins, self._why, id="proof")
        self._trail = Trail(lambda battles: history.open(history.study.rewound(battles)))
        self._hint = Rows()

    def compose(self) -> ComposeResult:
        yield from (self._cards, self._banner, self._tables, self._proof, self._trail, self._hint)

    def entered(self) -> None:
        position = self._position
        self._rank = clamped(self._rank, position.size)
        self._cell = self._within(self._cell)
        self._analysis.turn_to(position)

    def left(self) -> None:
        self._analysis.pause()

    def on_resize(self) -> None:
        if self._analysis.findings.position == self._position:
            self._show()

    # What is on show

    @property
    def _position(self) -> Position:
        return self.history.position

    @property
    def _has_matrix(self) -> bool:
        return self._analysis.findings.expects_matrix and not self._reading

    @property
    def _on_cards(self) -> bool:
        return self._wants_cards or not self._has_matrix

    @property
    def _battle(self) -> Battle:
        row, column = self._cell
        return self._position.battle(self._position.alice[row], self._position.bob[column])

    def _within(self, cell: Cell) -> Cell:
        position = self._position
        return clamped(cell[0], len(position.alice)), clamped(cell[1], len(position.bob))

    def _show(self) -> None:
        findings, study = self._analysis.findings, self.history.study
        chosen = {} if self._on_cards else {player: self._battle.card(player) for player in Player}
        if findings.position != self._charted:
            self._charted, leader = findings.position, front_runner(findings.ruling)
            cut = findings.ruling.cuts[leader]
            self._cards.show_cut(leader, cut.own_low + cut.rival_low)
            self._margins.show(findings.margins)
        self._cards.show(self._position, self._rank if self._on_cards else None, chosen.values())
        self._banner.show(findings)
        self._matrix.show(findings, self._cell, active=not self._on_cards)
        self._matrix.set_class(not self._on_cards, "-active")
        self._best_play.set_title("Best play")
        self._best_play.show(findings.solution, chosen)
        self._why.show(findings, "" if study.trail else study.lesson)
        self._trail.show(study.trail)
        self._hint.show(self._hint_text().stylize("$muted"))
        self._fit()
        self.state_changed()

    def _hint_text(self) -> Content:
        if not self._on_cards:
            return spread(str(self._battle), "tab edits the cards", self.size.width - 2)
        arrows = "↑↓ scroll  z back" if self._reading else "↑ to Alice  ↓ to Bob"
        return Content(f"←→ choose  {arrows}  + add a top card  - remove  X swap hands")

    def _fit(self) -> None:
        if not self._has_matrix:
            self._tables.display = False
        self.call_after_refresh(self._share_room)

    def _share_room(self) -> None:
        """Where the tables and the proof do not both fit, the arrows' target decides."""
        others = [
            part for part in (self._cards, self._banner, self._trail, self._hint) if part.display
        ]
        taken = sum(part.outer_size.height + part.styles.margin.height for part in others)
        room = Size(self.size.width, self.size.height - taken)
        reason_rows = self._why.rows_needed(round(room.width * (1 - _CHART_SHARE)))
        shares = share_room(room, self._position, max(reason_rows, _ROOMY_PROOF))
        is_cramped = room.height - shares.table_rows < _LEAST_PROOF
        self._tables.display = self._has_matrix and not (self._on_cards and is_cramped)
        self._tables.styles.height = shares.table_rows
        self._best_play.styles.width = shares.mix_columns
        left = room.height - shares.table_rows * self._tables.display
        self._proof.display = left > 0
        self._proof.set_class(left >= _STACKED_FROM, "-stacked")
        spare = max(left - self._why.rows_needed(room.width) - 2, round(left * _CHART_SHARE))
        self._margins.styles.height = spare if left >= _STACKED_FROM else None
        self._margins.display = left >= (_STACKED_FROM if self._reading else _LEAST_PROOF)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        applies = {
            "follow": not self._on_cards,
            "move_card": self._on_cards,
            "to_cards": not self._on_cards,
            "to_matrix": self._on_cards and self._analysis.findings.expects_matrix,
            "undo": self.history.can_undo,
            "redo": self.history.can_redo,
        }
        return applies.get(action, True)

    def export(self) -> Export:
        position, solution = self._position, self._analysis.findings.solution

        def cards() -> Columns:
            mixes: dict[int, float] = {}
            worths: dict[int, float] = {}
            for player in Player if solution and solution.matrix else ():
                assert solution
                mixes |= solution.mix(player) or {}
                worths |= solution.worth(player)
            under = margins(position)
            return {
                "card": position.cards,
                "owner": map(position.owner, position.cards),
                "plays": map(mixes.get, position.cards),
                "worth": map(worths.get, position.cards),
                **{f"{player}_margin_under": under[player][:-1] for player in Player},
            }

        return Export("position", about(position), cards, [margin_chart(position)])

    # Moving about

    def _point_at_cell(self, cell: Cell) -> None:
        self._cell, self._wants_cards = self._within(cell), False
        self._show()

    def _point_at_card(self, player: Player, card: int) -> None:
        place, (row, column) = self._position.hand(player).index(card), self._cell
        self._point_at_cell((place, column) if player is Player.ALICE else (row, place))

    def _point_at_rank(self, rank: int) -> None:
        self._rank, self._wants_cards = clamped(rank, self._position.size), self._has_matrix
        self._show()

    def _pick_cell(self, cell: Cell) -> None:
        if cell == self._cell and not self._on_cards:
            self.action_follow()
        else:
            self._point_at_cell(cell)

    def action_across(self, step: int) -> None:
        if self._on_cards:
            self._point_at_rank(self._rank + step)
        else:
            self._point_at_cell((self._cell[0], self._cell[1] + step))

    def action_down(self, step: int) -> None:
        if self._reading:
            self._why.turn(step)
        elif not self._on_cards:
            self._point_at_cell((self._cell[0] + step, self._cell[1]))
        elif (self._position.owner(self._position.cards[self._rank]) is Player.ALICE) == (step > 0):
            self.action_move_card()

    def action_end(self, is_top: int) -> None:
        far = is_top * self._position.size
        if self._on_cards:
            self._point_at_rank(far)
        else:
            self._point_at_cell((far, far))

    def action_to_cards(self) -> None:
        self._point_at_rank(self._rank)

    def action_to_matrix(self) -> None:
        self._reading = False
        self._point_at_cell(self._cell)

    def action_why(self) -> None:
        self._reading = not self._reading
        self._show()

    def action_page(self, step: int) -> None:
        self._why.turn(step * max(self._why.size.height - 1, 1))

    # Changing the position

    def action_follow(self) -> None:
        self.history.open(self.history.study.followed(self._battle))

    def action_undo(self) -> None:
        """Undoing a battle puts the cursor back on it, ready to try its neighbour."""
        trail = self.history.study.trail
        self.history.undo()
        if trail and trail[-1].before == self._position:
            for player in Player:
                self._point_at_card(player, trail[-1].card(player))

    def action_redo(self) -> None:
        self.history.redo()

    def _edit(self, change: Callable[[Position], Position]) -> None:
        try:
            self.history.open(Study(change(self._position)))
        except InputError as error:
            self.notify(str(error), severity="warning")

    def _move_rank(self, rank: int) -> None:
        self._rank = rank
        self.action_move_card()

    def action_move_card(self) -> None:
        self._edit(lambda position: position.moved(position.cards[self._rank]))

    def action_add(self) -> None:
        self._rank, self._wants_cards = clamped(self._position.size, CARD_LIMIT), True
        self._edit(lambda position: position.added(Player.ALICE))

    def action_remove(self) -> None:
        rank = self._rank if self._on_cards else -1
        self._edit(lambda position: position.without(position.cards[rank]))

    def action_swap(self) -> None:
        self._edit(Position.swapped)


_BETWEEN = " → "


class Trail(ButtonRow):
    """Alice's card comes first in each battle. The earliest give way when the row is full."""

    def __init__(self, rewind: Callable[[int], None]) -> None:
        super().__init__()
        self._rewind = rewind
        self._battles: tuple[Battle, ...] = ()

    def show(self, battles: tuple[Battle, ...]) -> None:
        self._battles, self.display = battles, bool(battles)
        self.redraw()

    def buttons(self, width: int) -> list[Button]:
        texts = [Content.assemble((_BETWEEN, "$faint"), _pairing(each)) for each in self._battles]
        steps: list[Button] = [
            (text, partial(self._rewind, fought))
            for fought, text in enumerate([muted("Start"), *texts])
        ]
        while len(steps) > 2 and width_of(steps) > width:
            steps[:2] = [(muted("Start …"), partial(self._rewind, 0))]
        return steps


def _pairing(battle: Battle) -> Content:
    return Content.assemble(
        (label(battle.alice_card), COLOURS[Player.ALICE]),
        ">" if battle.winner is Player.ALICE else "<",
        (label(battle.bob_card), COLOURS[Player.BOB]),
    )
