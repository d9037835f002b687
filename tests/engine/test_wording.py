import pytest

from wartui_engine.wording import counted, percent


@pytest.mark.parametrize(
    ("share", "text"), [(0, "0%"), (1e-9, "<0.1%"), (0.19113, "19.1%"), (0.9999, ">99.9%")]
)
def test_only_a_certainty_reads_as_one(share, text):
    assert percent(share) == text


def test_a_number_takes_its_noun():
    assert (counted(1, "ace"), counted(1200, "ace")) == ("1 ace", "1,200 aces")
