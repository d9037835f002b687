"""Both optimal mixes as bars, and what each card is worth against the other's mix."""

from collections.abc import Callable, Iterator, Mapping
from itertools import zip_longest

from textual.content import Content

from wartui.solve.matrix import TALLEST_ROW
from wartui.text.peer_pressure import COLOURS, label, label_width
from wartui.widgets.gauges import bar
from wartui.widgets.lines import Lines, wrapped
from wartui_engine.peer_pressure import Player, Solution
from wartui_engine.wording import percent

_GAP = 2
_ROOM_FOR_DECIMALS = 28


class BestPlay(Lines):
    """A column a player. Where a hand does not fit, the cards that are never played give way."""

    def __init__(
        self, pick: Callable[[Player, int], None] | None = None, tallest_row: int = TALLEST_ROW
    ) -> None:
        super().__init__(classes="panel")
        self._pick, self._tallest_row = pick, tallest_row
        self._solution: Solution | None = None
        self._chosen: Mapping[Player, int] = {}
        self._note = ""
        self._pitch = 1
        self._listed: dict[Player, list[int]] = {}

    def show(self, solution: Solution | None, chosen: Mapping[Player, int], note: str = "") -> None:
        """The `chosen` cards are pointed at. `note` stands in for a solution."""
        self._solution, self._chosen, self._note = solution, chosen, note
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Content]:
        solution, self._listed = self._solution, {}
        if solution is None or solution.matrix is None:
            yield from wrapped(Content.styled(self._note, "$muted"), width)
            return
        half = (width - _GAP) // 2
        longer_hand = max(len(solution.position.hand(player)) for player in Player)
        self._pitch = max(min((height - 1) // longer_hand, self._tallest_row), 1)
        columns = (self._column(solution, player, half, height) for player in Player)
        rows = zip_longest(*columns, fillvalue=Content())
        heading, *cards = (hers.truncate(half, pad=True) + " " * _GAP + his for hers, his in rows)
        yield heading
        for card in cards:
            lines = [Content()] * self._pitch
            lines[(self._pitch - 1) // 2] = card
            yield from lines

    def _column(
        self, solution: Solution, player: Player, width: int, height: int
    ) -> Iterator[Content]:
        mix, worth = solution.mix(player) or {}, solution.worth(player)
        decimals = int(width >= _ROOM_FOR_DECIMALS)
        digits, figures = label_width(solution.position.cards), 6 + decimals
        yield Content.assemble(
            (player.label.ljust(width - 2 * figures), f"bold {COLOURS[player]}"),
            ("plays".rjust(figures) + "worth".rjust(figures), "$muted"),
        )
        self._listed[player] = cards = _most_telling(mix, self._chosen.get(player), height - 1)
        for card in cards:
            is_chosen, is_played = card == self._chosen.get(player), mix[card] > 0
            plays = percent(mix[card], decimals) if is_played else "-"
            room = max(width - digits - 2 * figures - 1, 0)
            yield Content.assemble(
                (">" if is_chosen else " ", "bold $accent"),
                (f"{label(card):>{digits}} ", COLOURS[player] + " bold" * is_chosen),
                bar(mix[card], room, COLOURS[player], self.marker, track=is_played),
                (plays.rjust(figures - 1), "bold" if is_played else "$faint"),
                (percent(worth[card], decimals).rjust(figures), "" if is_played else "$muted"),
            )
        if len(cards) < len(mix):
            left_out = sum(share for card, share in mix.items() if card not in cards)
            share = percent(left_out, 0) if left_out else "unplayed"
            yield Content.styled(f" {len(mix) - len(cards)} more: {share}", "$muted")

    def clicked(self, column: int, row: int) -> None:
        player = Player.ALICE if column < self.size.width // 2 else Player.BOB
        cards = self._listed.get(player, [])
        if self._pick and 0 <= (place := (row - 1) // self._pitch) < len(cards):
            self._pick(player, cards[place])


def _most_telling(mix: Mapping[int, float], chosen: int | None, room: int) -> list[int]:
    """The whole hand, or as much as leaves a row to spare: the chosen card and the likeliest."""
    if len(mix) <= room:
        return list(mix)
    by_interest = sorted(mix, key=lambda card: (card != chosen, -mix[card]))
    return sorted(by_interest[: max(room - 1, 1)])
