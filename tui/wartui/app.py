"""The app: three panes behind tabs, the keys that work everywhere, and the shared set-up."""

import os
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, get_args

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen

from wartui.export import PICTURES
from wartui.frame import AppFrame
from wartui.keys import Key, applicable, keys_of, one_meaning_each, unclaimed
from wartui.launch import Launch, Marker, ResumeOffer, WarRequest
from wartui.pane import SELDOM, Pane, Screenful, WarPane
from wartui.terminal.typing_ahead import TypeaheadApp
from wartui.themes import remember_theme, remembered_theme, themes
from wartui.views import PLACES, VIEWS, SimulateOptions
from wartui.widgets.background import Background
from wartui.widgets.lines import Lines
from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.wording import any_of

if TYPE_CHECKING:
    from wartui.widgets.dialogs import MenuItem

_LONGEST_SHOWN = 500
_EXPORTS = {
    ".csv": "Export the data as CSV, for a spreadsheet",
    ".json": "Export the data as JSON",
    ".png": "Export the chart as a PNG picture",
    ".svg": "Export the chart as an SVG picture",
}


class WarApp(TypeaheadApp):
    """Each pane is imported and mounted when it is first shown, which keeps the start quick."""

    TITLE = "wartui"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "show('step')", "Step through a game of War", show=False),
        Binding("2", "show('simulate')", "Simulate many games of War", show=False),
        Binding("3", "show('solve')", "Solve Peer Pressure", show=False),
        Binding("P", "show_view('play')", "Play Peer Pressure against the computer", show=False),
        Binding("x", "export", "Export the data or the chart on screen", show=False),
        Binding(
            "y",
            "copy",
            "copy",
            tooltip="Copy the command that reproduces this screen",
            group=SELDOM,
        ),
        Binding("R", "resume", "Resume the run offered at launch", show=False),
        # A notice goes first, even from a view that has its own use for the key.
        Binding("escape", "dismiss", show=False, priority=True),
        Binding("T", "switch_theme", "Switch between the dark and light themes", show=False),
        Binding("M", "switch_marker", "Draw plots in braille, blocks or ASCII", show=False),
        Binding("colon,ctrl+p", "search", "Search all commands", show=False),
        Binding("question_mark", "help", "help", tooltip="Show the help", group=SELDOM),
        Binding("q", "quit", "quit", tooltip="Quit (so does ctrl+c)", group=SELDOM),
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
        self._frame = AppFrame(self.pane, self.action_show, welcome=launch.is_bare)
        self.chosen = launch.war_request
        """The set-up and the seed that the War panes share."""
        self._pace: float | None = None
        self._offer: ResumeOffer | None = None
        self._reader = Background(self._frame)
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
        pane = await self._pane_named(name)
        if pane and (pane is not self.pane or request):
            self._frame.end_welcome()
            self.pane.left()
            self.pane.display = False
            self._enter(name, request)

    async def action_show_view(self, name: str) -> None:
        if pane := await self._pane_named(VIEWS[name].pane):
            await pane.show_view(name)
            await self.action_show(pane.pane_name)

    async def _pane_named(self, name: str) -> Pane | None:
        if name not in self.panes:
            try:
                self.panes[name] = Pane.named(name, self.launch)
            except InputError as error:
                self.notify(str(error), severity="error")
                return None
            await self._frame.add(self.panes[name])
        return self.panes[name]

    def _enter(self, name: str, request: WarRequest | None = None) -> None:
        self.pane = pane = self.panes[name]
        pane.display = True
        pane.take_focus()
        if isinstance(pane, WarPane) and (request or pane.follows is not self.chosen):
            pane.follows = self.chosen
            pane.start(request or self.chosen)
        if isinstance(pane, WarPane) and self._pace is not None:
            pane.take_pace(self._pace)
        pane.entered()
        self._show_offer(self._offer)
        self.on_screenful_updated()

    def on_screenful_updated(self) -> None:
        self._frame.describe(self.pane, applicable(self._pane_keys() + keys_of(self)))

    async def on_war_pane_edited(self, message: WarPane.Edited) -> None:
        self.chosen = message.request
        await self.action_show(self.pane.pane_name, self.chosen)

    def on_war_pane_adopted(self, message: WarPane.Adopted) -> None:
        self.chosen = message.pane.follows = message.request

    def on_war_pane_paced(self, message: WarPane.Paced) -> None:
        self._pace = message.seconds

    async def on_war_pane_sent(self, message: WarPane.Sent) -> None:
        await self.action_show(message.pane, message.request)

    def _on_show(self) -> list[Screenful]:
        return [self.pane.view, self.pane] if self.pane.view else [self.pane]

    def _pane_keys(self) -> list[Key]:
        return keys_of(*self._on_show())

    # Saved runs

    def _show_offer(self, offer: ResumeOffer | None) -> None:
        self._offer = offer
        self._frame.show_offer(offer if isinstance(self.pane, WarPane) else None)

    async def action_resume(self) -> None:
        if offer := self._offer:
            await self._open_run(offer.path)

    def action_open_run(self) -> None:
        self._reader.start(_find_runs, self._offer_runs)

    def _offer_runs(self, runs: "list[MenuItem[Path]]") -> None:
        from wartui.widgets.dialogs import Choose

        if not runs:
            self.notify("There is no earlier run yet. Every run is saved as it goes.")
        elif isinstance(self.pane, WarPane) and self._frame.is_active:
            self.push_screen(Choose("Earlier runs", runs), self._open_run)

    async def _open_run(self, path: Path | None) -> None:
        if path is not None:
            self._show_offer(None)
            request = WarRequest(self.chosen.setup, self.chosen.seed, resume=path)
            await self.action_show("simulate", request)

    def action_decline(self) -> None:
        self._show_offer(None)

    def action_dismiss(self) -> None:
        """One notice at a time: the messages, then the offer, and then the welcome."""
        if self._frame.query("Toast"):
            self.clear_notifications()
        elif self._frame.is_offering:
            self.action_decline()
        else:
            self._frame.end_welcome()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        frame = self._frame
        if action == "dismiss":
            has_notice = frame.is_offering or frame.is_welcoming or bool(frame.query("Toast"))
            return self.screen is frame and has_notice
        if action == "show_view":
            return parameters != (self.pane.view_name,)
        return action != "resume" or frame.is_offering

    # Keys that work everywhere

    def action_copy(self) -> None:
        command = self.pane.command()
        if self.marker != "braille" and command.startswith("wartui --"):
            command += f" --marker {self.marker}"
        self.copy_to_clipboard(command)
        self.clear_notifications()
        shown = Content(command).truncate(_LONGEST_SHOWN, ellipsis=True).plain
        self.notify(shown, title="Copied", timeout=10)

    def action_export(self, ending: str | None = None) -> None:
        from wartui.widgets.dialogs import SaveAs

        try:
            export = (self.pane.view or self.pane).export()
        except InputError as error:
            self.notify(str(error), severity="warning")
            return
        formats = export.formats
        if ending and ending not in formats:
            self.notify("There is no chart here yet, only data.", severity="warning")
            return
        data = [each for each in formats if each not in PICTURES]
        hint = f"For the data, end the name in {any_of(data)}."
        hint += f"\nFor a picture of the chart, end it in {any_of(PICTURES)}." * bool(export.charts)
        name = export.name + (ending or data[0])
        self.push_screen(SaveAs(f"Export: {self.pane.label}", name, formats, hint))

    def action_help(self) -> None:
        from wartui.help import HelpScreen

        title = self.pane.label
        about = [view.HELP for view in self._on_show() if view.HELP]
        own_keys = one_meaning_each(self._pane_keys())
        self.push_screen(HelpScreen(title, about, own_keys, unclaimed(keys_of(self), own_keys)))

    def action_search(self) -> None:
        from wartui.widgets.dialogs import MenuItem, Search

        commands: list[MenuItem[Callable[[], object]]] = [
            MenuItem(key.press, key.names[0], key.meaning)
            for key in applicable(self._pane_keys() + keys_of(self))
            if key.binding.action != "search"
        ]
        for ending, meaning in _EXPORTS.items():
            commands.append(MenuItem(partial(self.action_export, ending), "x", meaning))
        self.push_screen(Search("All commands", commands), self._carry_out)

    def _carry_out(self, command: Callable[[], object] | None) -> None:
        if command is not None:
            self.call_later(command)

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


def _find_runs(_job: Job) -> "list[MenuItem[Path]]":
    from wartui.simulate.offer import saved_runs

    return saved_runs()
