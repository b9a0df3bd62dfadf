"""Child processes that cannot block us, flood us, or outlive the run.

Each pipe has a thread of its own, since a detached descendant can hold it open after the child's death.
"""

import errno
import os
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from queue import Empty, Queue, SimpleQueue
from threading import Event, Thread
from typing import IO

from detoracle.errors import InputError

MARK = "DETORACLE_RUN"  # Every descendant inherits this variable, even one that leaves its process group.
LONGEST_LINE = 64 << 20


class Tail(Thread):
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
    def __init__(
        self, command: Sequence[str], env: Mapping[str, str], stdin: int = subprocess.DEVNULL
    ) -> None:
        try:
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(
                command, stdin=stdin, stdout=pipe, stderr=pipe, env=env, start_new_session=True
            )
        except OSError as error:
            hint = " Pass large inputs as files, such as {gt_file}." if error.errno == errno.E2BIG else ""
            raise InputError(f"{command[0]}: cannot be run: {error.strerror}.{hint}") from None
        assert self.process.stdout and self.process.stderr
        self.stdout, self.errors = self.process.stdout, Tail(self.process.stderr, 4096)

    def wait(self, seconds: float) -> int | None:
        """The exit code, or None if the child still runs after so long."""
        waiting = Thread(
            target=self.process.wait, daemon=True
        )  # Popen's own timeout polls, up to 50 ms late.
        waiting.start()
        waiting.join(min(seconds, 1e6))
        return self.process.returncode

    def kill(self) -> None:
        if hasattr(os, "killpg"):  # Windows has no process groups. There, `kill_marked` ends the descendants.
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()

    def describe_end(self) -> str:
        """How the child ended, with the last lines of its standard error."""
        code = self.process.returncode
        how = f"exit code {code}" if code >= 0 else f"signal {-code} ({signal.strsignal(-code)})"
        last_words = " | ".join(line.strip() for line in self.errors.text().strip().splitlines()[-6:])
        return f"ended with {how}" + (f": {last_words[-600:]}" if last_words else "")


class LineChild(Child):
    """A child that is sent lines, and answers in lines."""

    def __init__(self, command: Sequence[str], env: Mapping[str, str]) -> None:
        super().__init__(command, env, subprocess.PIPE)
        self.unsent: SimpleQueue[bytes] = SimpleQueue()
        self.unread: Queue[bytes] = Queue(maxsize=2)
        self.killed, self.written = False, Event()
        Thread(target=self.write_lines, daemon=True).start()
        Thread(target=self.read_lines, daemon=True).start()

    def write_lines(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as pipe:
            while line := self.unsent.get():
                pipe.write(line)
                pipe.flush()
                self.written.set()

    def read_lines(self) -> None:
        with self.stdout:
            while (line := self.stdout.readline(LONGEST_LINE)) and not self.killed:
                self.unread.put(line)
        self.unread.put(b"")

    def send(self, line: bytes) -> None:
        """An empty line closes the child's input."""
        self.written.clear()
        self.unsent.put(line)

    def has_output(self) -> bool:
        return not self.unread.empty()

    def receive(self, seconds: float) -> bytes | None:
        """The next line; an empty one if the child has ended; None if the time ran out."""
        deadline = time.monotonic() + seconds
        while True:
            ended = self.process.poll() is not None
            with suppress(Empty):
                return self.unread.get(timeout=0.5 if ended else min(seconds, 0.1))
            if ended or time.monotonic() > deadline:
                return b"" if ended else None

    def kill(self) -> None:
        """Also lets the two threads finish."""
        super().kill()
        self.killed = True
        self.send(b"")
        while self.has_output():
            self.unread.get()


def kill_marked(mark: str) -> None:
    import psutil

    for process in psutil.process_iter(["environ"]):
        if (process.info["environ"] or {}).get(MARK) == mark:
            with suppress(psutil.Error):
                process.kill()
