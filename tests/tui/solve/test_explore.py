import re
import threading

import pytest
from textual.events import MouseScrollDown

from tests.tui.driving import app_for, driven, screen_text, until
from tests.tui.solve.hands import answer, click, copied_options, position, press
from wartui.solve import analysis
from wartui.solve.matrix import Matrix
from wartui_engine.errors import InputError
from wartui_engine.peer_pressure import EXAMPLES, solve


async def test_it_opens_on_the_papers_five_cards():
    async with driven("--pane solve") as pilot:
        screen = await press(pilot)
        assert position(pilot) == "1 2 4 vs 3 5"
        assert "Neither can force a win. With best play Alice wins 1/2 (50%)." in screen
        assert "Guaranteed battles: Alice 1, Bob 1" in screen
        assert "A\\B" in screen
        assert "rows: Alice, columns: Bob" in screen
        assert "Bob spoils with 3 3 5" in " ".join((await press(pilot, "z")).split())


async def test_the_proof_follows_the_move_of_one_card():
    async with driven("--position AABAB") as pilot:
        screen = await press(pilot)
        assert all(part in screen for part in ("Alice 3×1 + 0×φ² =   3.00", "Margin at every cut"))
        await press(pilot, "tab", "l", "m", "l")
        screen = await press(pilot, "m")
        assert "Cut under the 3: Alice weighs 6.24 and Bob" in screen
        assert "Alice 1×1 + 2×φ² =   6.24 wins" in screen
        cards, _, cut = screen.splitlines()[2:5]
        assert cut.index("┃") == cards.index("[3]")
        assert screen.index("A", screen.index("+1┤")) < screen.index(" 0┤")


async def test_while_cards_are_edited_a_small_window_gives_the_proof_the_room():
    async with driven("--cards 16 --seed 7") as pilot:
        assert "Margin at every cut" not in await press(pilot)
        assert "Margin at every cut" in await press(pilot, "tab")


async def test_following_cells_leaves_a_trail_that_undo_and_clicks_retrace():
    async with driven("--pane solve") as pilot:
        assert "Alice can force a win" in await press(pilot, "j", "j", "enter")
        assert position(pilot) == "1 2 3 vs 5"
        assert "Start → 4>3 → 3<5" in await press(pilot, "enter")
        await click(pilot, "4>3")
        assert position(pilot) == "1 2 3 vs 5"
        assert "Alice's 4 beats 3" in await press(pilot, "u", "u", "u")
        assert position(pilot) == "1 2 4 vs 3 5"
        await press(pilot, "U")
        assert position(pilot) == "1 2 3 vs 5"


async def test_a_game_can_be_followed_to_its_end_and_to_one_card():
    async with driven("--position BA") as pilot:
        assert "Alice has won" in await press(pilot, "enter", "enter")
        await press(pilot, "minus")
        await until(pilot, "Both hands are empty")
        assert position(pilot) == "1 vs none"


async def test_cards_are_edited_by_key():
    async with driven("--pane solve") as pilot:
        for keys, expected in [
            (("tab", "j", "j"), "2 4 vs 1 3 5"),
            (("l", "l", "k"), "2 3 4 vs 1 5"),
            (("m",), "2 4 vs 1 3 5"),
            (("minus",), "2 4 vs 1 5"),
            (("plus", "plus", "j"), "2 4 6 vs 1 5 7"),
            (("X",), "1 5 7 vs 2 4 6"),
            (("u",), "2 4 6 vs 1 5 7"),
        ]:
            await press(pilot, *keys)
            assert position(pilot) == expected


async def test_a_click_moves_a_card_and_two_follow_a_cell():
    async with driven("--pane solve") as pilot:
        assert "Bob's 5 beats 1" in await click(pilot, "100%", after="each pair")
        await click(pilot, "100%", after="each pair")
        assert position(pilot) == "2 4 vs 1 3"
        await click(pilot, "[2]")
        assert position(pilot) == "4 vs 1 2 3"


async def test_the_wheel_moves_down_the_matrix_and_the_map_jumps_along_the_cards():
    async with driven("--pane solve") as pilot:
        matrix = pilot.app.screen.query_one(Matrix)
        matrix.post_message(MouseScrollDown(matrix, 1, 1, 0, 0, 0, False, False, False))
        assert "Bob's 3 beats 2" in await press(pilot)
        assert " 505 " not in await answer(pilot, "d", "1000")
        await pilot.click(offset=(48, 4))
        assert re.search(r" 5[0-3]5\s", await press(pilot))


async def test_a_typing_mistake_keeps_the_text_and_the_position():
    async with driven("--pane solve") as pilot:
        screen = await answer(pilot, "e", "[-7,4] vs 4")
        assert "appears more than once" in screen
        assert "[-7,4] vs 4" in screen
        assert position(pilot) == "1 2 4 vs 3 5"
        await press(pilot, "0", "enter")
        assert position(pilot) == "-7 4 vs 40"


async def test_a_random_deal_has_the_size_and_ratio_asked_for():
    async with driven("--pane solve --seed 7") as pilot:
        assert "10 cards · 6 against 4 · seed 7" in await answer(pilot, "d", "10 3:2")
        first = pilot.app.pane.history.position
        await press(pilot, "n")
        second = pilot.app.pane.history.position
        assert first != second
        assert {(len(dealt.alice), len(dealt.bob)) for dealt in (first, second)} == {(6, 4)}


async def test_an_example_comes_with_its_lesson():
    async with driven("--pane solve") as pilot:
        assert EXAMPLES[1].lesson[:40] in await press(pilot, "Q", "j", "enter")
        assert position(pilot) == str(EXAMPLES[1].position)


@pytest.mark.parametrize(
    ("options", "keys"),
    [
        ("--position '-9 -2 4 vs 0 5'", ("enter",)),
        ("--position AB", ("enter",)),
        ("--cards 10 --ratio phi --dealing coin", ("n",)),
        ("--cards 300", ("m",)),
    ],
)
async def test_the_copied_command_opens_the_same_position(options, keys):
    async with driven(options) as pilot:
        await press(pilot, *keys)
        assert str(app_for(copied_options(pilot)).pane.history.position) == position(pilot)


@pytest.mark.parametrize("options", ["--position AXB", "--cards 20000", "--position AB --cards 9"])
def test_bad_launch_options_are_refused(options):
    with pytest.raises(InputError):
        app_for(options)


async def test_the_verdict_comes_before_the_value_and_an_edit_cancels_the_work(monkeypatch):
    cancelled = threading.Event()

    def stalling(asked, job):
        while asked.size == 5:
            if job.cancelled:
                cancelled.set()
            job.report(0.25, "valuing")
            cancelled.wait(0.01)
        return solve(asked, job)

    monkeypatch.setattr(analysis, "solve", stalling)
    async with driven("--pane solve") as pilot:
        await until(pilot, "25%")
        assert "Neither can force a win." in screen_text(pilot.app)
        assert "With best play" not in screen_text(pilot.app)
        await pilot.press("plus")
        await until(pilot, "Alice always wins")
        await until(pilot, cancelled.is_set)


async def test_a_large_matrix_scrolls_to_its_far_corner():
    async with driven(f"--position {'BAAB' * 5}") as pilot:
        assert "→" in await press(pilot)
        screen = await press(pilot, "G")
        assert "Bob's 20 beats 19" in screen
        assert "←" in screen
        assert "↑" in screen


async def test_ten_thousand_cards_have_a_verdict_a_picture_and_an_editable_end():
    async with driven("--cards 10000 --seed 7") as pilot:
        screen = await press(pilot)
        assert re.search(r"Estimate: Alice wins \d+% \(range \d+% to \d+%\)", screen)
        assert "Errors measured up to 32 cards." in screen
        assert "Bob stops Alice" in await press(pilot, "z", "pagedown")
        owner = pilot.app.pane.history.position.owner(10_000)
        assert "10000" in await press(pilot, "G", "m")
        assert pilot.app.pane.history.position.owner(10_000) is owner.other


async def test_a_position_that_the_paper_does_not_settle_has_a_verdict():
    async with driven("--cards 100 --ratio 1.56 --seed 7") as pilot:
        screen = await press(pilot)
        assert "Alice can force a win." in screen
        assert "Cards that keep Alice's forced win: 4 5" in screen


async def test_a_win_by_the_main_lemma_shows_the_hand_beside_its_threshold():
    async with driven("--cards 99 --ratio 2") as pilot:
        assert re.search(r"Alice +█+ 66 .*\n.*Bob × φ +█+.? 53\.40", await press(pilot, "z"))


async def test_the_reason_can_take_the_whole_screen():
    async with driven("--pane solve") as pilot:
        screen = await press(pilot, "z")
        assert "after each pair" not in screen
        assert "2 outnumber 1" in await press(pilot, "pagedown")
        assert "after each pair" in await press(pilot, "z")


async def test_the_rank_line_scrolls_to_both_cards_of_the_chosen_pair():
    async with driven(f"--position {'A' * 26}B") as pilot:
        screen = await press(pilot, "G")
        [his] = [row for row in screen.splitlines() if "Bob   (1)" in row]
        assert "27" in his


async def test_an_estimate_stands_in_until_the_exact_value_comes(monkeypatch):
    allowed = threading.Event()

    def held_back(position, job):
        allowed.wait(10)
        return solve(position, job)

    monkeypatch.setattr(analysis, "solve", held_back)
    async with driven("--position BAABAABBBAAABBAB") as pilot:
        await until(pilot, "Estimate: Alice wins 2")
        await until(pilot, "Errors measured up to 32 cards.")
        allowed.set()
        screen = await press(pilot)
        assert "With best play Alice wins 25.1%." in screen
        assert "Estimate" not in screen
