import json
import tracemalloc
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.war import Outcome, Session, compare, run_report
from wartui_engine.war.runs.breakdowns import stages_of
from wartui_engine.war.runs.lengths import Lengths
from wartui_engine.war.runs.run import Run, play_on, simulate
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.saves.run_format import (
    SavedComparison,
    SavedRun,
    read_run,
    read_saved,
    run_text,
)
from wartui_engine.war.setup import Setup

FIXTURE = Path(__file__).parent / "fixtures" / "run-v1.json"


def with_fresh_checksum(document):
    """By the recipe in docs/saved-runs.md."""
    parts = (document[key] for key in ("setup", "seed", "tally"))
    text = "\n".join(json.dumps(part, sort_keys=True, separators=(",", ":")) for part in parts)
    return document | {"checksum": sha256(text.encode()).hexdigest()}


def edited(place, value):
    document = holder = json.loads(FIXTURE.read_text())
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    return document


def places_in(value, place=()):
    yield place
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            yield from places_in(value[key], (*place, key))


@pytest.mark.parametrize(
    ("setup", "games"),
    [
        (Setup(), 1234),
        (Setup(max_rounds=2), 10),
        (Setup(players=5, ranks=6), 150),
        (Setup(deal="fair", ranks=3, face_down=0, pickup="last-pair-first"), 2000),
        (Setup(a="A♠ 10♥ joker", b="rest", jokers=1, won_cards="reshuffle"), 1),
    ],
)
def test_a_run_comes_back_exactly(tmp_path, setup, games):
    saved = SavedRun(simulate(setup, 2**64 - 1, Stop(games)), Stop(10**9, 1e-4, 2.5))
    (tmp_path / "run").write_text(run_text(saved))
    assert read_run(tmp_path / "run") == saved
    assert run_text(read_run(tmp_path / "run")) == run_text(saved)
    assert list(read_run(tmp_path / "run").run.tally.notable) == list(saved.run.tally.notable)


def test_a_run_with_no_games_comes_back(tmp_path):
    saved = SavedRun(Run(Setup(), 0), Stop())
    (tmp_path / "run").write_text(run_text(saved))
    assert read_run(tmp_path / "run") == saved


def test_the_fixture_still_carries_on_as_an_unbroken_run():
    """If this fails, the random stream or the rules changed, and so must the format's version."""
    saved = read_run(FIXTURE)
    *_, resumed = play_on(saved.run, Stop(games=3000))
    assert resumed.tally == simulate(Setup(ranks=4, face_down=2), 7, Stop(games=3000)).tally


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_reformatting_changes_nothing(tmp_path, encoding):
    document = dict(reversed(json.loads(FIXTURE.read_text()).items()))
    (tmp_path / "run").write_text(json.dumps(document, indent=4), encoding, newline="\r\n")
    assert read_run(tmp_path / "run") == read_run(FIXTURE)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b"", "not a saved run"),
        (b"\xff\x00\x81", "not a saved run"),
        (b'{"games": 10}', "not a saved run"),
        (b"[" * 100_000, "not a saved run"),
        (FIXTURE.read_bytes()[:900], "damaged .it is cut short"),
        (b'{"format": "wartui-run", "version": 3}', "version 3.*upgrade"),
        (b'{"format": "wartui-run", "version": 1}', "damaged .it lacks the key"),
    ],
    ids=range(7),
)
def test_other_files_are_refused_with_the_cause(tmp_path, contents, message):
    (tmp_path / "run").write_bytes(contents)
    with pytest.raises(InputError, match=message):
        read_run(tmp_path / "run")


@pytest.mark.parametrize(
    ("place", "value", "part"),
    [
        (("tally", "outcomes", "a"), 1, "lengths"),
        (("tally", "lengths", "rounds", 1), 0, "lengths"),
        (("tally", "wars_squared"), 1, "wars"),
        (("tally", "curve", 3, 1), 90, "curve"),
        (("tally", "curve"), [], "curve"),
        (("tally", "peaks", 0, 0), 1, "peaks"),
        (("tally", "notable", "longest", "game"), 500, "notable games"),
        (("tally", "wars"), 1.5, "counts"),
    ],
)
def test_counts_that_disagree_are_caught_whatever_the_checksum(tmp_path, place, value, part):
    (tmp_path / "run").write_text(json.dumps(with_fresh_checksum(edited(place, value))))
    with pytest.raises(InputError, match=f"damaged .*its {part}"):
        read_run(tmp_path / "run")


@pytest.mark.parametrize(("place", "value"), [(("seed",), 8), (("setup", "face_down"), 3)])
def test_a_tally_cannot_pass_for_that_of_other_games(tmp_path, place, value):
    (tmp_path / "run").write_text(json.dumps(edited(place, value)))
    with pytest.raises(InputError, match="changed since it was saved"):
        read_run(tmp_path / "run")


def test_the_documented_checksum_is_the_real_one():
    document = json.loads(FIXTURE.read_text())
    assert with_fresh_checksum(document) == document


@settings(max_examples=400)
@given(
    st.sampled_from(list(places_in(json.loads(FIXTURE.read_text())))[1:]),
    st.sampled_from([None, True, -1, 0, 1.5, 10**30, 10**400, "x", [], {}, [[1]], float("nan")]),
)
def test_any_wrong_value_is_refused_in_one_line_or_harmless(tmp_path_factory, place, value):
    path = tmp_path_factory.getbasetemp() / "edited.json"
    path.write_text(json.dumps(edited(place, value)))
    original = read_run(FIXTURE).run
    try:
        run, refusal = read_run(path).run, ""
    except InputError as error:
        run, refusal = original, str(error)
    assert "\n" not in refusal
    assert (run.setup, run.seed, run.tally) == (original.setup, original.seed, original.tally)


def test_many_lengths_are_saved_and_averaged_in_little_memory():
    run = simulate(Setup(), 7, Stop(10))
    lengths = Lengths(np.arange(1000, 201_001), np.full(200_001, 300))
    saved = SavedRun(replace(run, tally=replace(run.tally, lengths=lengths)), Stop())
    tracemalloc.start()
    mean, text = lengths.mean, run_text(saved)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 60 * len(lengths.rounds)
    assert mean.estimate == 101_000
    document = json.loads(text)
    assert document["tally"]["lengths"]["rounds"] == list(range(1000, 201_001))
    assert document == with_fresh_checksum(document)


def test_a_comparison_comes_back_exactly_and_only_whole(tmp_path):
    setup, path = Setup(a="A K", b="rest"), tmp_path / "comparison"
    saved = SavedComparison(setup, compare(setup, 7, "a=A K,2 3 short", Stop(50)), Stop(99))
    path.write_text(run_text(saved))
    assert read_saved(path) == saved
    with pytest.raises(InputError, match="holds a comparison"):
        read_run(path)
    document = json.loads(path.read_text())
    rows = document["rows"]
    for damage in ({"rows": []}, {"rows": rows[1:]}, {"rows": rows[::-1]}, {"vary": [7]}):
        path.write_text(json.dumps(document | damage))
        with pytest.raises(InputError, match="damaged"):
            read_saved(path)


def test_a_run_with_a_seed_from_numpy_can_be_saved(tmp_path):
    stop, path = Stop(games=100), tmp_path / "run.json"
    path.write_text(run_text(SavedRun(simulate(Setup(), np.int64(5), stop), stop)))
    assert read_run(path).run.tally == simulate(Setup(), 5, stop).tally


def test_numbers_past_what_a_double_holds_survive_a_tool_such_as_jq(tmp_path):
    run = simulate(Setup(), 2**63 + 1, Stop(games=20))
    saved = SavedRun(replace(run, tally=replace(run.tally, wars_squared=2**60 + 1)), Stop())
    document = json.loads(run_text(saved), parse_int=lambda digits: int(float(digits)))
    (tmp_path / "run").write_text(json.dumps(document, indent=2))
    assert read_run(tmp_path / "run") == saved


def test_an_option_from_a_later_version_asks_for_that_version(tmp_path):
    document = with_fresh_checksum(edited(("setup", "wild_cards"), 2))
    (tmp_path / "run").write_text(json.dumps(document))
    with pytest.raises(InputError, match=r"^(?!.*damaged \().*'wild_cards'.*upgrade wartui"):
        read_run(tmp_path / "run")


def resumed(name, tmp_path):
    """A save of format 1, played to its stop, and then saved and read again."""
    session = Session(read_saved(FIXTURE.with_name(f"{name}-v1.json")))
    session.play(Job())
    (tmp_path / name).write_text(run_text(session.saved))
    assert read_saved(tmp_path / name) == session.saved
    return session.saved


@pytest.mark.parametrize("name", ["run", "fair", "typed", "large-deck", "ranks", "presets"])
def test_format_1_opens_whole(name):
    path = FIXTURE.with_name(f"{name}-v1.json")
    document = json.loads(path.read_text())
    for run, row in zip(read_saved(path).runs, document.get("rows", [document]), strict=True):
        assert (run.seed, run.seconds) == (row["seed"], row["seconds"])
        assert run.tally.outcomes == row["tally"]["outcomes"]
        assert run.setup.max_rounds == 1_000_000


@pytest.mark.parametrize("name", ["fair", "typed", "large-deck", "ranks", "presets"])
def test_format_1_resumes_to_the_unbroken_run(name, tmp_path):
    saved = resumed(name, tmp_path)
    for run in saved.runs:
        unbroken = simulate(run.setup, run.seed, saved.stop).tally
        if not run.tally.counts_the_deal:
            unbroken = replace(unbroken, peaks=run.tally.peaks, counts_the_deal=False)
        assert run.tally == unbroken
        assert run.tally.checkpoints[-1] == unbroken.checkpoints[-1]


def test_the_peaks_of_format_1_are_converted_where_bs_deal_is_known(tmp_path):
    tally = resumed("typed", tmp_path).run.tally
    assert (tally.counts_the_deal, stages_of(tally)[2].reached.estimate) == (True, 1)


def test_elsewhere_the_peaks_of_format_1_keep_their_meaning(tmp_path):
    run = resumed("fair", tmp_path).run
    assert not run.tally.counts_the_deal
    # As version 0.1.0 counts these 600 games.
    assert run.tally.peaks == ((48, 0), (125, 0), (139, 27), (145, 105), (143, 143))
    assert run.tally.peaks != simulate(run.setup, 7, Stop(600)).tally.peaks


def test_a_large_deck_keeps_the_cap_that_it_was_played_with(tmp_path):
    run = resumed("large-deck", tmp_path).run
    assert run.tally.outcomes[Outcome.UNFINISHED] >= 3
    assert "--max-rounds 1000000" in run_report(run)["command"]
