from tests.tui.driving import driven
from tests.tui.solve.hands import answer, click, position, press


async def finish(pilot):
    while "enter again" not in (screen := await press(pilot)):
        await pilot.press("enter")
    return screen


async def test_a_forced_win_is_won_scored_and_played_again():
    async with driven("--position BA --view play") as pilot:
        assert "With best play you win 100%" in await press(pilot)
        assert "You win." in await press(pilot, "enter")
        assert "won 2 of 2 games; best play expects 2" in await press(pilot, "enter", "enter")
        assert "won 2 of 3 games; best play expects 2" in await press(pilot, "X", "enter")
        assert position(pilot) == "2 vs 1"


async def test_each_card_is_costed_against_the_mix():
    async with driven("--position BAABAABBBAAABBAB --view play --seed 7") as pilot:
        screen = " ".join((await press(pilot, "l", "enter")).split())
        assert "3 cost 1.7%: against the computer's mix it is worth 23.4%" in screen
        assert "Best play in the last battle" in screen
        assert "best play expects 0.251" in await finish(pilot)


async def test_the_computers_card_does_not_depend_on_the_users():
    for seed in range(3):
        replies = set()
        for keys in ((), ("l", "l")):
            async with driven(f"--pane solve --view play --seed {seed}") as pilot:
                await press(pilot, *keys, "enter")
                replies.add(pilot.app.pane.view.match.turns[0].battle.bob_card)
        assert len(replies) == 1


async def test_best_play_is_hidden_until_asked_for():
    async with driven("--pane solve") as pilot:
        assert "plays" not in await press(pilot, "P")
        assert "plays" in await press(pilot, "i")


async def test_a_card_is_chosen_and_played_by_clicks():
    async with driven("--pane solve --view play") as pilot:
        assert "Last battle" not in await click(pilot, "[4]")
        await click(pilot, "[4]")
        assert pilot.app.pane.view.match.turns[0].card == 4


async def test_a_game_outlasts_a_look_at_the_position_but_not_an_edit():
    async with driven("--pane solve --view play") as pilot:
        assert "Last battle" in await press(pilot, "enter", "escape", "P")
        assert "Last battle" not in await press(pilot, "escape", "plus", "P")


async def test_too_many_cards_are_refused_until_fewer_are_dealt():
    async with driven("--cards 100 --view play") as pilot:
        assert "at most 32 cards" in await press(pilot, "enter", "l")
        assert "You are Alice" in await answer(pilot, "d", "8")


async def test_escape_dismisses_a_message_before_it_leaves_the_game():
    async with driven("--pane solve --view play") as pilot:
        assert "Copied" in await press(pilot, "y")
        screen = await press(pilot, "escape")
        assert "Copied" not in screen
        assert "You are Alice" in screen
        assert "after each pair" in await press(pilot, "escape")
