"""A game under way: the table, the choice of a card, and what is said about both."""

from bisect import bisect, bisect_left
from collections.abc import Callable, Iterator, Mapping

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from wartui.solve.game.numbers import TypedNumber
from wartui.solve.game.table import MatchTable, TableState
from wartui.text.layout import clamped
from wartui.text.match import battle_story, cut_hint, puzzle_opening, result_of
from wartui.text.peer_pressure import COLOURS
from wartui.widgets.background import Background
from wartui.widgets.gauges import progress_line
from wartui.widgets.lines import Lines, Row, as_many_as_fit, centred, muted, spread, wrapped
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import Battle, Match, Opponent, Puzzle, Score, odds_text
from wartui_engine.wording import any_of, counted, percent

_MOST_NAMED = 5


class _Text(Lines):
    """Rows that are asked for afresh at each width."""

    def __init__(self, rows: Callable[[int], Iterator[Row]], name: str) -> None:
        super().__init__(id=name)
        self._ask = rows

    def draw(self, width: int, height: int) -> Iterator[Row]:
        return self._ask(width)


class GameInPlay(Vertical):
    """While a battle is played out, the match that follows it waits to be shown."""

    def __init__(self, play: Callable[[int], None]) -> None:
        """`play` hears of the card that the user has settled on."""
        super().__init__()
        self._play = play
        self._match: Match | None = None
        self._score = Score()
        self._to_come: tuple[Match, Score] | None = None
        self._turned_over: Battle | None = None
        self._has_played_out = False
        self._chosen: int | None = None
        self._last_chosen: int | None = None
        self._typed = TypedNumber()
        self._wants_help = False
        self._advice: Mapping[int, float] = {}
        self._adviser = Background(self)
        self._job: Job | None = None
        self._table = MatchTable(self._pick)
        self._texts = _Text(self._standing, "standing"), _Text(self._messages, "messages")

    def compose(self) -> ComposeResult:
        yield from (self._texts[0], self._table, self._texts[1])

    def clear(self) -> None:
        self._table.stop()
        self._match = self._to_come = self._job = self._last_chosen = None
        self._redraw()

    def show(self, match: Match, score: Score) -> None:
        self._to_come = match, score
        if self._has_played_out or not self.is_animating:
            self.finish_battle()

    def show_progress(self, job: Job) -> None:
        self._job = job
        self._texts[1].redraw()

    # A battle

    @property
    def is_animating(self) -> bool:
        return self._table.is_animating

    def play_out(self, battle: Battle) -> None:
        def turned_over() -> None:
            self._turned_over = battle
            self._redraw()

        def played_out() -> None:
            self._has_played_out = True
            self.finish_battle()

        self._turned_over, self._has_played_out = None, False
        self._last_chosen = battle.card(self._match.user) if self._match else None
        self._table.play_out(battle, turned_over, played_out)
        self._redraw()

    def finish_battle(self) -> None:
        """Go on to the next position, if it is known."""
        if self._to_come:
            self._table.stop()
            (self._match, self._score), self._to_come = self._to_come, None
            self._chosen, self._typed, self._job = None, TypedNumber(), None
            self._wants_help &= self._match.opponent is not Opponent.FACE_UP
            self._ask_for_advice()

    # Choosing a card

    @property
    def _hand(self) -> tuple[int, ...]:
        match = self._match
        return match.position.hand(match.user) if match and not match.winner else ()

    def type(self, key: str) -> None:
        if self._match and self._hand:
            self._typed = self._typed.then(key, self._match.position, self._match.user)
            self._chosen = self._typed.card
            if self._typed.is_complete:
                self.play_chosen()
            self._redraw()

    def erase(self) -> None:
        self._choose(None)

    def play_chosen(self) -> None:
        if self._chosen is not None:
            self._play(self._chosen)
        else:
            self._typed = self._typed.ended()
            self._redraw()

    def move(self, across: int, down: int) -> None:
        """With no card chosen, it starts from the last one played, or else from an end."""
        if not (self._match and (hand := self._hand)):
            return
        start = self._last_chosen if self._chosen is None else self._chosen
        if start is None:
            self._choose(hand[0 if across + down > 0 else -1])
            return
        if down:
            cards = self._match.deal.cards
            rank = cards.index(start) + down * self._table.cards_across
            place = bisect_left(hand, cards[clamped(rank, len(cards))])
        else:
            place = bisect(hand, start) if across > 0 else bisect_left(hand, start) - 1
        self._choose(hand[clamped(place, len(hand))])

    def _pick(self, card: int) -> None:
        self.finish_battle()
        if card in self._hand and not self.is_animating:
            if card == self._chosen:
                self.play_chosen()
            else:
                self._choose(card)

    def _choose(self, card: int | None) -> None:
        self._chosen, self._typed = card, TypedNumber()
        self._redraw()

    # The odds, or the hint

    def toggle_help(self) -> None:
        self._wants_help = not self._wants_help
        self._ask_for_advice()

    def _ask_for_advice(self) -> None:
        def advised(advice: Mapping[int, float]) -> None:
            self._advice = advice
            self._redraw()

        self._adviser.cancel()
        if (match := self._match) and self._wants_help:
            self._adviser.start(lambda _job: match.advice(), advised)
        advised({})

    # What is on show

    def _redraw(self) -> None:
        self._table.show(self._table_state(self._match) if self._match else None)
        for text in self._texts:
            text.redraw()

    def _table_state(self, match: Match) -> TableState:
        is_hinted = self._wants_help and match.opponent is Opponent.FACE_UP and match.cut.wins
        return TableState(
            match.deal,
            match.user,
            match.battles,
            self._chosen,
            self._typed.matches,
            match.cut.lowest_high if is_hinted else None,
            match.committed is not None,
        )

    def _standing(self, width: int) -> Iterator[Row]:
        if (match := self._match) is None:
            return
        ours, theirs = (len(match.position.hand(side)) for side in (match.user, match.user.other))
        hands = Content.assemble(
            (f"You have {counted(ours, 'card')}", f"bold {COLOURS[match.user]}"),
            muted(" · "),
            (f"the computer has {theirs:,}", COLOURS[match.user.other]),
        )
        score = self._score
        yield spread(
            hands, muted(f"Won {score.wins} of {score.games}" if score.games else ""), width
        )

    def _messages(self, width: int) -> Iterator[Row]:
        for message in self._what_to_say(width):
            yield from (centred(row, width) for row in wrapped(message, width) or [Content()])

    def _what_to_say(self, width: int) -> Iterator[Row]:
        match, job = self._match, self._job
        if match is None:
            yield progress_line(job, width, self._table.marker) if job else muted("Dealing…")
        elif self.is_animating:
            yield battle_story(self._turned_over, match.user) if self._turned_over else ""
            if job and self._has_played_out:
                yield progress_line(job, width, self._table.marker)
        else:
            yield battle_story(match.battles[-1], match.user) if match.turns else _opening(match)
            yield self._prompt(match)
            if self._wants_help and not match.winner and not match.is_hopeless:
                yield self._help(match, width)

    def _prompt(self, match: Match) -> Content:
        typed, is_puzzle = self._typed, match.opponent is Opponent.FACE_UP
        if match.winner:
            style = "bold reverse $success" if match.winner is match.user else "bold reverse"
            again = "next puzzle" if is_puzzle else "new game"
            return Content.assemble(
                (f" {result_of(match)} ", style), _keys(enter="review", n=again)
            )
        if typed.text and not typed.matches:
            return Content.styled(
                f"You do not hold the {typed.text}. Type another card.", "$warning"
            )
        if typed.text:
            others = [card for card in typed.matches if card != typed.card]
            longer = f"to {any_of(others)}" if len(others) <= _MOST_NAMED else "typing"
            either = (
                f"Press enter for the {typed.card}, or go on" if typed.card is not None else "Go on"
            )
            return Content.assemble((f"{typed.text}_  ", "bold $accent"), f"{either} {longer}.")
        if self._chosen is not None:
            return Content(f"Press enter to play the {self._chosen}.")
        if match.is_hopeless:
            news = "That let the win slip." if is_puzzle else "The computer is now sure to win."
            offer = (
                _keys(u="take back", Z="resign")
                if match.turns
                else _keys(n="new game", X="change sides")
            )
            return Content.assemble((news, "bold $warning"), offer, muted("  or play on"))
        if is_puzzle:
            ask = (
                "Still winning. Show your next card."
                if match.turns
                else "Type the number of a card to show. One slip loses."
            )
            return Content.styled(ask, "bold")
        return Content.styled("The computer has chosen. Type the number of your card.", "bold")

    def _help(self, match: Match, width: int) -> Content:
        if match.opponent is Opponent.FACE_UP:
            return Content.styled(cut_hint(match.cut), "$accent")
        chance = f"Your chance is {odds_text(match.odds)}."
        played = sorted(self._advice.items(), key=lambda item: -item[1])
        shares = [f"{card} ({percent(share, 0)})" for card, share in played if share]
        if not shares:
            return Content.styled(chance, "$accent")
        # The best mix cannot be beaten, but makes no use of the beginner's habits.
        label = "Safest mix" if match.opponent is Opponent.BEGINNER else "Best mix"
        start = Content.styled(f"{chance} {label}: ", "$accent")
        return (
            start
            + as_many_as_fit(shares, width - len(start) - 2)
            + muted(" …" * (len(" · ".join(shares)) > width - len(start) - 2))
        )


def _opening(match: Match) -> str:
    if match.opponent is Opponent.FACE_UP:
        return puzzle_opening(Puzzle(match.deal, match.user))
    return "The higher card takes the lower, and leaves. Run out of cards, and you lose."


def _keys(**meanings: str) -> Content:
    return Content().join(
        Content.assemble("   ", (key, "bold $accent"), f" {meaning}")
        for key, meaning in meanings.items()
    )
