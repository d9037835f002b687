"""The screen around the panes: tabs above, keys below, and a notice when there is no room."""

from collections.abc import Awaitable, Callable, Iterator
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from wartui.keys import Key
from wartui.launch import ResumeOffer
from wartui.pane import SELDOM, Pane
from wartui.views import PANES
from wartui.widgets.lines import Lines, centred, spread, wrapped
from wartui.widgets.tabs import Button, ButtonRow, Tabs, key_hint, width_of

SMALLEST = Size(60, 16)
_TRIM = Size(0, 5)
"""The most that the tabs, the welcome, the offer and the footer take."""
WIDE, HUGE = 110, 160
TALL, TOWERING = 32, 48


class AppFrame(Screen[None]):
    """Carries classes that name the size of the window, for the panes' style sheets."""

    AUTO_FOCUS = ""
    # Textual's own would resend the whole screen at each change of focus.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    class Composed(Message):
        """The first pane is mounted."""

    def __init__(
        self, first: Pane, show_pane: Callable[[str], Awaitable[object]], welcome: bool
    ) -> None:
        super().__init__()
        labels = {name: f"{number} {PANES[name].label}" for number, name in enumerate(PANES, 1)}
        self._tabs = Tabs(labels, first.pane_name, show_pane)
        self._panes = Container(first, id="panes")
        # Behind the notice of a small window, no view has to cope with having no room.
        self._panes.styles.min_width, self._panes.styles.min_height = SMALLEST - _TRIM
        self._welcome = _Welcome()
        self._welcome.display = welcome
        self._offer = _OfferLine()
        self._footer = _Footer()
        self._too_small = _TooSmall()

    def compose(self) -> ComposeResult:
        self._fit(self.app.size)
        yield from (self._tabs, self._welcome, self._panes)
        yield from (self._offer, self._footer, self._too_small)

    def on_mount(self) -> None:
        self.post_message(self.Composed())

    def on_resize(self, event: events.Resize) -> None:
        self._fit(event.size)

    def _fit(self, size: Size) -> None:
        width, height = size
        self.update_classes(
            {
                "-narrow": width < WIDE,
                "-wide": width >= WIDE,
                "-huge": width >= HUGE,
                "-short": height < TALL,
                "-tall": height >= TALL,
                "-towering": height >= TOWERING,
            }
        )
        self._too_small.display = width < SMALLEST.width or height < SMALLEST.height

    async def add(self, pane: Pane) -> None:
        pane.display = False
        await self._panes.mount(pane)

    def describe(self, pane: Pane, keys: list[Key]) -> None:
        self._tabs.select(pane.pane_name, pane.context_title())
        shown = [key for key in keys if key.binding.show]
        shown.sort(key=lambda key: (key.binding.group is SELDOM, key.owner is self.app))
        self._footer.show(shown)

    @property
    def is_welcoming(self) -> bool:
        return self._welcome.display

    @property
    def is_offering(self) -> bool:
        return self._offer.text != ""

    def end_welcome(self) -> None:
        self._welcome.display = False

    def show_offer(self, offer: ResumeOffer | None) -> None:
        self._offer.text = offer.text if offer else ""
        self._offer.display = offer is not None
        self._offer.redraw()


class _Footer(ButtonRow):
    """As many keys as fit, in order. The last two, help and quit, are always among them."""

    DEFAULT_CSS = "_Footer { background: $surface; }"

    def __init__(self) -> None:
        super().__init__()
        self._keys: list[Key] = []

    def show(self, keys: list[Key]) -> None:
        if keys != self._keys:
            self._keys = keys
            self.redraw()

    def buttons(self, width: int) -> list[Button]:
        hints: list[Button] = [
            (key_hint(key.short_name, key.binding.description), key.press) for key in self._keys
        ]
        while len(hints) > 2 and width_of(hints) > width + 1:
            del hints[-3]
        return hints

    def draw(self, width: int, height: int) -> Iterator[Content]:
        return (row.rstrip() for row in super().draw(width, height))


class _Welcome(Lines):
    """What this is, and the way to each game. It takes no key from the pane below it."""

    DEFAULT_CSS = "_Welcome { height: 2; padding: 0 1; background: $highlight; }"

    _GAMES: ClassVar[dict[str, tuple[str, str, str]]] = {
        "2": ("War", " is all luck. Step through a game here.", "find the odds"),
        "P": ("Peer Pressure", " is War where you choose your cards.", "play it now  "),
    }

    def draw(self, width: int, height: int) -> Iterator[Content]:
        leads = ("Two card games: ", "")
        for lead, (key, (game, about, deed)) in zip(leads, self._GAMES.items(), strict=True):
            hint = Content.assemble((f" {key} ", "bold reverse $accent"), f" {deed}")
            row = Content.assemble(lead if width >= 76 else "", (game, "bold"), about)
            yield spread(row, hint, min(width, 82))

    def clicked(self, column: int, row: int) -> None:
        self.app.simulate_key(list(self._GAMES)[row])


class _OfferLine(Lines):
    DEFAULT_CSS = "_OfferLine { height: 1; background: $highlight; display: none; }"

    text = ""
    _DECLINE = key_hint("esc", "dismiss")

    def draw(self, width: int, height: int) -> Iterator[Content]:
        offer = Content.assemble(" ", ("R", "bold $accent"), (" resume ", "bold"), self.text)
        yield spread(offer, self._DECLINE, width)

    def clicked(self, column: int, row: int) -> None:
        declined = column >= self.size.width - self._DECLINE.cell_length
        self.app.call_later(self.app.run_action, "decline" if declined else "resume")


class _TooSmall(Lines):
    DEFAULT_CSS = "_TooSmall { layer: notice; dock: top; height: 100%; background: $background; }"

    def draw(self, width: int, height: int) -> Iterator[Content | str]:
        text = f"Window too small. It needs {SMALLEST.width}×{SMALLEST.height}. q quits."
        lines = wrapped(text, width)
        yield from [""] * ((height - len(lines)) // 2)
        yield from (centred(line, width) for line in lines)
