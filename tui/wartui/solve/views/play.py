"""The Play view: a menu, then a game against the computer, and then its review."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from wartui.export import Export
from wartui.pane import SELDOM, View
from wartui.solve.game.menu import GameChoice, GameKind, GameMenu
from wartui.solve.game.playing import GameInPlay
from wartui.solve.game.review import GameReview
from wartui.solve.history import Study, battle_options
from wartui.solve.pane import SolvePane
from wartui.text.match import RULES, battle_columns, chance_chart, match_title
from wartui.text.peer_pressure import typed
from wartui.views import PlayOptions, SolveOptions
from wartui.widgets.background import Background
from wartui.widgets.dialogs import Choose, MenuItem, Prompt
from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import (
    CARD_LIMIT,
    FEWEST_CARDS,
    OPENING,
    Grade,
    Match,
    Opponent,
    Player,
    Score,
    best_opponent,
    check_playable,
    warm_up,
)
from wartui_engine.quantities import MAX_SEED, parse_count


class _Phase(Enum):
    MENU = auto()
    GAME = auto()
    REVIEW = auto()


class PlayView(View[SolvePane]):
    """Holds the match, and shows one of three stages of it."""

    HELP = f"""
    {" ".join(RULES)}

    Type a card's number to play it. If it is also the start of another of your cards, as 1 is of
    12, press enter after it. Or choose with the arrows, or click a card twice. The computer has
    chosen its card before you do, except in a puzzle.

    The review tells skill from luck. Skill is what your choice did to your chance, on average
    over the cards that the computer might have played. Luck is what came of the one that it did
    play. A gift is what the beginner gave away. A point is one percent of chance, ? marks a
    mistake, and ~ an estimate.
    """
    DEFAULT_CSS = """
    PlayView GameMenu, PlayView MatchTable, PlayView Rows, #standing, #messages { padding: 0 1; }
    PlayView #standing { height: 1; }
    PlayView #messages { height: 3; }
    Screen.-tall PlayView #standing { margin-top: 1; }
    Screen.-tall PlayView #messages { height: 4; }
    GameReview > Horizontal { height: 1fr; }
    GameReview #story { height: 3; }
    GameReview MatchTable { display: none; }
    Screen.-tall GameReview #summary { margin: 1 0; }
    Screen.-towering GameReview MatchTable { display: block; height: 17; }
    """
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "0",
            "zero",
            "type a card",
            tooltip="And 1 to 9: type a card's number to play it",
            key_display="0-9",
        ),
        *(Binding(key, f"digit('{key}')", show=False) for key in "123456789"),
        Binding("minus", "digit('-')", show=False),
        Binding("backspace", "erase", show=False),
        Binding("enter,space", "start", "start", tooltip="Start the game"),
        Binding("enter,space", "play", "Play the chosen card", show=False),
        Binding("enter,space", "review", "review", tooltip="Review the game"),
        Binding("enter", "study", "study", tooltip="Open the chosen battle in Position"),
        Binding("escape", "menu", "leave", tooltip="Leave the game for the menu"),
        Binding("left,h", "move(-1, 0)", "choose", tooltip="Choose leftwards", key_display="←→"),
        Binding("right,l", "move(1, 0)", "Choose rightwards", show=False),
        Binding("up,k", "move(0, -1)", "Go up a row", show=False),
        Binding("down,j", "move(0, 1)", "Go down a row", show=False),
        Binding("e", "edit", "other size", tooltip="Type a number of cards"),
        Binding("i", "reveal", "odds", tooltip="Show or hide your chance, and best play"),
        Binding("i", "hint", "hint", tooltip="Show or hide the cut that wins the puzzle"),
        Binding("u", "undo", "take back", tooltip="Take back the last battle"),
        Binding("Z", "resign", "resign", tooltip="Resign, and see the review"),
        Binding("n", "redeal", "new", tooltip="A new game of the same kind"),
        Binding("r", "restart", "again", tooltip="Play this deal again", group=SELDOM),
        Binding("X", "switch", "Play this deal from the other side", show=False),
    ]

    def __init__(self, pane: SolvePane) -> None:
        super().__init__(pane)
        self.match: Match | None = None
        self._stage = _Phase.MENU
        self._choice = GameChoice(
            side=Player(pane.launch.options(PlayOptions).side or Player.ALICE)
        )
        """What `n` starts."""
        self._next_seed = pane.launch.seed
        self._earlier_games = Score()
        self._studied = OPENING
        """The Position view's cards, when this view last saw them."""
        self._opening: Callable[[int, Job], Match] | None = None
        """Starts the game that the launch options ask for."""
        self._typed_ahead: deque[Callable[[], None]] = deque()
        self._computer, self._warming = Background(self), Background(self)
        pane.begin(self._first_study)
        self._menu = GameMenu(self._choice, self.action_start)
        self._game = GameInPlay(self._play)
        self._review = GameReview()

    def _first_study(self) -> Study:
        """Reads the launch options. Battles are those of the game, and not a trail to it."""
        launch = self.pane.launch
        cards, options = launch.options(SolveOptions), launch.options(PlayOptions)
        if options.puzzle and (options.opponent or options.side):
            raise InputError("A puzzle has its own side and opponent: drop those, or --puzzle.")
        is_given = cards.position or cards.ratio or cards.dealing or cards.battles or options.side
        if is_given and options.puzzle:
            raise InputError("--puzzle deals its own cards. To play these, use --opponent face-up.")
        if not is_given and (options.puzzle or options.opponent):
            is_puzzle = options.puzzle or options.opponent == Opponent.FACE_UP.value
            self._choice = GameChoice(
                GameKind.PUZZLE if is_puzzle else GameKind.GAME,
                _parse_size(cards.cards) if cards.cards else GameChoice.cards,
                GameChoice.opponent if is_puzzle else Opponent(options.opponent or ""),
                Grade(options.puzzle or GameChoice.grade),
            )
            self._choice.opponent.check_size(self._choice.cards)
            self._opening = partial(self._choice.start, OPENING)
            return Study(OPENING)
        study = self.pane.launched_study()
        if is_given or cards.cards:
            self._studied, side = study.start, Player(options.side or Player.ALICE)
            opponent = Opponent(options.opponent or best_opponent(study.start))
            check_playable(study.start, side, opponent)
            self._choice = GameChoice(GameKind.POSITION, opponent=opponent, side=side)
            self._opening = partial(
                Match.start, study.start, side, opponent=opponent, battles=study.trail
            )
        return study.rewound(0)

    def compose(self) -> ComposeResult:
        self._game.display = self._review.display = False
        yield from (self._menu, self._game, self._review)

    def entered(self) -> None:
        if opening := self._opening:
            self._opening = None
            self._begin(opening)
        elif self.pane.history.position != self._studied:
            self._studied = self.pane.history.position
            self.action_menu()
            self._menu.choose(kind=GameKind.POSITION)
        elif self._stage is _Phase.MENU:
            self.action_menu()

    def left(self) -> None:
        """A battle under way is let finish: dropping it would take back a card once played."""
        if self.match is None and self._stage is _Phase.GAME:
            self.action_menu()

    def context_title(self) -> str:
        shown = self.match and self._stage is not _Phase.MENU
        return match_title(self.match) if self.match and shown else "Peer Pressure"

    def launch_options(self) -> tuple[str, ...]:
        if (match := self.match) is None:
            return ()
        side = () if match.user is Player.ALICE else ("--side", match.user)
        game = ("--opponent", match.opponent, "--seed", str(match.seed))
        return ("--position", typed(match.deal), *side, *game, *battle_options(match.battles))

    def export(self) -> Export:
        if (match := self.match) is None:
            raise InputError("There is no game to export yet. Press enter to start one.")
        review = match.review()
        about = f"Peer Pressure · {match_title(match)} · seed {match.seed}"
        columns = partial(battle_columns, review)
        return Export(f"peer-pressure-game-{match.seed}", about, columns, [chance_chart(review)])

    # The stages

    def _turn_to(self, stage: _Phase) -> None:
        self._stage = stage
        for shown_at, part in zip(_Phase, (self._menu, self._game, self._review), strict=True):
            part.display = shown_at is stage
        self.state_changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match, stage = self.match, self._stage
        if stage is _Phase.MENU:
            return action in ("start", "move") or (action == "edit" and self._menu.asks_for_size)
        if match is None:
            return action in ("menu", "digit")
        is_on = stage is _Phase.GAME and not match.winner
        is_puzzle = match.opponent is Opponent.FACE_UP
        applies = {
            "start": False,
            "edit": False,
            "digit": stage is _Phase.GAME,  # One too many at the end must not turn to another pane.
            "review": stage is _Phase.GAME and not is_on,
            "study": stage is _Phase.REVIEW and bool(match.turns),
            "move": is_on or stage is _Phase.REVIEW,
            "reveal": is_on and not is_puzzle,
            "hint": is_on and is_puzzle and not match.is_hopeless,
            "undo": bool(match.turns or match.resigned),
            "switch": not is_puzzle,
            **dict.fromkeys(("zero", "erase", "play", "resign"), is_on),
        }
        return applies.get(action, True)

    def action_menu(self, problem: str = "") -> None:
        if self.match is None:
            self._computer.cancel()
        self._typed_ahead.clear()
        is_unfinished = bool(self.match and not self.match.winner)
        self._menu.open(self._studied, is_unfinished, problem)
        self._turn_to(_Phase.MENU)

    def action_edit(self) -> None:
        def chose(cards: int | None) -> None:
            if cards is not None:
                self._menu.choose(cards=cards)

        hint = f"Both hands together: from {FEWEST_CARDS} to {CARD_LIMIT:,}."
        self.app.push_screen(Prompt("How many cards?", _parse_size, hint=hint), chose)

    def action_move(self, across: int, down: int) -> None:
        if self._stage is _Phase.MENU:
            self._menu.move(across, down)
            self.state_changed()
        elif self._stage is _Phase.REVIEW:
            self._review.select(self._review.chosen + across + down)
        else:
            self._when_ready(partial(self._game.move, across, down))

    def action_review(self) -> None:
        if self.match and not self._game.is_animating:
            self._review.show(self.match)
            self._turn_to(_Phase.REVIEW)

    async def action_study(self) -> None:
        if self.match:
            study = Study(self.match.deal, self.match.battles[: self._review.chosen])
            self._studied = study.position
            self.pane.history.open(study)
            await self.pane.show_view("position")

    # Starting a game

    def action_start(self) -> None:
        if self._menu.choice.kind is GameKind.UNFINISHED:
            self._turn_to(_Phase.GAME)
        else:
            self._choice = self._menu.choice
            self._begin(partial(self._choice.start, self._studied))

    def action_redeal(self) -> None:
        """After a game on given cards, it is a new deal of their size."""
        if self.match and self._choice.kind is GameKind.POSITION:
            self._choice = GameChoice.like(self.match)
            self._menu.choice = self._choice
        self._begin_instead(partial(self._choice.start, self._studied))

    def action_restart(self) -> None:
        if match := self.match:
            self._begin_instead(
                partial(Match.start, match.deal, match.user, opponent=match.opponent)
            )

    def action_switch(self) -> None:
        if match := self.match:
            self._begin_instead(
                partial(Match.start, match.deal, match.user.other, opponent=match.opponent)
            )

    def _begin_instead(self, start: Callable[[int, Job], Match]) -> None:
        """One stray key must not throw away a game that can still be won."""

        def answered(is_sure: bool | None) -> None:
            if is_sure:
                self._begin(start)

        if (match := self.match) and match.turns and not (match.winner or match.is_hopeless):
            answers = [MenuItem(False, "Play on"), MenuItem(True, "Give it up, and start another")]
            self.app.push_screen(Choose("This game is not over", answers), answered)
        else:
            self._begin(start)

    def _begin(self, start: Callable[[int, Job], Match]) -> None:
        seed, self._next_seed = self._next_seed, (self._next_seed + 1) % (MAX_SEED + 1)
        self._earlier_games, self.match = self._score, None
        self._typed_ahead.clear()
        self._game.clear()
        self._turn_to(_Phase.GAME)
        self._think(partial(start, seed))

    @property
    def _score(self) -> Score:
        is_over = self.match and self.match.winner
        return (
            self._earlier_games.after(self.match) if self.match and is_over else self._earlier_games
        )

    # Playing

    def _think(self, work: Callable[[Job], Match]) -> None:
        def failed(error: InputError) -> None:
            self.match = None
            self.action_menu(str(error))

        self._computer.start(work, self._advance, self._game.show_progress, failed)

    def _advance(self, match: Match) -> None:
        if self.match is None:
            self._warming.start(partial(warm_up, match), lambda _: None, failed=lambda _: None)
        self.match = match
        self._game.show(match, self._score)
        self.state_changed()
        self._catch_up()

    def _when_ready(self, act: Callable[[], None]) -> None:
        """Keys that arrive while the computer is thinking wait their turn."""
        self._typed_ahead.append(act)
        self._catch_up()

    def _catch_up(self) -> None:
        while self._typed_ahead and not self._computer.running:
            self._game.finish_battle()
            self._typed_ahead.popleft()()

    def _play(self, card: int) -> None:
        if self.match and not self.match.winner and not self._computer.running:
            self._game.play_out(self.match.battle(card))
            self._think(partial(self.match.play, card))

    def action_digit(self, key: str) -> None:
        """Until the cards are dealt, a digit would play one unseen."""
        if self.match:
            self._when_ready(partial(self._game.type, key))

    def action_zero(self) -> None:
        self.action_digit("0")

    def action_erase(self) -> None:
        self._when_ready(self._game.erase)

    def action_play(self) -> None:
        """Many press enter after a number that has already played, so it cuts no battle short."""
        if self._typed_ahead or not self._game.is_animating:
            self._when_ready(self._game.play_chosen)

    def action_reveal(self) -> None:
        self._when_ready(self._game.toggle_help)

    def action_hint(self) -> None:
        self.action_reveal()

    def action_undo(self) -> None:
        def take_back() -> None:
            if self.match and (self.match.turns or self.match.resigned):
                self._turn_to(_Phase.GAME)
                self._think(self.match.take_back)

        self._when_ready(take_back)

    def action_resign(self) -> None:
        def resign() -> None:
            if self.match and not self.match.winner:
                self._advance(self.match.resign())
                self.action_review()

        self._when_ready(resign)


def _parse_size(text: str) -> int:
    return parse_count(text, "cards", least=FEWEST_CARDS, most=CARD_LIMIT)
