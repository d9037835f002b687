"""The Step pane: it hands keys and clicks to the viewer, and the viewer's scene to the board."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from wartui.export import PICTURES, Export, as_picture
from wartui.launch import Launch, WarRequest
from wartui.pane import WarPane, style_sheet
from wartui.step.board import Board
from wartui.step.scene import (
    RoundChosen,
    Scene,
    as_launched,
    options_of,
    revealed_round,
    watched_player,
)
from wartui.step.timeline import Timeline
from wartui.step.viewer import Viewer
from wartui.text.figures import game_time_text, pace_from_option
from wartui.views import SimulateOptions, StepOptions
from wartui_engine.quantities import parse_count
from wartui_engine.war import MAX_GAMES, Setup, Transcript, review_opening, title

_HELP = """\
Everyone turns up a card, and the best card takes them all. Players who tie for best go to war. \
Each hand is listed top card first. The top rank stands out, and the cards just won are marked.

The chances come from playing on from here thousands of times, with the hands in the order that \
you see. So each deal has its own chance, and Simulate finds the average of all deals. A chance \
moves as soon as a shuffle lines cards up, which may be long before they meet.

The chart and the log stop at the furthest round you have seen, until you reveal the rest. Click \
either to jump there, click the table for the next card, or turn the wheel to move by rounds."""

# The footer has as many as fit, in this order. Those down to `x` fit in 80 columns.
_BINDINGS: list[BindingType] = [
    Binding("right,l", "card(1)", "step", key_display="→↓", tooltip="Forward one card"),
    Binding("left,h", "card(-1)", "Back one card", show=False),
    Binding("down,j", "round(1)", "Forward one round", show=False),
    Binding("up,k", "round(-1)", "Back one round", show=False),
    Binding("p,space", "play", "play", tooltip="Play on automatically"),
    Binding("p,space", "pause", "pause", tooltip="Pause"),
    Binding("plus,equals_sign", "pace(1)", "Play faster", show=False),
    Binding("minus", "pace(-1)", "Play slower", show=False),
    Binding("w", "war(1)", "war", tooltip="Go to the next war"),
    Binding("W", "war(-1)", "Go to the previous war", show=False),
    Binding(
        "a", "capture(1)", "ace", tooltip="Go to the next ace, or top card, that changes hands"
    ),
    Binding("A", "capture(-1)", "Go to the previous ace that changed hands", show=False),
    Binding("L", "loop", "loop", tooltip="Go to the start of an endless game's loop"),
    Binding("n", "other_game(1)", "deal", tooltip="New deal: the next game of this seed"),
    Binding("N", "other_game(-1)", "The previous game of this seed", show=False),
    Binding("F", "simulate", "sim", tooltip="Simulate from this position"),
    Binding("e", "edit", "edit", tooltip="Edit the cards and rules"),
    Binding("x", "app.export", "export", tooltip="Export the transcript, the data or the chart"),
    Binding("y", "app.copy", "copy", tooltip="Copy the command that reproduces this screen"),
    Binding("i", "reveal", "reveal", tooltip="Reveal the whole game in the chart and the log"),
    Binding("i", "conceal", "conceal", tooltip="Conceal the rounds after this one"),
    Binding("b", "swing", "swing", tooltip="Go to the biggest swing in the chances"),
    Binding("number_sign", "ask_round", "go to", tooltip="Go to a round by its number"),
    Binding("g,home", "deal", "start", tooltip="Go to the deal"),
    Binding("G,end", "end", "end", tooltip="Go to the end"),
    Binding("c", "switch_chart", "chart", tooltip="Chart the chances, or the cards held"),
    Binding("f", "follow", "follow", tooltip="Follow one player in the chart, or everyone"),
    Binding("H", "hide_hands", "hands", tooltip="Hide or show the hands"),
    Binding("o", "app.open_run", "runs", tooltip="Open an earlier run in Simulate"),
]


def _applies(action: str, parameters: tuple[object, ...], scene: Scene, playing: bool) -> bool:
    """Whether a key would do anything. This shows in the footer, so it gives nothing away."""
    review = scene.review
    goes_on, has_begun = review.result_at(scene.frame) is None, scene.frame.move is not None
    is_revealed = scene.revealed or scene.ending is not None
    backwards = parameters == (-1,)
    conditions = {
        **dict.fromkeys(("card", "round", "war", "capture"), has_begun if backwards else goes_on),
        "deal": has_begun,
        "end": goes_on,
        "simulate": goes_on,
        "play": goes_on and not playing,
        "pause": playing,
        "reveal": not is_revealed,
        "conceal": is_revealed and goes_on,
        "loop": not review.setup.chance_in_play,
        "other_game": review.varies and (review.game > 0 if backwards else review.game < MAX_GAMES),
    }
    return conditions.get(action, True)


class StepPane(WarPane):
    """One game of War, card by card."""

    HELP = _HELP
    DEFAULT_CSS = style_sheet(__file__)
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = _BINDINGS

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        # Bad options are refused before the screen is taken.
        revealed_round(launch.options(StepOptions))
        watched_player(launch.options(StepOptions), launch.setup)
        self._round_seconds = pace_from_option(launch.options(SimulateOptions).round_seconds)
        self._board = Board()
        self._viewer: Viewer | None = None
        self._title = ""
        self._is_seen = False

    @property
    def viewer(self) -> Viewer:
        assert self._viewer, "The app starts a pane before it sends it anything else"
        return self._viewer

    @property
    def scene(self) -> Scene:
        return self.viewer.scene

    @property
    def setup(self) -> Setup:
        return self.scene.review.setup

    @property
    def seed(self) -> int:
        return self.scene.review.seed

    def compose(self) -> ComposeResult:
        yield self._board

    # What the app asks

    def start(self, request: WarRequest) -> None:
        review = review_opening(request.setup, request.seed, request.game)
        scene, moves = Scene.of_deal(review, bool(self._viewer and self.scene.hands_hidden)), 0
        if self._viewer is None and request == self.launch.war_request:
            options = self.launch.options(StepOptions)
            scene, moves = as_launched(scene, options, self.first_chart), options.move
        elif self._viewer and self.setup == request.setup:
            scene = replace(scene, watched=self.scene.watched)
        self._title = f"{title(request.setup)} · seed {request.seed} · game {request.game}"
        self._viewer = self._viewer or Viewer(self, scene, self._show)
        self.viewer.open(replace(scene, round_seconds=self._round_seconds), request.round, moves)

    def take_pace(self, seconds: float) -> None:
        self._round_seconds = seconds
        self.viewer.change(round_seconds=seconds)

    def context_title(self) -> str:
        return self._title

    def launch_options(self) -> list[str]:
        return options_of(self.scene)

    def entered(self) -> None:
        self._is_seen = True
        self.call_after_refresh(self._analyse)

    def left(self) -> None:
        self._is_seen = False
        if self._viewer:
            self._viewer.pause()
            self._viewer.analysis.pause()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        viewer = self._viewer
        return viewer is not None and _applies(
            action, parameters, viewer.scene, viewer.autoplay.playing
        )

    def _show(self) -> None:
        self._board.show(self.scene)
        self.state_changed()
        # The cards reach the screen before a thread starts to compete for the interpreter.
        self.call_after_refresh(self._analyse)

    def _analyse(self) -> None:
        if self._is_seen:
            self.viewer.analysis.follow(self.scene)

    # Moving about

    def action_card(self, direction: int) -> None:
        self.viewer.step(direction)

    def action_round(self, direction: int) -> None:
        frame = self.scene.frame
        self.viewer.jump(frame.rounds_done + 1 if direction > 0 else frame.round.number - 1)

    def action_deal(self) -> None:
        self.viewer.jump(0)

    def action_end(self) -> None:
        self.viewer.jump(self.setup.max_rounds)

    def action_war(self, direction: int) -> None:
        self.viewer.find_war(direction)

    def action_capture(self, direction: int) -> None:
        self.viewer.find_capture(direction)

    def action_swing(self) -> None:
        self.viewer.find_swing()

    def action_loop(self) -> None:
        if self.viewer.must_wait(self.action_loop):
            return
        if (result := self.scene.review.result) and result.loop_start is not None:
            self.viewer.change(revealed=True)
            remark = f"The loop starts here, and round {result.rounds:,} leads back to it."
            self.viewer.jump(result.loop_start, remark)
        else:
            self.viewer.change(remark="This game has no loop.")

    def action_ask_round(self) -> None:
        from wartui.widgets.dialogs import Prompt

        def answered(number: int | None) -> None:
            if number is not None:
                self.viewer.jump(number)

        self.viewer.pause()
        hint = "0 is the deal. A number past the last round goes to the end."
        prompt = Prompt("Go to round", lambda text: parse_count(text, "round", least=0), hint=hint)
        self.app.push_screen(prompt, answered)

    def on_round_chosen(self, message: RoundChosen) -> None:
        self.viewer.jump(message.number)

    def on_card_table_card_wanted(self) -> None:
        self.action_card(1)

    def on_mouse_scroll_down(self) -> None:
        self.action_round(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_round(-1)

    # Autoplay

    def action_play(self) -> None:
        self.viewer.play()

    def action_pause(self) -> None:
        self.viewer.pause()

    def action_pace(self, notches: int) -> None:
        self.viewer.change_pace(notches)

    # What is on show

    def action_reveal(self) -> None:
        self.viewer.change(revealed=True, remark="")
        self.viewer.must_wait(self.action_reveal)

    def action_conceal(self) -> None:
        self.viewer.change(revealed=False, furthest=self.scene.frame.rounds_done)

    def action_switch_chart(self) -> None:
        self.viewer.change(charting_cards=not self.scene.charting_cards)

    def action_follow(self) -> None:
        choices = [None, *self.setup.seats, None]
        self.viewer.change(watched=choices[choices.index(self.scene.watched) + 1])

    def action_hide_hands(self) -> None:
        self.viewer.change(hands_hidden=not self.scene.hands_hidden)

    # Beyond this game

    def action_edit(self) -> None:
        self.viewer.pause()
        super().action_edit()

    def action_other_game(self, direction: int) -> None:
        review = self.scene.review
        self.start(WarRequest(review.setup, review.seed, review.game + direction))

    def action_simulate(self) -> None:
        review = self.scene.review
        self.send_to("simulate", WarRequest(review.setup_at(self.scene.frame), review.seed))

    def export(self) -> Export:
        """The transcript is the whole game. The table and the chart stop where the screen does."""
        self.viewer.pause()
        scene, review, about = self.scene, self.scene.review, self._title
        transcript = partial(Transcript.of, review.setup, review.seed, review.game)

        def text() -> Iterator[str]:
            whole = transcript()
            return whole.as_text(game_time_text(whole.result.rounds, scene.round_seconds))

        def finished() -> Timeline:
            """With any chances that the chart is still waiting for."""
            chances = scene.forecast.curve(scene.horizon) if scene.forecast else {}
            return replace(scene.timeline, chances=chances)

        def picture(ending: str) -> bytes:
            timeline = scene.timeline if scene.charting_cards else finished()
            return as_picture(about, [timeline.on_paper()], ending)

        return Export(
            f"war-seed-{review.seed}-game-{review.game}",
            about,
            lambda: finished().columns(),
            [scene.timeline.on_paper()],
            {
                ".txt": text,
                ".json": lambda: transcript().as_json(scene.round_seconds),
                **{ending: partial(picture, ending) for ending in PICTURES},
            },
        )
