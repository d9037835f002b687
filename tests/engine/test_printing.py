"""A notebook shows a result by its repr, which must not fill the screen."""

import pytest

from wartui_engine import peer_pressure, war

FEW = war.Stop(games=500)
SMALL = war.Setup(deal="fair", ranks=3, face_down=0, pickup="last-pair-first")


def played_match():
    match = peer_pressure.Match.start(peer_pressure.parse_position("AB" * 30), seed=1)
    return match.play(1).play(3)


RESULTS = {
    "500 games": lambda: war.simulate(war.Setup(), 1, FEW),
    "face-down=2": lambda: war.compare(war.Setup(), 1, "face-down=1,2", FEW),
    "cycle 0.02077": lambda: war.exact_odds(SMALL),
    "[500 rows]": lambda: war.games(SMALL, 1, 500),
    "of 100 intervals": lambda: war.lesson(SMALL, 1),
    "rounds=918": lambda: war.review_game(war.Setup(), 7),
    "Transcript": lambda: war.Transcript.of(war.Setup(), 7),
    "Frame": lambda: war.review_game(war.Setup(), 7).after(0),
    "Ruling": lambda: peer_pressure.judge(peer_pressure.random_deal(2000, seed=1)),
    "Solution": lambda: peer_pressure.solve(peer_pressure.random_deal(2000, seed=1)),
    "[256 rows]": lambda: peer_pressure.positions(8),
    "2 battles": played_match,
    "MatchReview": lambda: played_match().resign().review(),
}


@pytest.mark.parametrize("words", RESULTS)
def test_a_result_is_shown_in_a_few_lines(words):
    shown = repr(RESULTS[words]())
    assert words in shown
    assert len(shown) < (1300 if "rows]" in words else 400)
