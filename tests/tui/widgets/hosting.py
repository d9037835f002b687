"""A bare app around one widget."""

from contextlib import asynccontextmanager

from textual.app import App

from tests.tui.driving import SteadyPilot, drawn
from wartui.themes import themes


@asynccontextmanager
async def hosted(widget, size=(40, 10), marker="braille"):
    app = App()
    app.marker = marker
    app.register_theme(themes(full_colour=True)[0])
    app.theme = "dark"
    async with app.run_test(size=size):
        await app.mount(widget)
        await drawn(app)
        yield SteadyPilot(app)
