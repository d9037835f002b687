"""The Play view: either side of the position, against a computer that plays the optimal mix."""

import random
from bisect import bisect, bisect_left
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from wartui.export import Export, columns_of
from wartui.solve.best_play import BestPlay
from wartui.solve.history import Study, battle_options
from wartui.solve.match_widgets import Battles, BattleTable, Paragraphs
from wartui.solve.pane import SolvePane, StudyView
from wartui.solve.rank_line import RankLine
from wartui.text.layout import clamped
from wartui.text.peer_pressure import COLOURS, typed
from wartui.views import PlayOptions
from wartui.widgets.background import Background
from wartui.widgets.gauges import progress_line
from wartui.widgets.lines import Rows
from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import Battle, Match, Player, Position, Score, Solution, percent

_NO_HINT = "After each battle, this shows what every card was worth. Press i to see it beforehand."


class PlayView(StudyView):
    """Every game starts from the pane's position, which playing leaves as it is."""

    HELP = """
    Play the position against the computer. It draws its card from the optimal mix before you
    choose yours, so it cannot react to you, and nothing you do can beat the mix in the long run.

    A card's cost is your chance with best play less your chance with that card, both against the
    computer's mix: luck is left out of it. The score sets your wins beside those that best play
    would expect. Only finished games count.

    Click one of your cards to choose it, and again to play it.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "choose(-1)", "card", tooltip="Choose a lower card", key_display="←→"),
        Binding("right,l", "choose(1)", "Choose a higher card", show=False),
        Binding("enter,space", "play", "play", tooltip="Play the chosen card"),
        Binding("enter,space", "again", "again", tooltip="Play the position again"),
        Binding("i", "hint", "hint", tooltip="Show or hide best play before you choose"),
        Binding("X", "switch", "side", tooltip="Start again on the other side"),
        Binding("r", "restart", "Abandon this game and start again", show=False),
    ]

    def __init__(self, pane: SolvePane) -> None:
        self._to_replay: tuple[Battle, ...] = ()
        """The battles with which the first game opens."""
        super().__init__(pane)
        self._seeds = random.Random(pane.launch.seed)
        self._user = Player(pane.launch.options(PlayOptions).side or Player.ALICE)
        self._start = self.history.position
        self.match: Match | None = None
        self._before: Solution | None = None
        self._score = Score()
        self._place = 0
        self._hinting = False
        self._refusal = ""
        self._computer = Background(self)
        self._cards = RankLine(self._pick, self._point)
        self._story, self._score_line = Paragraphs(), Rows()
        self._table, self._battles = BattleTable(classes="panel"), Battles(classes="panel")
        self._best_play = BestPlay(tallest_row=2)

    def first_study(self) -> Study:
        """The battles given at launch are those of the game, and not a trail that leads to it."""
        study = super().first_study()
        self._to_replay = study.trail
        return study.rewound(0)

    def compose(self) -> ComposeResult:
        yield from (self._cards, self._story)
        yield Horizontal(Vertical(self._table, self._battles), self._best_play)
        yield self._score_line

    def entered(self) -> None:
        if self.history.position != self._start:
            self.action_restart()
        elif self.match is None:
            self._begin()

    def left(self) -> None:
        """A battle under way is let finish: dropping it would take back a card once played."""
        if self.match is None:
            self._computer.cancel()

    def launch_options(self) -> tuple[str, ...]:
        """The launch options that open this game, as far as it has gone."""
        study = self.history.study
        start = Study(study.position) if study.trail else study
        side = () if self._user is Player.ALICE else ("--side", self._user)
        played = tuple(turn.battle for turn in self.match.turns) if self.match else ()
        return (*start.options, *side, *battle_options(max(played, self._to_replay, key=len)))

    def export(self) -> Export:
        rows = [
            {
                "alice_card": turn.battle.alice_card,
                "bob_card": turn.battle.bob_card,
                "your_chance": turn.chance,
                "cost": turn.cost,
            }
            for turn in (self.match.turns if self.match else ())
        ]
        about = f"Peer Pressure · {typed(self._start)} · you are {self._user.label}"
        return Export("battles", about, partial(columns_of, rows, "alice_card", "bob_card"))

    # The game

    @property
    def _position(self) -> Position:
        return self.match.position if self.match else self.history.position

    @property
    def _card(self) -> int | None:
        """The card that the user is about to play, if it is their turn."""
        if self.match is None or self.match.winner:
            return None
        hand = self._position.hand(self._user)
        return hand[clamped(self._place, len(hand))]

    def _begin(self) -> None:
        self.match, self._before, self._refusal = None, None, ""
        self._think(partial(Match.start, self._start, self._user, self._seeds.getrandbits(32)))

    def _think(self, work: Callable[[Job], Match]) -> None:
        self._computer.start(work, self._advance, self._show_progress, self._refuse)
        self._show()

    def _advance(self, match: Match) -> None:
        self._before = self.match.solution if self.match else None
        self.match = match
        self._place = clamped(self._place, len(match.position.hand(self._user)))
        if match.winner:
            self._score = self._score.after(match)
        if to_come := self._to_replay[len(match.turns) :]:
            self._think(partial(match.replay, to_come[0]))
        else:
            self._show()

    def _refuse(self, error: InputError) -> None:
        self._refusal = str(error)
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_turn, is_over = self._card is not None, bool(self.match and self.match.winner)
        applies = {"choose": is_turn, "play": is_turn, "hint": is_turn, "again": is_over}
        applies |= dict.fromkeys(("switch", "restart"), not self._refusal)
        return applies.get(action, True)

    def action_restart(self) -> None:
        self._start, self._to_replay = self.history.position, ()
        self._begin()

    def action_again(self) -> None:
        self.action_restart()

    def action_switch(self) -> None:
        self._user = self._user.other
        self.action_restart()

    def action_play(self) -> None:
        if self.match and self._card is not None and not self._computer.running:
            self._think(partial(self.match.play, self._card))

    def action_choose(self, step: int) -> None:
        self._place = clamped(self._place + step, len(self._position.hand(self._user)))
        self._show()

    def action_hint(self) -> None:
        self._hinting = not self._hinting
        self._show()

    def _pick(self, rank: int) -> None:
        if self._position.cards[rank] == self._card:
            self.action_play()
        else:
            self._point(rank)

    def _point(self, rank: int) -> None:
        """Choose the user's card at a rank, or their next one on the way there."""
        if (card := self._card) is not None:
            wanted, hand = self._position.cards[rank], self._position.hand(self._user)
            place = bisect_left(hand, wanted) if wanted > card else bisect(hand, wanted) - 1
            self.action_choose(place - self._place)

    # What is on show

    def _show(self) -> None:
        match, card = self.match, self._card
        self._cards.show(self._position, None if card is None else self._position.cards.index(card))
        self._story.show(self._standing(), *self._last_battle())
        self._table.show(match, card)
        self._battles.show(match)
        self._show_best_play()
        self._score_line.show(self._score_text())
        self.state_changed()

    def _show_progress(self, job: Job) -> None:
        self._story.show(
            self._standing(), progress_line(job, self._story.size.width, self._story.marker)
        )

    def _show_best_play(self) -> None:
        match, card = self.match, self._card
        if match and self._hinting and card is not None:
            self._best_play.set_title("Best play now")
            self._best_play.show(match.solution, {self._user: card})
        elif match and match.turns:
            battle = match.turns[-1].battle
            self._best_play.set_title("Best play in the last battle")
            self._best_play.show(self._before, {player: battle.card(player) for player in Player})
        else:
            self._best_play.set_title("Best play")
            self._best_play.show(None, {}, _NO_HINT if match else "")

    def _standing(self) -> Content:
        match = self.match
        if self._refusal:
            return Content.assemble((self._refusal, "$warning"), " Press d to deal, or e to type.")
        side = Content.styled(f"You are {self._user.label}. ", f"bold {COLOURS[self._user]}")
        if match is None:
            return side
        if match.winner is None:
            chance = f"With best play you win {percent(match.chance)}."
            return side + f"{chance} The computer has chosen its card."
        result = (
            ("You win.", "bold $success") if match.winner is self._user else ("You lose.", "bold")
        )
        cost = percent(match.cost) if match.cost else "nothing"
        odds = f" Best play wins {percent(match.expected)}, and your choices cost {cost}."
        return Content.assemble(result, odds)

    def _last_battle(self) -> list[Content]:
        if not (self.match and self.match.turns):
            return []
        turn = self.match.turns[-1]
        comment = (turn.comment, "$warning" if turn.cost else "")
        return [Content.assemble((f"{turn.battle} ", "$muted"), comment)]

    def _score_text(self) -> Content:
        score = self._score
        if not score.games:
            return Content.styled("Finish a game to start the score.", "$muted")
        given_away = f" You gave away {score.cost:.2g}." if score.cost else ""
        return Content.assemble(str(score), (given_away, "$muted"))
