import threading

import pytest

from tests.tui.driving import settled, until
from tests.tui.widgets.hosting import hosted
from wartui.widgets.background import Background
from wartui.widgets.lines import Rows
from wartui_engine.errors import InputError


async def test_a_newer_job_silences_the_older():
    owner, heard, jobs, release = Rows(), [], [], threading.Event()

    def slow(job):
        jobs.append(job)
        job.report(0.5)
        release.wait()
        return "old"

    async with hosted(owner) as pilot:
        background = Background(owner)
        background.start(slow, heard.append, lambda job: heard.append(job.fraction), every=0.01)
        await until(pilot, lambda: 0.5 in heard)
        background.start(lambda job: "new", heard.append)
        heard.clear()
        release.set()
        await settled(pilot)
        await pilot.pause(0.05)
    assert heard == ["new"]
    assert jobs[0].cancelled


async def test_bad_input_is_reported_and_a_bug_is_raised():
    owner, errors = Rows(), []

    def refuse(job):
        raise InputError("Too many cards.")

    async def work():
        async with hosted(owner) as pilot:
            Background(owner).start(refuse, print, failed=errors.append)
            await settled(pilot)
            Background(owner).start(lambda job: 1 / 0, print)
            await settled(pilot)

    with pytest.raises(ZeroDivisionError):
        await work()
    assert list(map(str, errors)) == ["Too many cards."]
