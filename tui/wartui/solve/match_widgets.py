"""What a game against the computer looks like: the table, and the list of its battles."""

from collections.abc import Iterator

from textual.content import Content

from wartui.solve.rank_line import BOX, in_font
from wartui.text.peer_pressure import COLOURS, label, label_width
from wartui.widgets.gauges import bar
from wartui.widgets.lines import Lines, Row, Rows, centred, wrapped
from wartui_engine.peer_pressure import Match, Player, percent


class Paragraphs(Rows):
    """Rows that wrap."""

    def draw(self, width: int, height: int) -> Iterator[Row]:
        for paragraph in super().draw(width, height):
            yield from wrapped(paragraph, width)


class BattleTable(Lines):
    """The last battle face up, beside the next: the user's card and the computer's, face down."""

    _match: Match | None = None
    _card: int | None = None

    def show(self, match: Match | None, card: int | None) -> None:
        self._match, self._card = match, card
        self.set_title("Table")
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Content | str]:
        match = self._match
        if match is None:
            return
        halves = [self._last(match)] if match.turns else []
        halves += [] if self._card is None else [self._next(match, self._card)]
        if sum(max(row.cell_length for row in half) + 1 for half in halves) > width:
            del halves[1:]
        each = width // max(len(halves), 1)
        yield from [""] * ((height - 5) // 2)
        for rows in zip(*halves, strict=True):
            yield Content().join(centred(row, each).truncate(each, pad=True) for row in rows)

    def _last(self, match: Match) -> list[Content]:
        battle = match.turns[-1].battle
        mine, theirs = (label(battle.card(player)) for player in (match.user, match.user.other))
        sign = ">" if battle.winner is match.user else "<"
        return self._pair("Last battle", match.user, mine, sign, theirs)

    def _next(self, match: Match, card: int) -> list[Content]:
        return self._pair("Next battle", match.user, label(card), " ", "")

    def _pair(self, heading: str, user: Player, mine: str, sign: str, theirs: str) -> list[Content]:
        digits = max(len(mine), len(theirs), 2)
        ours, others = (BOX.drawn(text.rjust(digits)) for text in (mine, theirs))
        is_hidden = not theirs
        if is_hidden:
            others[1] = "│" + ("#" if self.marker == "ascii" else "░") * (digits + 2) + "│"
        cards = [
            Content.assemble(
                (in_font(left, self.marker), f"bold {COLOURS[user]}"),
                (f" {between} ", "bold"),
                (in_font(right, self.marker), "$card-back" if is_hidden else COLOURS[user.other]),
            )
            for left, between, right in zip(ours, (" ", sign, " "), others, strict=True)
        ]
        names = "You".center(digits + 4) + "   " + user.other.label.center(digits + 4)
        return [Content.styled(heading, "$muted"), *cards, Content.styled(names, "$muted")]


class Battles(Lines):
    """The latest battles, each with what the user's card cost and the chance that was left."""

    _match: Match | None = None

    def show(self, match: Match | None) -> None:
        self._match = match
        self.set_title("Battles")
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Content]:
        match = self._match
        if match is None:
            return
        start = match.turns[0].battle.before if match.turns else match.position
        digits = label_width(start.cards)
        heading = f"{'':3}{'you':>{max(digits, 3)}}   {'':{digits}}{'cost':>7}{'chance':>8}"
        chances = [turn.chance for turn in match.turns] + [match.chance]
        steps = [Content.styled("   start".ljust(len(heading) - 8), "$muted")]
        for number, turn in enumerate(match.turns, 1):
            theirs = turn.battle.card(match.user.other)
            steps.append(
                Content.assemble(
                    (f"{number:2} ", "$muted"),
                    (label(turn.card).rjust(max(digits, 3)), COLOURS[match.user]),
                    " > " if turn.battle.winner is match.user else " < ",
                    (label(theirs).ljust(digits), COLOURS[match.user.other]),
                    (f"{percent(turn.cost):>7}", "bold $warning") if turn.cost else f"{'-':>7}",
                )
            )
        yield Content.styled(heading, "$muted")
        room = min(width - len(heading) - 1, 40)
        for step, chance in list(zip(steps, chances, strict=True))[-max(height - 1, 1) :]:
            gauge = bar(chance, room, COLOURS[match.user], self.marker)
            yield Content.assemble(step, f"{percent(chance):>8} ", gauge)
