import gc
import random
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from wartui_engine import quantities

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# As the program does. Collecting less often makes the app's tests quicker.
gc.set_threshold(50_000)

# A shell's background job starts with Ctrl+C ignored, and would pass that on to what it tests.
signal.signal(signal.SIGINT, signal.default_int_handler)

OUR_ANSWERS = Path(__file__).parent / "data"
PUBLISHED_ANSWERS = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def known_answers():
    """Finds a file of reference data. Other people's is kept beside the project, not in it."""

    def find(name):
        for folder in (OUR_ANSWERS, PUBLISHED_ANSWERS):
            if (folder / name).exists():
                return folder / name
        pytest.skip(f"{name} is other people's data, and is not part of the project")

    return find


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """Keeps saved runs and preferences out of the real home."""
    state = str(tmp_path_factory.mktemp("state"))
    monkeypatch.setenv("XDG_STATE_HOME", state)
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", state)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))


@pytest.fixture(autouse=True)
def repeatable_seeds(monkeypatch):
    """A test that names no seed still meets the same deals on every run."""
    monkeypatch.setattr(quantities, "_entropy", random.Random(0))
