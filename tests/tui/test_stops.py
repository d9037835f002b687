import pytest

from wartui.text.stops import APP_STOP, parse_stop, stop_field, stop_from_options, stop_options
from wartui_engine.errors import InputError
from wartui_engine.war.runs.stop import Stop


@pytest.mark.parametrize(
    ("text", "stop"),
    [
        ("10M", Stop(games=10**7)),
        ("1,000,000 games", Stop(games=10**6)),
        ("2.5 k", Stop(games=2500)),
        ("± 0.01 %", Stop(precision=0.0001)),
        ("0.001", Stop(precision=0.001)),
        ("1e-4", Stop(precision=0.0001)),
        ("5 min", Stop(seconds=300)),
        ("1e6, 1% or 90s", Stop(10**6, 0.01, 90)),
        (" Never ", Stop()),
    ],
)
def test_a_limit_is_known_by_its_unit(text, stop):
    assert parse_stop(text) == stop


@pytest.mark.parametrize("text", ["", "soon", "0", "1.5", "10 20", "80%", "-3s", "5 fortnights"])
def test_anything_else_is_refused(text):
    with pytest.raises(InputError):
        parse_stop(text)


@pytest.mark.parametrize("stop", [APP_STOP, Stop(123_456_789, 1e-7, 0.25), Stop(games=10**15)])
def test_a_stop_survives_being_written_down(stop):
    assert parse_stop(stop_field(stop)) == stop
    words = stop_options(stop)
    given = dict(zip(words[::2], words[1::2], strict=True))
    assert stop_from_options(*map(given.get, ("--games", "--precision", "--seconds"))) == stop
