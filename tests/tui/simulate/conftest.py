from time import sleep

import pytest

from wartui_engine.war.runs import batches


@pytest.fixture
def leisurely(monkeypatch):
    """Few games a second: the pilot waits for an idle processor, and tests replay the games."""
    random_games = batches.random_games

    def slowed(setup, seed, job=None):
        play = random_games(setup, seed, job)
        return lambda games, job: sleep(min(len(games) / 5000, 0.2)) or play(games, job)

    monkeypatch.setattr(batches, "random_games", slowed)
