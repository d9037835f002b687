import pytest

from tests.tui.driving import app_for, driven, snapshot_after
from tests.tui.solve.hands import press
from wartui.solve.proofs import staircase
from wartui.text.lookalikes import as_drawn
from wartui_engine.peer_pressure import judge, parse_owners, random_deal


@pytest.mark.parametrize(
    ("options", "size", "keys"),
    [
        ("--pane solve", (80, 24), ()),
        ("--position BAABAABBBAAABBAB", (120, 40), ("l", "j")),
        ("--position BAABABBAAB --view play --battles 3v1", (80, 24), ("T", "l")),
    ],
    ids=["opening", "sixteen-cards", "play-in-light"],
)
def test_snapshot(snap_compare, options, size, keys):
    app = app_for(f"{options} --seed 7")
    assert snap_compare(app, terminal_size=size, run_before=snapshot_after(*keys))


@pytest.mark.parametrize(
    "options",
    ["--position A", "--position AAAAAAAAAAAAAAAAAAAB", f"--position '-{10**40} 7 vs 0 {10**30}'"],
)
async def test_odd_positions_survive_every_size(options):
    async with driven(options) as pilot:
        for key in ("z", "z", "P"):
            await press(pilot, key)
            for size in ((200, 60), (20, 5), (60, 16), (80, 24)):
                await pilot.resize_terminal(*size)
            assert ("Peer Pressure" if key == "P" else "Alice") in await press(pilot)


def test_the_staircase_puts_each_card_at_its_rank():
    position = parse_owners("AABAB")
    [certificate] = judge(position).certificates
    rows = ["".join(text for text, _ in row) for row in staircase(position, certificate, 80, 9)]
    assert [row[:25] for row in rows[3:]] == [
        "·········· 3 ··[4]·······",
        "[1]··[2]············ 5 ··",
    ]


@pytest.mark.parametrize("cards", [52, 1000, 10_000])
def test_every_interval_shows_within_the_width(cards):
    position = random_deal(cards, seed=1)
    certificates = judge(position).certificates
    assert certificates
    for certificate in certificates:
        drawn = staircase(position, certificate, 56, 99)
        rows = [as_drawn("".join(text for text, _ in row), "ascii") for row in drawn]
        assert all(len(row) <= 56 and row.isascii() for row in rows)
        assert len(rows) == len(certificate.blocks) + 3
        assert all("%" in row or {"=", "#"} <= set(row) for row in rows[3:])
