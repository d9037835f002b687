"""What the app asks of a pane, and what it does for one."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from wartui.launch import Launch, PaneName, WarRequest
from wartui.widgets.tabs import Tabs
from wartui_engine.errors import InputError
from wartui_engine.platforms import command_line
from wartui_engine.war.setup import Setup


class View(Widget, can_focus=True):
    """A screenful with its own keys. It holds the focus for as long as the user sees it."""

    DEFAULT_CSS = "View { width: 1fr; height: 1fr; }"

    HELP: ClassVar[str | None] = ""
    """Plain paragraphs for the help screen, which lists the keys by itself."""

    class Changed(Message):
        """The title, or the keys that apply, may have changed."""

    def context_title(self) -> str:
        """What is on show, in a few words for the tab bar."""
        return ""

    def command(self) -> str:
        """The shell command that reproduces the screen."""
        return ""

    def entered(self) -> None:
        """Called when the user starts to see this."""

    def left(self) -> None:
        """Called when the user turns to something else."""

    def save(self) -> None:
        """Called once as the app ends, for whatever reason.

        If a dead link has blocked the UI, the call comes from another thread: touch no widget.
        """

    def state_changed(self) -> None:
        """Bring the title and the footer up to date."""
        self.post_message(self.Changed())

    def on_focus(self, event: events.Focus | events.Blur) -> None:
        """A view looks the same either way, so spare Textual's restyling of all that is in it."""
        event.prevent_default()

    def on_blur(self, event: events.Blur) -> None:
        self.on_focus(event)


class Pane(View):
    """One tab of the app. Given `VIEWS`, it shows one at a time under a strip that names them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v", "next_view", "view", tooltip="Show the next view"),
        Binding("e", "edit", "edit", tooltip="Edit the cards and rules"),
    ]

    VIEWS: ClassVar[dict[str, str]] = {}
    """The label of each view, by the name that `--view` takes."""
    CHARTS: ClassVar[Collection[str]] = ()
    """The names that `--chart` takes."""

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.launch = launch
        self.pane_name = type(self).__name__.removesuffix("Pane").lower()
        self.views: dict[str, View] = {}
        self.view_name = self._asked("view", launch.view, self.VIEWS) or next(iter(self.VIEWS), "")
        self.first_chart = self._asked("chart", launch.chart, self.CHARTS)
        self.can_focus = not self.VIEWS
        self._strip = Tabs(self.VIEWS, self.view_name, self.show_view, minor=True)

    def _asked(self, option: str, wanted: str | None, names: Collection[str]) -> str | None:
        """The value of an option that concerns only the first pane, if this is it."""
        if wanted is None or self.launch.pane != self.pane_name:
            return None
        if wanted not in names:
            fix = f"Choose from {', '.join(names)}" if names else f"Leave --{option} out"
            raise InputError(
                f"{self.pane_name.title()} has no {option} {wanted!r}. {fix}, or change --pane."
            )
        return wanted

    def make_view(self, name: str) -> View:
        """Build one of `VIEWS`, when it is first shown."""
        raise NotImplementedError

    @property
    def view(self) -> View | None:
        return self.views.get(self.view_name)

    def compose(self) -> ComposeResult:
        if self.VIEWS:
            self.views[self.view_name] = self.make_view(self.view_name)
            yield self._strip
            yield self.views[self.view_name]

    async def show_view(self, name: str) -> View:
        if name not in self.views:
            self.views[name] = self.make_view(name)
            self.views[name].display = False
            await self.mount(self.views[name])
        previous, view = self.views[self.view_name], self.views[name]
        if view is not previous:
            self.view_name = name
            self._strip.select(name)
            previous.display, view.display = False, True
            if self.display:
                previous.left()
                self.take_focus()
                view.entered()
            self.state_changed()
        return view

    def take_focus(self) -> None:
        self.screen.set_focus(self.view or self, scroll_visible=False)

    async def action_next_view(self) -> None:
        names = list(self.VIEWS)
        if names:
            await self.show_view(names[(names.index(self.view_name) + 1) % len(names)])

    def action_edit(self) -> None:
        raise NotImplementedError

    def app_command(self, *options: str) -> str:
        """The command that opens this pane and view with `options`."""
        is_first_view = self.view_name == next(iter(self.VIEWS), "")
        view = () if is_first_view else ("--view", self.view_name)
        return command_line(("wartui", "--pane", self.pane_name, *view, *options))

    def context_title(self) -> str:
        return self.view.context_title() if self.view else ""

    def command(self) -> str:
        return (self.view and self.view.command()) or self.app_command()

    def entered(self) -> None:
        if self.view:
            self.view.entered()

    def left(self) -> None:
        if self.view:
            self.view.left()

    def save(self) -> None:
        for view in self.views.values():
            view.save()


class WarPane(Pane):
    """A pane about War. An edit in one of them reaches them all."""

    @dataclass
    class Edited(Message):
        """The user chose another set-up or seed."""

        request: WarRequest

    @dataclass
    class Sent(Message):
        """Another pane is to be shown, and to start on `request`."""

        pane: PaneName
        request: WarRequest

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self.setup = launch.setup
        self.seed = launch.seed

    def start(self, request: WarRequest) -> None:
        """Drop what is on show and begin on `request`, whose set-up and seed are already set."""
        raise NotImplementedError

    def send_to(self, pane: PaneName, request: WarRequest) -> None:
        self.post_message(self.Sent(pane, request))

    def action_edit(self) -> None:
        from wartui.editor import SetupEditor

        self.app.push_screen(SetupEditor(self.setup, self.seed), self._edited)

    def _edited(self, chosen: tuple[Setup, int] | None) -> None:
        if chosen is not None:
            self.post_message(self.Edited(WarRequest(*chosen)))
