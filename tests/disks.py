"""Disks that fail, for the tests of saving."""

import errno
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from wartui_engine import files
from wartui_engine.war.saves.run_folders import spare_folder


@contextmanager
def temporary_folder():
    """Stands in for the system's, where a run goes when its own place fails."""
    with tempfile.TemporaryDirectory() as folder, patch.object(tempfile, "tempdir", folder):
        spare_folder.cache_clear()
        try:
            yield Path(folder)
        finally:
            spare_folder.cache_clear()


@contextmanager
def full_disk(folder):
    """Nothing more can be written under `folder`."""
    write = files._write_new

    def write_if_room(path, text):
        if path.is_relative_to(folder):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        write(path, text)

    with patch.object(files, "_write_new", write_if_room):
        yield
