"""The app: three panes behind tabs, the keys that work everywhere, and the shared set-up."""

import os
import threading
from collections.abc import Iterable
from typing import Any, ClassVar, get_args

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.command import CommandInput
from textual.content import Content
from textual.screen import Screen

from wartui.frame import AppFrame
from wartui.keys import Key, applicable, keys_of, one_meaning_each
from wartui.launch import Launch, Marker, ResumeOffer, WarRequest
from wartui.pane import Pane, Screenful, WarPane
from wartui.terminal.typing_ahead import TypeaheadApp
from wartui.themes import remember_theme, remembered_theme, themes
from wartui.views import PLACES, SimulateOptions
from wartui.widgets.background import Background
from wartui.widgets.lines import Lines
from wartui_engine.errors import InputError
from wartui_engine.jobs import Job

_LONGEST_SHOWN = 500


class WarApp(TypeaheadApp):
    """Each pane is imported and mounted when it is first shown, which keeps the start quick."""

    TITLE = "wartui"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "show('step')", "Step through a game of War", show=False),
        Binding("2", "show('simulate')", "Simulate many games of War", show=False),
        Binding("3", "show('solve')", "Solve Peer Pressure", show=False),
        Binding("y", "copy", "copy", tooltip="Copy the command that reproduces this screen"),
        Binding("R", "resume", "Resume the run offered at launch", show=False),
        Binding("escape", "decline", show=False),
        # A message goes first, even from a view that has its own use for the key.
        Binding("escape", "dismiss_messages", show=False, priority=True),
        Binding("T", "switch_theme", "Switch between the dark and light themes", show=False),
        Binding("M", "switch_marker", "Draw plots in braille, blocks or ASCII", show=False),
        Binding("colon,ctrl+p", "command_palette", "Search all commands", show=False),
        Binding("question_mark", "help", "help", tooltip="Show the help"),
        Binding("q", "quit", "quit", tooltip="Quit (so does ctrl+c)"),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]

    def __init__(self, launch: Launch, full_colour: bool | None = None) -> None:
        """`full_colour` is what the terminal reports, unless it is given."""
        # Without ANSI colours, Textual would answer NO_COLOR with shades of grey.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.launch = launch
        self.marker = launch.marker
        self.animation_level = "none"
        self.pane = Pane.named(launch.pane, launch)
        self.panes = {launch.pane: self.pane}
        for name in {at.pane for at in PLACES if at.options in launch.given} - {launch.pane}:
            Pane.named(name, launch)  # Refuses a bad option now, not when the pane is first shown.
        self.save_errors: list[InputError] = []
        self._frame = AppFrame(self.pane, self.action_show)
        self.chosen = launch.war_request
        """The set-up and the seed that the War panes share."""
        self._offer: ResumeOffer | None = None
        self._saving = threading.Lock()
        self._saved = False
        if full_colour is None:
            full_colour = self.console.color_system in ("256", "truecolor") and not self.no_color
        for theme in themes(full_colour):
            self.register_theme(theme)
        self.theme = remembered_theme()

    def get_default_screen(self) -> Screen[Any]:
        return self._frame

    def on_app_frame_composed(self) -> None:
        self._enter(self.launch.pane)
        self.take_keys()
        if self.launch.options(SimulateOptions).resume is None:
            self.call_after_refresh(Background(self._frame).start, _find_offer, self._show_offer)

    # Panes

    async def action_show(self, name: str, request: WarRequest | None = None) -> None:
        """Turn to a pane. It starts on `request`, or on the app's set-up if that has changed."""
        if name not in self.panes:
            try:
                self.panes[name] = Pane.named(name, self.launch)
            except InputError as error:
                self.notify(str(error), severity="error")
                return
            await self._frame.add(self.panes[name])
        if self.panes[name] is not self.pane or request:
            self.pane.left()
            self.pane.display = False
            self._enter(name, request)

    def _enter(self, name: str, request: WarRequest | None = None) -> None:
        self.pane = pane = self.panes[name]
        pane.display = True
        pane.take_focus()
        if isinstance(pane, WarPane) and (request or pane.follows is not self.chosen):
            pane.follows = self.chosen
            pane.start(request or self.chosen)
        pane.entered()
        self.on_screenful_updated()

    def on_screenful_updated(self) -> None:
        self._frame.describe(self.pane, applicable(self._pane_keys() + keys_of(self)))

    async def on_war_pane_edited(self, message: WarPane.Edited) -> None:
        self.chosen = message.request
        await self.action_show(self.pane.pane_name, self.chosen)

    def on_war_pane_adopted(self, message: WarPane.Adopted) -> None:
        self.chosen = message.pane.follows = message.request

    async def on_war_pane_sent(self, message: WarPane.Sent) -> None:
        await self.action_show(message.pane, message.request)

    def _on_show(self) -> list[Screenful]:
        return [self.pane.view, self.pane] if self.pane.view else [self.pane]

    def _pane_keys(self) -> list[Key]:
        return keys_of(*self._on_show())

    # The offer to resume a run

    def _show_offer(self, offer: ResumeOffer | None) -> None:
        self._offer = offer
        self._frame.show_offer(offer)

    async def action_resume(self) -> None:
        if offer := self._offer:
            self._show_offer(None)
            request = WarRequest(self.chosen.setup, self.chosen.seed, resume=offer.path)
            await self.action_show("simulate", request)

    def action_decline(self) -> None:
        self._show_offer(None)

    def action_dismiss_messages(self) -> None:
        self.clear_notifications()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "dismiss_messages":
            return self.screen is self._frame and bool(self._frame.query("Toast"))
        return action != "resume" or self._offer is not None

    # Keys that work everywhere

    def action_copy(self) -> None:
        command = self.pane.command()
        if self.marker != "braille" and command.startswith("wartui --"):
            command += f" --marker {self.marker}"
        self.copy_to_clipboard(command)
        self.clear_notifications()
        shown = Content(command).truncate(_LONGEST_SHOWN, ellipsis=True).plain
        self.notify(shown, title="Copied", timeout=10)

    def action_help(self) -> None:
        from wartui.help import HelpScreen

        title = self.pane.label
        about = [view.HELP for view in self._on_show() if view.HELP]
        own_keys = one_meaning_each(self._pane_keys())
        self.push_screen(HelpScreen(title, about, own_keys, keys_of(self)))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if screen is self._frame:
            for key in applicable(self._pane_keys() + keys_of(self)):
                if key.binding.action != "command_palette":
                    yield SystemCommand(f"{key.meaning}  ({key.names[0]})", "", key.press)

    def on_command_palette_opened(self) -> None:
        """A blinking cursor would be output from an idle app."""
        for field in self.screen.query(CommandInput):
            field.cursor_blink = False

    def action_switch_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"
        try:
            remember_theme(self.theme)
        except InputError as error:
            self.notify(str(error), title="The theme lasts until you quit", severity="warning")

    def action_switch_marker(self) -> None:
        markers: tuple[Marker, ...] = get_args(Marker)
        self.marker = markers[(markers.index(self.marker) + 1) % len(markers)]
        for lines in self._frame.query(Lines):
            lines.redraw()
        self.clear_notifications()
        self.notify(f"Drawing as with --marker {self.marker}", timeout=2)

    def notify(self, message: str, **options: Any) -> None:
        """Messages quote what users typed, so none is ever read as markup."""
        options["markup"] = False
        super().notify(message, **options)

    # Ending

    async def action_quit(self) -> None:
        self.end(0)

    def end(self, code: int) -> None:
        self.save()
        self.exit(return_code=code)

    def save(self) -> None:
        """Let every pane and view save, once, whichever thread asks first."""
        with self._saving:
            panes = [] if self._saved else list(self.panes.values())
            for part in [part for pane in panes for part in (pane, *pane.views.values())]:
                try:
                    part.save()
                except InputError as error:
                    self.save_errors.append(error)
            self._saved = True

    def on_unmount(self) -> None:
        self.save()
        Background.cancel_all()


def _find_offer(_job: Job) -> ResumeOffer | None:
    from wartui.simulate.offer import resume_offer

    return resume_offer()
