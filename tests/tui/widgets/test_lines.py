from textual.content import Content
from textual.geometry import Region

from tests.tui.driving import screen_text
from tests.tui.widgets.hosting import hosted
from wartui.widgets.gauges import bar, large, split_bar
from wartui.widgets.lines import Rows, spread


async def test_only_what_changed_is_refreshed(monkeypatch):
    rows = Rows()
    rows.show("same", "games 1200 so far", "B")
    async with hosted(rows) as pilot:
        refreshed = []
        refresh = rows.refresh
        monkeypatch.setattr(
            rows, "refresh", lambda *regions: (refreshed.append(regions), refresh(*regions))
        )
        rows.show("same", "games 1200 so far", "B")
        assert refreshed == []
        rows.show("same", "games 1350 so far", Content.styled("B", "bold"))
        assert refreshed == [(Region(7, 1, 2, 1), Region(0, 2, 1, 1))]
        monkeypatch.undo()
        await pilot.pause()
        assert "games 1350 so far" in screen_text(pilot.app)


async def test_rows_grow_and_text_is_not_markup():
    rows = Rows()
    async with hosted(rows) as pilot:
        rows.show("[7,4]", "[bold]A[/]")
        await pilot.pause()
        assert screen_text(pilot.app).split() == ["[7,4]", "[bold]A[/]"]


def test_spread_shortens_the_left():
    assert spread("left", "right", 12).plain == "left   right"
    assert spread("a long left", "right", 12).plain == "a lon… right"


def test_a_bar_is_empty_or_full_only_when_its_share_is():
    drawn = [bar(share, 4, "", "braille").plain for share in (0, 1e-9, 0.5, 1 - 1e-9, 1)]
    assert drawn == ["····", "▏···", "██··", "███▉", "████"]
    assert split_bar(0.01, 4, "ascii").plain == "#---"


def test_large_figures_are_rectangular():
    for marker in ("braille", "ascii"):
        assert len({len(row) for row in large("<1,234.567890% ±/>x", "", marker)}) == 1
    assert all(row.plain.isascii() for row in large("19.1% ±", "", "ascii"))
