"""Keeps this process, for good, from changing files outside one folder and from starting programs.

Python's audit hooks see what Python itself does, on every system. Linux's Landlock also stops C libraries.
"""

from __future__ import annotations

import ctypes
import gc
import io
import os
import stat
import struct
import sys
import tempfile
from typing import Any

WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
FORBIDDEN = {
    *("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile"),
    *("os.fork", "os.forkpty", "_winapi.CreateProcess", "os.kill", "os.killpg"),
    *("socket.connect", "socket.sendto", "socket.sendmsg"),
}
# For each event that changes files: which argument is a path, and which the folder that it starts from.
CHANGES: dict[str, dict[int, int | None]] = {
    **{event: {0: -1} for event in ("os.remove", "os.rmdir", "os.mkdir", "os.chmod", "os.chown", "os.utime")},
    **{event: {0: None} for event in ("os.truncate", "os.setxattr", "os.removexattr", "sqlite3.connect")},
    **{event: {0: 2, 1: 3} for event in ("os.rename", "os.link")},
    "os.symlink": {1: 2},
}
# From linux/landlock.h, asm-generic/unistd.h and linux/prctl.h.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF, NO_NEW_PRIVS = 444, 445, 446, 38
EXECUTE, WRITE_FILE, REMOVE_AND_MAKE, REFER, TRUNCATE = 1, 2, 0x1FF0, 1 << 13, 1 << 14


def is_inside(scratch: str, path: Any, folder: int | None = None) -> bool:
    """Whether a path leads into the scratch folder. A relative one may start from an open `folder`."""
    if isinstance(path, int):
        return True  # It was judged when it was opened.
    path = os.fsdecode(path)
    if folder is not None and folder >= 0:
        starts = (
            root for root, _, _ in os.walk(scratch) if os.path.samestat(os.stat(root), os.fstat(folder))
        )
        path = os.path.join(next(starts, os.sep), path)
    return path in (os.devnull, ":memory:") or os.path.realpath(path).startswith(scratch + os.sep)


def restrict_python(scratch: str) -> None:
    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        paths = {0: None} if event == "open" and arguments[2] & WRITING else CHANGES.get(event, {})
        if event in FORBIDDEN or not all(
            is_inside(scratch, arguments[path], None if folder is None else arguments[folder])
            for path, folder in paths.items()
        ):
            raise PermissionError(f"altered code may not do this: {event}")

    sys.addaudithook(audit)


def restrict_kernel(scratch: str) -> None:
    """Use Landlock, if the kernel has it."""
    if sys.platform != "linux":
        return
    libc = ctypes.CDLL(None)
    if (version := libc.syscall(CREATE_RULESET, None, ctypes.c_size_t(0), 1)) < 1:
        return
    changing = WRITE_FILE | REMOVE_AND_MAKE | (REFER if version > 1 else 0) | (TRUNCATE if version > 2 else 0)
    rules = libc.syscall(CREATE_RULESET, struct.pack("=Q", changing | EXECUTE), ctypes.c_size_t(8), 0)
    for path, allowed in ((scratch, changing), (os.devnull, WRITE_FILE)):
        libc.syscall(ADD_RULE, rules, 1, struct.pack("=Qi", allowed, os.open(path, os.O_PATH)), 0)
    libc.prctl(NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    libc.syscall(RESTRICT_SELF, rules, 0)


def divert_open_files() -> None:
    """Send to nowhere what is written to the files that are open already, such as a log."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for file in gc.get_objects():
        is_written = type(file) is io.FileIO and not file.closed and file.writable()
        if is_written and stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            os.dup2(nowhere, file.fileno())


def confine_process(scratch: str) -> None:
    tempfile.tempdir = scratch = os.path.realpath(scratch)
    divert_open_files()
    restrict_kernel(scratch)
    restrict_python(scratch)
