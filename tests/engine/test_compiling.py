import errno
import importlib.util
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from wartui_engine.compiling import (
    CompilerError,
    cache,
    declaring,
    is_loaded,
    load,
    proven,
    require,
)
from wartui_engine.jobs import COMPILING, CancelledError, Job

KERNELS = """
from wartui_engine.compiling import inlined, kernel

@inlined
def half():
    return {answer} // 2

@kernel
def answer():
    return 2 * half()

@kernel
def other():
    return 7

@kernel
def broken():
    return open("no such thing in machine code")

def adding(amount):
    return kernel(lambda number: number + amount)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache" / "wartui-kernels"


@pytest.fixture
def launch(tmp_path, folder):
    """Imports some kernels afresh, as a new process would."""

    def imported(answer=42):
        source = tmp_path / "sample.py"
        source.write_text(KERNELS.format(answer=answer))
        cache._hash_of_sources.cache_clear()
        module = importlib.util.module_from_spec(
            importlib.util.spec_from_file_location("sample", source)
        )
        sys.modules["sample"] = module
        exec(compile(source.read_text(), source, "exec"), vars(module))
        return module

    yield imported
    sys.modules.pop("sample", None)


def answer_and_hits(kernels):
    return kernels.answer(), len(kernels.answer.stats.cache_hits)


def test_the_cache_is_reused_until_any_file_in_the_folder_changes(launch, tmp_path):
    assert answer_and_hits(launch()) == (42, 0)
    assert answer_and_hits(launch()) == (42, 1)
    assert answer_and_hits(launch(44)) == (44, 0)
    (tmp_path / "constants.py").write_text("CHANGED = True")
    assert answer_and_hits(launch(44)) == (44, 0)


def test_another_process_reuses_the_cache(launch, tmp_path):
    launch().answer()
    script = "from sample import answer; print(answer(), len(answer.stats.cache_hits))"
    printed = subprocess.check_output([sys.executable, "-B", "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == ["42", "1"]


def test_kernels_that_differ_only_in_what_they_captured_are_kept_apart(launch):
    assert [launch().adding(amount)(1) for amount in (1, 2, 1)] == [2, 3, 2]


@pytest.mark.parametrize(
    "damage",
    [
        lambda code: b"",
        lambda code: code[: len(code) // 2],
        lambda code: code[:900] + bytes(64) + code[964:-1] + b"?",
    ],
    ids=["empty", "cut short", "overwritten"],
)
def test_a_damaged_file_is_replaced(launch, folder, damage):
    launch().answer()
    [file] = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert answer_and_hits(launch()) == (42, 0)
    assert answer_and_hits(launch()) == (42, 1)


def test_a_full_disk_costs_only_time(launch, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert [answer_and_hits(launch()) for _ in range(2)] == [(42, 0), (42, 0)]


def test_with_no_usable_folder_nothing_is_written_elsewhere(launch, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert launch().answer() == 42
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["cache", "sample.py"]


def test_only_a_kernels_own_unused_versions_are_cleared_away(launch, folder):
    first = launch()
    first.answer(), first.other()
    old_answer, old_other = sorted(folder.iterdir())
    for file in (old_answer, old_other):
        os.utime(file, (0, 0))
    launch(44).answer()
    assert (old_answer.exists(), old_other.exists()) == (False, True)


def test_a_version_in_use_is_kept_however_old(launch, folder):
    launch().answer()
    os.utime(*folder.iterdir(), (0, 0))
    launch().answer()
    launch(44).answer()
    assert answer_and_hits(launch()) == (42, 1)


def test_kernels_work_without_numbas_private_shortcuts(launch, monkeypatch):
    import numba.core.codegen
    import numba.core.compiler

    launch().other()
    monkeypatch.delattr(numba.core.compiler.CompileResult, "_reduce")
    monkeypatch.delattr(numba.core.compiler.CompileResult, "_rebuild")
    with monkeypatch.context() as patch:
        patch.setattr(numba.core.codegen, "JITCodeLibrary", object)
        options = declaring._link_only.__wrapped__(apart=False)
    assert options == {}
    monkeypatch.setattr(declaring, "_link_only", lambda apart: options)
    kernels = launch()
    assert (kernels.answer(), kernels.other()) == (42, 7)


def test_code_is_cached_only_once_its_check_has_passed(launch, folder):
    kernels = launch()
    assert proven(lambda: kernels.answer() == 42 and not folder.exists())
    assert answer_and_hits(launch()) == (42, 1)


def test_wrong_code_is_never_cached_even_when_compiled_on_another_thread(launch, folder):
    kernels = launch(40)
    with ThreadPoolExecutor() as threads:
        assert not proven(lambda: threads.submit(kernels.answer).result() == 42)
    assert not folder.exists()


def test_an_error_from_the_compiler_is_a_failure(launch, folder):
    kernels = launch()
    with pytest.raises(CompilerError, match="self-check"):
        require(lambda: kernels.answer() == 42 and kernels.broken())
    assert not folder.exists()


def test_many_threads_share_one_run_of_a_check():
    runs = []

    def check():
        runs.append(time.sleep(0.05))
        return True

    with ThreadPoolExecutor(8) as threads:
        assert all(threads.map(proven, [check] * 8))
    assert len(runs) == 1


def test_a_job_says_that_it_is_compiling_and_can_be_cancelled_meanwhile():
    job, finish, stages = Job(), threading.Event(), []

    def check():
        stages.append(job.stage)
        job.cancel()
        return finish.wait(30)

    with pytest.raises(CancelledError):
        load(check, job)
    assert (stages, is_loaded(check)) == ([COMPILING], False)
    finish.set()
    assert load(check, Job())
    assert (stages, is_loaded(check)) == ([COMPILING], True)


def test_importing_the_package_leaves_numba_alone():
    script = "import sys, wartui_engine.compiling; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
