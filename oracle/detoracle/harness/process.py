"""Child processes that cannot block us, flood us, or outlive the run."""

import os
import signal
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO

from detoracle.errors import InputError

MARK = "DETORACLE_RUN"  # Every descendant inherits this variable, even one that leaves its process group.


class Tail(threading.Thread):
    """Drains a pipe, and keeps its last bytes."""

    def __init__(self, pipe: IO[bytes], keep: int) -> None:
        super().__init__(daemon=True)
        self.pipe, self.keep, self.data = pipe, keep, b""
        self.start()

    def run(self) -> None:
        with self.pipe:
            while chunk := os.read(self.pipe.fileno(), 1 << 20):
                self.data = (self.data + chunk)[-self.keep :]

    def text(self) -> str:
        self.join(timeout=1)
        return self.data.decode(errors="replace")


class Child:
    def __init__(self, command: Sequence[str], env: Mapping[str, str]) -> None:
        try:
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, env=env, start_new_session=True
            )
        except OSError as error:
            raise InputError(f"{command[0]}: cannot be run: {error.strerror}.") from None
        assert self.process.stdin and self.process.stdout and self.process.stderr
        self.stdin, self.stdout = self.process.stdin, self.process.stdout
        self.errors = Tail(self.process.stderr, 4096)
        self.timed_out = False

    @contextmanager
    def deadline(self, seconds: float | None) -> Iterator[None]:
        """Past it the child is killed, which ends any wait for it."""

        def expire() -> None:
            self.timed_out = True
            self.kill()

        timer = threading.Timer(min(seconds or threading.TIMEOUT_MAX, threading.TIMEOUT_MAX), expire)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def kill(self) -> None:
        with suppress(OSError, AttributeError):  # Windows has no process groups.
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()

    def end(self, patience: float = 0) -> str:
        """Stop the child, and say how it ended, in its own last words."""
        with suppress(OSError):
            self.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(patience)
        self.kill()
        code = self.process.wait()
        how = f"exit code {code}" if code >= 0 else f"signal {-code} ({signal.strsignal(-code)})"
        last_words = " | ".join(line.strip() for line in self.errors.text().strip().splitlines()[-6:])
        return f"ended with {how}" + (f": {last_words[-600:]}" if last_words else "")


def kill_marked(mark: str) -> None:
    import psutil

    for process in psutil.process_iter(["environ"]):
        if (process.info["environ"] or {}).get(MARK) == mark:
            with suppress(psutil.Error):
                process.kill()
