"""Starting and stopping programs, and what they use."""

import contextlib
import os
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

Process = subprocess.Popen[bytes]


class BenchError(Exception):
    """A measurement that can't be trusted or can't be made."""


@contextlib.contextmanager
def running(
    command: Sequence[str], environment: Mapping[str, str], log: IO[bytes] | None = None
) -> Iterator[Process]:
    """Runs a command in a session of its own. With no log, its output is kept for first_line."""
    with subprocess.Popen(
        command,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=log or subprocess.PIPE,
        stderr=log or subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(3)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def first_line(process: Process) -> str:
    """The line by which a server says that it is ready."""
    line = process.stdout.readline().decode().strip() if process.stdout else ""
    if not line:
        raise BenchError(f"this did not start: {process.args!r}")
    return line


@dataclass(frozen=True)
class Usage:
    megabytes: float
    cpu_seconds: float


def usage(leader: Process) -> Usage:
    """Resident memory and CPU time, summed over a program and all that it started."""
    pages = ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            fields = path.read_text(errors="replace").rsplit(")", 1)[1].split()
            if int(fields[3]) == leader.pid:
                ticks += sum(map(int, fields[11:15]))
                pages += int(fields[21])
    return Usage(pages * os.sysconf("SC_PAGE_SIZE") / 2**20, ticks / os.sysconf("SC_CLK_TCK"))


def wait_until_idle(leader: Process, still: float = 0.3, patience: float = 15) -> None:
    """Returns once no CPU time was used for `still` seconds, or after `patience` seconds."""
    deadline = time.monotonic() + patience
    before = -1.0
    while time.monotonic() < deadline and before != (before := usage(leader).cpu_seconds):
        time.sleep(still)
