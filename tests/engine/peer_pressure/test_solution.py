import math
import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.peer_pressure import reference
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import (
    OPENING,
    Player,
    forget,
    matrix_game,
    parse_hands,
    parse_owners,
    random_deal,
    solve,
    tablebase,
)
from wartui_engine.peer_pressure.matrix_game import solve_exactly, solve_in_floats
from wartui_engine.peer_pressure.payoffs import exact_value, pack

POSITIONS = [
    owners
    for owners in reference.some_positions(120, range(4, 21), seed=3)
    if len(set(owners)) == 2
]


def test_the_opening():
    solution = solve(parse_hands("10 20 40", "30 50"))
    assert solution.fraction == Fraction(1, 2)
    assert solution.matrix == ((0, 1), (0, 1), (1, 0))
    assert solution.bob_mix == {30: 0.5, 50: 0.5}
    assert solution.worth(Player.ALICE) == {10: 0.5, 20: 0.5, 40: 0.5}
    assert solution.summary == solve(OPENING).summary == "With best play Alice wins 1/2 (50%)."


def test_known_fractions(known_answers):
    for row in reference.read_rows(known_answers("peer_pressure_exact.csv")):
        solution = solve(parse_owners(row["owners"]))
        assert solution.fraction == Fraction(row["value"])
        assert solution.value == float(solution.fraction)


@pytest.mark.slow
def test_known_large_values(known_answers):
    for row in reference.read_rows(known_answers("peer_pressure_large.csv")):
        value = solve(parse_owners(row["owners"])).value
        assert value == pytest.approx(float(row["value"]), abs=1e-9)
    forget()


def test_values_agree_with_highs():
    highs = reference.HighsSolver()
    for owners in reference.some_positions(40, range(5, 14), seed=4):
        assert solve(parse_owners(owners)).value == pytest.approx(highs.value(owners), abs=1e-9)
    for owners in POSITIONS:
        solution = solve(parse_owners(owners))
        assert solution.value == pytest.approx(highs.game_value(solution.matrix), abs=1e-9)


def test_floats_agree_with_fractions_on_every_position():
    for size in range(1, 11):
        exact = [float(exact_value(hand, size)) for hand in range(1 << size)]
        assert tablebase.values(range(1 << size), size, Job()) == pytest.approx(exact, abs=1e-12)


def test_each_mix_guarantees_the_value_against_every_card():
    for owners in POSITIONS:
        solution = solve(parse_owners(owners))
        for player in Player:
            mix, chances = solution.mix(player), solution.chances(player)
            assert tuple(mix) == solution.position.hand(player)
            assert min(mix.values()) >= 0
            assert sum(mix.values()) == pytest.approx(1, abs=1e-11)
            for reply in solution.position.hand(player.other):
                won = sum(mix[card] * chances[card][reply] for card in mix)
                assert won >= solution.chance(player) - 1e-9
            best = max(solution.worth(player).values())
            assert best == pytest.approx(solution.chance(player), abs=1e-9)


def test_swapping_the_hands_gives_the_complement():
    for position in map(parse_owners, POSITIONS):
        assert solve(position).value + solve(position.swapped()).value == pytest.approx(1, abs=1e-9)


def test_a_cell_is_the_value_of_the_next_position_and_certain_only_if_forced():
    chance = random.Random(5)
    for position in map(parse_owners, POSITIONS):
        card, reply = chance.choice(position.alice), chance.choice(position.bob)
        cell = solve(position).chances(Player.ALICE)[card][reply]
        following = solve(position.battle(card, reply).after)
        assert cell == pytest.approx(following.value, abs=1e-9)
        assert {1: "alice", 0: "bob"}.get(cell, "neither") == following.verdict


def test_a_large_position_has_a_value_only_if_it_is_forced():
    undecided, forced = solve(random_deal(52, seed=1)), solve(random_deal(500, 2, seed=1))
    assert undecided.value is undecided.alice_mix is undecided.matrix is None
    assert "out of reach" in undecided.summary
    assert (forced.value, forced.matrix) == (1, None)
    assert forced.alice_mix[forced.position.alice[0]] == 1


def test_what_was_solved_is_reused():
    forget()
    position = random_deal(20, seed=1)
    solve(position)
    held = tablebase.positions_held()
    solve(position.swapped())
    assert tablebase.positions_held() == held
    solve(position.battle(position.alice[0], position.bob[0]).after)
    assert held <= tablebase.positions_held() < 1.5 * held


def test_the_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(tablebase, "_POSITIONS_KEPT", 1000)
    solve(random_deal(22, seed=1))
    solve(random_deal(12, seed=1))
    solve(parse_owners("A" * 22 + "B"))
    assert tablebase.positions_held() < 2000


def test_a_game_that_the_kernel_gives_up_on_is_solved_again(monkeypatch):
    position = random_deal(13, seed=3)
    expected, solve_games = solve(position).value, tablebase.kernels.solve_games

    def give_up(keys, size, payoffs, solved, *scratch):
        solve_games(keys, size, payoffs, solved, *scratch)
        solved[(solved > 0) & (solved < 1)] = math.nan

    forget()
    monkeypatch.setattr(tablebase.kernels, "solve_games", give_up)
    monkeypatch.setattr(matrix_game, "MAX_GAP", -1)
    assert 0 < expected < 1
    assert tablebase.values([pack(position)], 13, Job())[0] == pytest.approx(expected, abs=1e-12)


def test_the_kernel_solves_games_for_which_its_guess_is_wrong():
    chance, highs = np.random.default_rng(7), reference.HighsSolver()
    keys, solved = np.array([pack(parse_owners("BABABABABAB"))]), np.empty(1)
    scratch = np.empty(100), np.empty(100, np.int64), np.empty(100)
    for _ in range(200):
        matrix = chance.choice([0, 0.2, 0.5, chance.random(), 1], (5, 6))
        tablebase.kernels.solve_games(keys, 11, matrix.ravel(), solved, *scratch)
        assert solved[0] == pytest.approx(highs.game_value(matrix.tolist()), abs=1e-9)


@st.composite
def degenerate_games(draw):
    payoffs = st.sampled_from([0.0, 1e-12, 0.25, 0.5, 0.5 + 1e-13, 1 - 1e-9, 1.0])
    columns = draw(st.integers(1, 7))
    rows = st.lists(payoffs, min_size=columns, max_size=columns)
    return draw(st.lists(rows, min_size=1, max_size=7))


@given(degenerate_games())
def test_degenerate_games(matrix):
    exact_matrix = [list(map(Fraction, row)) for row in matrix]
    exact = solve_exactly(exact_matrix)

    def against(mix, lines):
        return [sum(map(Fraction.__mul__, line, mix)) for line in lines]

    assert min(against(exact.row_mix, zip(*exact_matrix, strict=True))) == exact.value
    assert max(against(exact.column_mix, exact_matrix)) == exact.value
    assert solve_in_floats(matrix).value == pytest.approx(float(exact.value), abs=1e-11)
