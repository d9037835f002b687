"""The real program on a real pseudo-terminal, directly or through an OpenSSH server of its own."""

import fcntl
import getpass
import os
import re
import select
import shlex
import shutil
import socket
import subprocess
import sys
import termios
import time
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path

WARTUI = (sys.executable, "-m", "wartui")
PATIENCE_SECONDS = float(os.environ.get("WARTUI_TEST_PATIENCE", 60))
SSHD = shutil.which("sshd") or shutil.which("sshd", path="/usr/sbin")

_ESCAPES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\].*?(\x07|\x1b\\))")
_MOVE = re.compile(rb"\x1b\[(\d+);(\d+)H")
_FORWARDED = ("XDG_STATE_HOME", "XDG_CONFIG_HOME", "NUMBA_CACHE_DIR", "COLORTERM")


class Terminal:
    """Runs a command, and keeps everything that it prints. Nothing is read unless asked for."""

    def __init__(self, command, size=(80, 24), **variables):
        self._near, self._far = os.openpty()
        termios.tcsetwinsize(self._near, size[::-1])
        self._modes = termios.tcgetattr(self._far)
        self.output = b""
        self._cells = [[" "] * size[0] for _ in range(size[1])]
        self._painted = 0
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        environment.pop("NO_COLOR", None)
        self.process = subprocess.Popen(
            command,
            stdin=self._far,
            stdout=self._far,
            stderr=self._far,
            env=environment | variables,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self._far)

    @property
    def text(self):
        return _without_escapes(self.output)

    @property
    def screen(self):
        """What the app shows. Textual only ever moves the cursor and writes rows from there."""
        for move, following in pairwise(_MOVE.finditer(self.output, self._painted)):
            top, left = (int(place) - 1 for place in move.groups())
            rows = _without_escapes(self.output[move.end() : following.start()]).splitlines()
            for cells, row in zip(self._cells[top:], rows, strict=False):
                cells[left : left + len(row)] = row
                left = 0
            self._painted = following.start()
        return "\n".join(map("".join, self._cells))

    @property
    def has_its_modes(self):
        return termios.tcgetattr(self._far) == self._modes

    @property
    def restored(self):
        """Whether line editing, the cursor, the main screen and the mouse are as they were."""
        undone = (("25l", "25h"), ("1049h", "1049l"), ("1000h", "1000l"))
        return self.has_its_modes and all(
            self.output.rfind(f"\x1b[?{undo}".encode()) > self.output.rfind(f"\x1b[?{do}".encode())
            for do, undo in undone
        )

    def press(self, keys):
        os.write(self._near, keys if isinstance(keys, bytes) else keys.encode())

    def clear(self):
        """Forgets what was printed so far."""
        self.output, self._painted = b"", 0
        self._cells = [[" "] * len(row) for row in self._cells]

    def hang_up(self):
        if self._near is not None:
            os.close(self._near)
            self._near = None

    def _read_once(self, seconds):
        if self._near is not None and select.select([self._near], [], [], max(seconds, 0))[0]:
            self.output += os.read(self._near, 1 << 16)
            return True
        return False

    def read_for(self, seconds):
        """The bytes that arrive in this time."""
        start, deadline = len(self.output), time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self._read_once(left)
        return self.output[start:]

    def read_until_quiet(self, seconds=0.5):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._read_once(seconds):
            assert time.monotonic() < deadline, "The output never stopped."

    def expect(self, wanted):
        """Reads until the screen matches a pattern, or satisfies a function."""
        holds = wanted if callable(wanted) else re.compile(wanted).search
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := holds(self.screen)):
            alive = self._read_once(0.1) or self.process.poll() is None
            assert alive, f"It ended before showing {wanted!r}: {self.text[-2000:]}"
            assert time.monotonic() < deadline, f"Never saw {wanted!r}:\n{self.screen}"
        return found

    def exit_code(self):
        wait_for(lambda: not self._read_once(0) and self.process.poll() is not None, pause=0.002)
        self.read_until_quiet(0)
        return self.process.returncode


def _without_escapes(output):
    return _ESCAPES.sub("", output.decode(errors="replace"))


def wait_for(condition, pause=0.02):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "Waited in vain."
        time.sleep(pause)


def _status(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return _status(pid)[0] != "Z"
    return False


def is_stopped(pid):
    return _status(pid)[0] == "T"


def processor_seconds(pid):
    return sum(map(int, _status(pid)[11:13])) / os.sysconf("SC_CLK_TCK")


def let_work(pid, seconds):
    """Waits until a process has had this much processor time, however busy the machine is."""
    enough = processor_seconds(pid) + seconds
    wait_for(lambda: processor_seconds(pid) >= enough)


class SshServer:
    """Listens on a free loopback port, and admits one throwaway key."""

    def __init__(self, folder):
        self._folder = folder
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        for key in ("host", "user"):
            keygen = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key]
            subprocess.run(keygen, check=True)
        host_key = (folder / "host.pub").read_text()
        (folder / "known_hosts").write_text(f"[127.0.0.1]:{self._port} {host_key}")

    @contextmanager
    def running(self):
        settings = _options(
            ListenAddress=f"127.0.0.1:{self._port}",
            HostKey=self._folder / "host",
            AuthorizedKeysFile=self._folder / "user.pub",
            AuthenticationMethods="publickey",
            DisableForwarding="yes",
            PermitUserRC="no",
            PidFile="none",
            StrictModes="no",  # The keys are under the shared folder for temporary files.
        )
        log = self._folder / "log"
        log.touch()
        with subprocess.Popen([SSHD, "-D", "-f", os.devnull, "-E", log, *settings]) as server:
            try:
                wait_for(lambda: "listening" in log.read_text() or server.poll() is not None)
                assert server.poll() is None, log.read_text()
                yield self
            finally:
                server.terminate()

    def command(self, arguments=(), terminal=True, **variables):
        """The `ssh` command that runs wartui on the server."""
        forwarded = {name: os.environ[name] for name in _FORWARDED if name in os.environ}
        assignments = [f"{name}={value}" for name, value in (forwarded | variables).items()]
        remote = shlex.join(["env", *assignments, *WARTUI, *arguments])
        settings = _options(
            Port=self._port,
            User=getpass.getuser(),
            IdentityFile=self._folder / "user",
            IdentitiesOnly="yes",
            IdentityAgent="none",
            UserKnownHostsFile=self._folder / "known_hosts",
            BatchMode="yes",
            RequestTTY="force" if terminal else "no",
        )
        script = f"echo $$ > {shlex.quote(str(self._folder / 'pid'))}; exec {remote}"
        return ["ssh", "-F", os.devnull, *settings, "127.0.0.1", script]

    @property
    def pid(self):
        """The process of the latest command."""
        return int((self._folder / "pid").read_text())


def _options(**settings):
    return [f"-o{name}={value}" for name, value in settings.items()]
