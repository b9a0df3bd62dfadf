"""The process. It listens for signals before it imports anything else."""

import gc
import signal
import sys
from contextlib import suppress


class Stopped(BaseException):
    """Not a SystemExit, which Hypothesis would take for a failed test."""


def stop(number: int, frame: object) -> None:
    """Raise Stopped, so that every child process is ended and every partial file removed on the way out."""
    if not isinstance(sys.exception(), Stopped):  # A second signal would cut that short.
        raise Stopped(number)


def main() -> None:
    gc.set_threshold(100_000)  # Scenes are many small objects that live long, and make no cycles.
    known = (getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name))
    heeded = [number for number in known if signal.getsignal(number) != signal.SIG_IGN]  # As under nohup.
    try:
        for number in heeded:
            signal.signal(number, stop)
        from detoracle.cli.app import run

        sys.exit(run(sys.argv[1:]))
    except Stopped as stopped:
        sys.exit(128 + stopped.args[0])
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_IGN)
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError):  # What could not be written has been reported, and is not tried again.
                stream.close()
