"""The Step pane: its keys, and where in the game each one leads."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType

from wartui.formatting import percent_with_margin
from wartui.launch import Launch, WarRequest
from wartui.pane import WarPane
from wartui.step import keys
from wartui.step.analysis import Analysis
from wartui.step.autoplay import Autoplay, Pace
from wartui.step.board import Board
from wartui.step.scene import RoundChosen, Scene
from wartui_engine.errors import InputError
from wartui_engine.quantities import MAX_COUNT, checked_count, parse_count
from wartui_engine.war.naming import title
from wartui_engine.war.reproducing import arguments
from wartui_engine.war.review import Forecast, Frame, Review, Swing, Transcript, review_opening


class StepPane(WarPane):
    """A long game opens on its first rounds, while the rest is reviewed in the background."""

    HELP = keys.HELP
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        for name, value in vars(launch.step).items():
            checked_count(value, name, least=0, most=MAX_COUNT)
        self.scene: Scene
        self._board = Board()
        self._analysis = Analysis(self, self._show)
        self._autoplay = Autoplay(self, self._play_on)
        self._waiting: Callable[[], object] | None = None
        """What the user last asked for, if it needs more of the game than is reviewed so far."""
        self._refusal = ""
        self._title = ""
        self._is_started = self._is_seen = False

    def compose(self) -> ComposeResult:
        yield self._board

    # Opening a game

    def start(self, request: WarRequest) -> None:
        self._autoplay.pause()
        self._analysis.stop()
        review = review_opening(request.setup, request.seed, request.game)
        is_first = not self._is_started
        self.scene = Scene(
            review,
            review.deal,
            hands_hidden=not is_first and self.scene.hands_hidden,
            charting_cards=not request.setup.chance_in_play,
        )
        self._is_started, self._refusal = True, ""
        self._title = f"{title(request.setup)} · seed {request.seed} · game {request.game}"
        if review.result:
            self.scene = replace(self.scene, forecast=Forecast(review))
        else:
            self._analysis.complete(review, self._reviewed, self._refused)
        self._go_to_round(
            request.round,
            moves=self.launch.step.move * (request == self.launch.war_request and is_first),
        )

    def _reviewed(self, review: Review) -> None:
        self._change(review=review, forecast=Forecast(review))
        if waiting := self._waiting:
            self._waiting = None
            waiting()

    def _refused(self, error: InputError) -> None:
        self._refusal, self._waiting = str(error), None
        self._autoplay.pause()
        self._change(refused=True, remark=self._refusal)

    def _must_wait(self, again: Callable[[], object]) -> bool:
        """Whether only the opening is reviewed, in which case `again` is called when all is."""
        if self.scene.review.result is None:
            self._waiting = None if self._refusal else again
            self._change(remark=self._refusal or "Playing the game through…")
        return self.scene.review.result is None

    # What the app asks

    def context_title(self) -> str:
        return self._title

    def command(self) -> str:
        frame, review = self.scene.frame, self.scene.review
        places = {
            "--game": review.game,
            "--round": frame.rounds_done,
            "--move": 0 if frame.between_rounds else frame.moves_made,
        }
        options = [word for name, value in places.items() if value for word in (name, str(value))]
        return self.app_command(*arguments(review.setup, review.seed), *options)

    def entered(self) -> None:
        self._is_seen = True
        self._show()

    def left(self) -> None:
        self._is_seen = False
        self._autoplay.pause()
        self._analysis.pause()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._is_started and keys.applies(
            action, parameters, self.scene, self._autoplay.playing
        )

    # Showing

    def _change(self, **changes: Any) -> None:
        self.scene = replace(self.scene, **changes)
        self._show()

    def _show(self) -> None:
        self._board.show(self.scene)
        self.state_changed()
        # The cards reach the screen before a thread starts to compete for the interpreter.
        self.call_after_refresh(self._analyse)

    def _analyse(self) -> None:
        if self._is_seen:
            self._analysis.follow(self.scene)

    def _go_to(self, frame: Frame, remark: str = "") -> None:
        self._waiting = None
        self._analysis.drop_swing()
        if self.scene.review.result_at(frame):
            self._autoplay.pause()
        if self._autoplay.playing:
            remark = f"Playing {self._autoplay.pace}. + and - change the pace."
        furthest = max(self.scene.furthest, frame.rounds_done)
        self._change(frame=frame, furthest=furthest, remark=remark)

    def _go_to_round(self, number: int, remark: str = "", moves: int = 0) -> None:
        """To the end of a round, or of the game if that comes first, and then some moves on."""
        review = self.scene.review
        beyond = number + bool(moves) > review.rounds
        if beyond and self._must_wait(lambda: self._go_to_round(number, remark, moves)):
            return
        if moves and not beyond:
            self._go_to(review.frames(number + 1)[:moves][-1])
        else:
            self._go_to(review.after(min(max(number, 0), review.rounds)), remark)

    # Moving by hand, which stops autoplay

    def action_card(self, direction: int) -> None:
        self._autoplay.pause()
        if direction > 0:
            self._next_card()
        else:
            self._go_to(self.scene.review.previous(self.scene.frame))

    def _next_card(self) -> None:
        frame, review = self.scene.frame, self.scene.review
        if frame.rounds_done < review.rounds or not self._must_wait(self._next_card):
            self._go_to(review.next(frame))

    def action_round(self, direction: int) -> None:
        frame = self.scene.frame
        self._jump(frame.rounds_done + 1 if direction > 0 else frame.round.number - 1)

    def action_deal(self) -> None:
        self._jump(0)

    def action_end(self) -> None:
        self._jump(self.scene.review.setup.max_rounds)

    def action_loop(self) -> None:
        if (result := self.scene.ending) and result.loop_start is not None:
            self._jump(result.loop_start, f"The loop: round {result.rounds:,} leads back to here.")

    def action_ask_round(self) -> None:
        from wartui.widgets.dialogs import Prompt

        self.action_pause()
        prompt = Prompt(
            "Go to round",
            lambda text: parse_count(text, "round", least=0),
            hint="0 is the deal. A number past the last round goes to the end.",
        )
        self.app.push_screen(prompt, lambda number: None if number is None else self._jump(number))

    def on_round_chosen(self, message: RoundChosen) -> None:
        self._jump(message.number)

    def on_card_table_clicked(self) -> None:
        self.action_card(1)

    def on_mouse_scroll_down(self, _event: events.MouseScrollDown) -> None:
        self.action_round(1)

    def on_mouse_scroll_up(self, _event: events.MouseScrollUp) -> None:
        self.action_round(-1)

    def _jump(self, number: int, remark: str = "") -> None:
        self._autoplay.pause()
        self._go_to_round(number, remark)

    # Searching

    def action_war(self, direction: int) -> None:
        """To the tie, so that the war can be played out card by card."""
        self._autoplay.pause()
        review, frame = self.scene.review, self.scene.frame
        if direction > 0:
            at_war = frame.so_far.wars or frame.between_rounds
            number = review.next_war(frame.round.number - (not at_war))
        else:
            number = review.previous_war(frame.round.number)
        if number is not None:
            self._go_to(next(each for each in review.frames(number) if each.tied))
        elif direction < 0 or not self._must_wait(lambda: self.action_war(direction)):
            self._change(remark=f"There is no {'later' if direction > 0 else 'earlier'} war.")

    def action_capture(self, direction: int) -> None:
        self._autoplay.pause()
        review, frame = self.scene.review, self.scene.frame
        if direction > 0:
            number = review.next_capture(frame.rounds_done)
        else:
            number = review.previous_capture(frame.round.number)
        if number is not None:
            self._go_to_round(number)
        elif direction < 0 or not self._must_wait(lambda: self.action_capture(direction)):
            when = "after" if direction > 0 else "before"
            self._change(remark=f"No {review.top_rank.singular} changes hands {when} this round.")

    def action_swing(self) -> None:
        self._autoplay.pause()
        if not self._must_wait(self.action_swing) and self.scene.forecast:
            self._change(remark="Looking for the biggest swing…")
            self._analysis.find_swing(self.scene.forecast, self._swing_found)

    def _swing_found(self, swing: Swing | None) -> None:
        if swing is None:
            pot = self.scene.review.biggest_pot()
            self._jump(pot, "No round clearly moves B's chance. This one moves the most cards.")
        else:
            before, after = (
                percent_with_margin(each.b_wins) for each in (swing.before, swing.after)
            )
            self._jump(
                swing.round, f"The biggest swing: this shuffle took B from {before} to {after}."
            )

    # Autoplay

    def action_play(self) -> None:
        self._autoplay.play()
        self._play_on(self._autoplay.pace)

    def action_pause(self) -> None:
        self._autoplay.pause()
        self._go_to(self.scene.frame)

    def action_pace(self, notches: int) -> None:
        self._autoplay.change_pace(notches)
        self._go_to(self.scene.frame, f"p plays {self._autoplay.pace}.")

    def _play_on(self, pace: Pace) -> None:
        if pace.rounds:
            self._go_to_round(self.scene.frame.rounds_done + pace.rounds)
        else:
            self._next_card()

    # What is on show

    def action_reveal(self) -> None:
        if not self._must_wait(self.action_reveal):
            self._change(revealed=True, remark="")

    def action_conceal(self) -> None:
        self._change(revealed=False, furthest=self.scene.frame.rounds_done)

    def action_switch_chart(self) -> None:
        self._change(charting_cards=not self.scene.charting_cards)

    def action_hide_hands(self) -> None:
        self._change(hands_hidden=not self.scene.hands_hidden)

    # Leaving this game

    def action_other_game(self, direction: int) -> None:
        review = self.scene.review
        self.start(WarRequest(review.setup, review.seed, review.game + direction))

    def action_simulate(self) -> None:
        review = self.scene.review
        self.send_to("simulate", WarRequest(review.setup_at(self.scene.frame), review.seed))

    def action_save_transcript(self) -> None:
        from wartui.widgets.dialogs import SaveAs

        self.action_pause()
        review = self.scene.review
        if self._must_wait(self.action_save_transcript) or review.result is None:
            return
        transcript = Transcript(review.setup, review.seed, review.game, review.result)

        def contents(path: Path) -> str:
            is_json = path.suffix.lower() == ".json"
            return "".join(transcript.as_json() if is_json else transcript.as_text())

        name = f"war-seed-{review.seed}-game-{review.game}.txt"
        hint = "The whole game, as text. A name that ends in .json gives JSON."
        self.app.push_screen(SaveAs("Save the transcript", name, contents, hint))
