import os
import subprocess
import sys

KERNEL = """
from constants import ANSWER
from wartui_engine.compiling import kernel

@kernel
def answer():
    return ANSWER
"""
SCRIPT = "from kernels import answer; print(answer(), len(answer.stats.cache_hits))"


def test_the_cache_is_reused_until_any_file_in_the_folder_changes(tmp_path):
    def answer_and_cache_hits(constant):
        (tmp_path / "constants.py").write_text(f"ANSWER = {constant}")
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", SCRIPT]
        return subprocess.check_output(command, cwd=tmp_path, env=env, text=True).split()

    (tmp_path / "kernels.py").write_text(KERNEL)
    assert answer_and_cache_hits(1) == ["1", "0"]
    assert answer_and_cache_hits(1) == ["1", "1"]
    assert answer_and_cache_hits(2) == ["2", "0"]
