"""The Step pane: it hands keys and clicks to the viewer, and the viewer's scene to the board."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from wartui.export import Columns, Export, estimate_columns
from wartui.launch import Launch, WarRequest
from wartui.pane import WarPane, style_sheet
from wartui.step import keys
from wartui.step.board import Board
from wartui.step.chart import paper_chart
from wartui.step.scene import RoundChosen, Scene, as_launched, options_of, revealed_round
from wartui.step.viewer import Viewer
from wartui.views import StepOptions
from wartui_engine.quantities import parse_count
from wartui_engine.war import Setup
from wartui_engine.war.naming import title
from wartui_engine.war.review import Transcript, review_opening


class StepPane(WarPane):
    """One game of War, card by card."""

    HELP = keys.HELP
    DEFAULT_CSS = style_sheet(__file__)
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        revealed_round(launch.options(StepOptions))  # Refuses a bad one before the screen is taken.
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
        self._title = f"{title(request.setup)} · seed {request.seed} · game {request.game}"
        self._viewer = self._viewer or Viewer(self, scene, self._show)
        self.viewer.open(scene, request.round, moves)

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
        return viewer is not None and keys.applies(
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
        self.viewer.jump(self.scene.review.setup.max_rounds)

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
        scene, review = self.scene, self.scene.review
        transcript = partial(Transcript.of, review.setup, review.seed, review.game)
        return Export(
            f"war-seed-{review.seed}-game-{review.game}",
            self._title,
            partial(_rounds, scene),
            [paper_chart(scene)],
            {".txt": lambda: transcript().as_text(), ".json": lambda: transcript().as_json()},
        )


def _rounds(scene: Scene) -> Columns:
    review, numbers = scene.review, range(scene.horizon + 1)
    curve = scene.forecast.known_curve(scene.horizon) if scene.forecast else {}
    chances = [curve[number].b_wins if number in curve else None for number in numbers]
    return {
        "round": numbers,
        "a_cards": (review.cards - review.b_cards[number] for number in numbers),
        "b_cards": (review.b_cards[number] for number in numbers),
        **estimate_columns("b_wins", chances),
    }
