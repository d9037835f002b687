"""What the app asks of a pane, and what it does for one."""

import importlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from wartui.launch import Launch, WarRequest
from wartui.views import PANES, VIEWS
from wartui.widgets.tabs import ViewTabs
from wartui_engine.platforms import command_line
from wartui_engine.war import Setup

if TYPE_CHECKING:
    from wartui.export import Export

ItsPane = TypeVar("ItsPane", bound="Pane")

SELDOM = Binding.Group("seldom")
"""The footer lists the keys of this group last, so they are the first to make room."""


def style_sheet(beside: str) -> str:
    """A pane's own .tcss. It is parsed only when the pane is first shown, for a quick start."""
    folder = Path(beside).parent
    return (folder / f"{folder.name}.tcss").read_text(encoding="utf-8")


class Screenful(Widget, can_focus=True):
    """A pane or a view, with its own keys. It holds the focus for as long as the user sees it."""

    DEFAULT_CSS = "Screenful { width: 1fr; height: 1fr; }"

    HELP: ClassVar[str | None] = ""
    """Plain paragraphs for the help screen, which lists the keys by itself."""

    class Updated(Message):
        """The title, or the keys that apply, may have changed."""

    def context_title(self) -> str:
        """What is on show, in a few words for the tab bar."""
        return ""

    def launch_options(self) -> Sequence[str]:
        """The options, besides `--pane` and `--view`, that open the app on this very screen."""
        return ()

    def export(self) -> "Export":
        """What `x` can write. It is called as the key is pressed, so it must be quick.

        An InputError says why there is nothing yet.
        """
        raise NotImplementedError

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
        self.post_message(self.Updated())

    def on_focus(self, event: events.Focus | events.Blur) -> None:
        """A view looks the same either way, so spare Textual's restyling of all that is in it."""
        event.prevent_default()

    def on_blur(self, event: events.Blur) -> None:
        self.on_focus(event)


class View(Screenful, Generic[ItsPane]):
    """One of a pane's views, which has a row in `wartui.views`.

    It is built when it is first shown, or at launch if it was given options: an InputError from
    `__init__` then refuses them.
    """

    def __init__(self, pane: ItsPane) -> None:
        super().__init__()
        self.pane = pane


class Pane(Screenful):
    """One tab of the app. If it has views, it shows one at a time under a strip that names them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v", "next_view", "Show the next view", show=False),
    ]

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.launch = launch
        self.pane_name = type(self).__name__.removesuffix("Pane").lower()
        self.labels = {name: at.label for name, at in VIEWS.items() if at.pane == self.pane_name}
        self.views: dict[str, View[Any]] = {}
        is_first = launch.pane == self.pane_name
        self.view_name = (is_first and launch.view) or next(iter(self.labels), "")
        self.first_chart = launch.chart if is_first else None
        self.can_focus = not self.labels
        self._strip = ViewTabs(self.labels, self.view_name, self.show_view, minor=True)

    @staticmethod
    def named(name: str, launch: Launch) -> "Pane":
        """Build a pane, with its first view and those that were given options."""
        module = importlib.import_module(f"wartui.{name}.pane")
        pane = cast(Pane, getattr(module, f"{name.title()}Pane")(launch))
        for view in sorted(pane.labels, key=lambda view: view != pane.view_name):
            if view == pane.view_name or VIEWS[view].options in launch.given:
                pane._build_view(view)
        return pane

    def _build_view(self, name: str) -> View[Any]:
        module = importlib.import_module(f"wartui.{self.pane_name}.views.{name}")
        self.views[name] = view = cast(View[Any], getattr(module, f"{name.title()}View")(self))
        view.display = name == self.view_name
        return view

    @property
    def view(self) -> View[Any] | None:
        return self.views.get(self.view_name)

    @property
    def label(self) -> str:
        """The name of what is on show, as its tab gives it."""
        return self.labels.get(self.view_name) or PANES[self.pane_name].label

    def compose(self) -> ComposeResult:
        if self.views:
            yield self._strip
            yield from self.views.values()

    async def show_view(self, name: str) -> View[Any]:
        if name not in self.views:
            await self.mount(self._build_view(name))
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
        names = list(self.labels)
        if names:
            await self.show_view(names[(names.index(self.view_name) + 1) % len(names)])

    def command(self) -> str:
        """The shell command that reproduces the screen."""
        is_first_view = self.view_name == next(iter(self.labels), "")
        view = () if is_first_view else ("--view", self.view_name)
        options = (self.view or self).launch_options()
        return command_line(("wartui", "--pane", self.pane_name, *view, *options))

    def context_title(self) -> str:
        return self.view.context_title() if self.view else ""

    def entered(self) -> None:
        if self.view:
            self.view.entered()

    def left(self) -> None:
        if self.view:
            self.view.left()


class WarPane(Pane):
    """A pane about War. The app owns the set-up, and starts each such pane on it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *Pane.BINDINGS,
        Binding("e", "edit", "edit", tooltip="Edit the cards and rules"),
    ]

    @dataclass
    class Edited(Message):
        """The user chose another set-up or seed, on which every pane is to start again."""

        request: WarRequest

    @dataclass
    class Adopted(Message):
        """A pane has taken up another set-up by itself, and the others are to follow it."""

        pane: "WarPane"
        request: WarRequest

    @dataclass
    class Sent(Message):
        """Another pane is to be shown, and to start on `request`. The app's set-up stays."""

        pane: str
        request: WarRequest

    @dataclass
    class Paced(Message):
        """The user chose how many seconds a round takes, for every length given in minutes."""

        seconds: float

    follows: WarRequest | None = None
    """The app's set-up when this pane last started."""

    @property
    def setup(self) -> Setup:
        """That of the game or the run on show."""
        raise NotImplementedError

    @property
    def seed(self) -> int:
        raise NotImplementedError

    def start(self, request: WarRequest) -> None:
        """Drop what is on show and begin on `request`."""
        raise NotImplementedError

    def take_pace(self, seconds: float) -> None:
        """Called on the way in, once the user has chosen a pace in any pane."""

    def send_to(self, pane: str, request: WarRequest) -> None:
        self.post_message(self.Sent(pane, request))

    def to_edit(self) -> tuple[Setup, int]:
        """The set-up and the seed that the editor opens on."""
        return self.setup, self.seed

    def action_edit(self) -> None:
        from wartui.editor import SetupEditor

        self.app.push_screen(SetupEditor(*self.to_edit()), self._edited)

    def _edited(self, chosen: tuple[Setup, int] | None) -> None:
        if chosen is not None:
            self.post_message(self.Edited(WarRequest(*chosen)))
