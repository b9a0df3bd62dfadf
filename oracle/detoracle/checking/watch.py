"""`check --watch`: which files a target is made of, and waiting until one of them is saved."""

import os
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from threading import Event

from watchfiles import watch

from detoracle.departures.variant import Variant
from detoracle.errors import Failure, InputError
from detoracle.harness.targets import Target, split_command
from detoracle.locating.tracing import connect_traced, list_own_files
from detoracle.suite.plan import draw_small_cases

SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".jl", ".lua", ".r", ".sh")
Stamps = dict[Path, tuple[int, int]]  # When each file was written, and its size.


def list_named_files(target: Target) -> set[Path]:
    """The target's file, or its command's program and scripts. Another word might name its output."""
    words = [str(target).rpartition(":")[0]]
    if target.is_command():
        program, *arguments = split_command(str(target).partition(":")[2])
        words = [program, *(word for word in arguments if word.lower().endswith(SCRIPTS))]
    return {Path(word).resolve() for word in words if os.path.isfile(word)}


def list_loaded_files(target: Target, variant: Variant) -> set[Path]:
    """The files of its own that a Python target has loaded after a call. One that does not start has none."""
    with suppress(InputError, Failure), connect_traced(target, variant) as (evaluator, *_):
        views = (
            evaluator.admit(case.problem) for case in draw_small_cases(evaluator.task, variant, 3, "watch")
        )
        if problem := next(filter(None, views), None):
            evaluator.ask(problem)  # Glue often imports inside its function.
        return {Path(name).resolve() for name in list_own_files(evaluator)}
    return set()


def list_files(target: Target, variant: Variant) -> set[Path]:
    with suppress(ValueError):  # The check says what is wrong with a command.
        return list_named_files(target) | list_loaded_files(target, variant)
    return set()


def stamp_files(files: Collection[Path]) -> Stamps:
    """The stamps of these files, and of the scripts beside them, which they may come to use."""
    kinds = {(path.parent, path.suffix) for path in files if path.suffix.lower() in SCRIPTS}
    beside = (path for folder, suffix in kinds for path in folder.glob(f"*{suffix}"))
    stamps = {}
    for path in {*files, *beside}:
        with suppress(OSError):  # An editor is replacing it.
            stamps[path] = (status := path.stat()).st_mtime_ns, status.st_size
    return stamps


def wait_for_change(files: Collection[Path], stamps: Stamps) -> None:
    """Return once the files are not as stamped. That includes a save during the check."""
    folders, stop = {path.parent for path in files if path.parent.is_dir()}, Event()

    def follow_events() -> None:
        for _ in watch(*folders, recursive=False, stop_event=stop, rust_timeout=500, yield_on_timeout=True):
            if stamp_files(files) != stamps:
                return

    with ThreadPoolExecutor(1) as pool:  # In the main thread, watchfiles would swallow what a signal raises.
        try:
            following = pool.submit(follow_events)
            while not wait([following], timeout=0.2).done:  # Windows heeds Ctrl-C only between two waits.
                pass
            following.result()
        finally:
            stop.set()
