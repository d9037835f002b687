"""A search for a class by its name finds one class."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_classes_share_a_name():
    names = Counter(
        name
        for package in ("engine", "tui")
        for path in (ROOT / package).rglob("*.py")
        for name in re.findall(r"^ *class _?(\w+)[(:\[]", path.read_text(encoding="utf-8"), re.M)
    )
    assert names["Setup"] == 1
    assert [name for name, count in names.items() if count > 1] == []
