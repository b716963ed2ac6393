"""Fluidview with no display, for what is measured in CPU time and memory."""

import contextlib
import json
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .desktop import HEIGHT, WIDTH, scratch_folder
from .processes import BenchError, Process

# Seconds: of a look at whether it rests, of CPU that still counts as rest, and of waiting for rest.
GLANCE, RESTING, PATIENCE = 1.0, 0.001, 600


@dataclass(frozen=True)
class State:
    count: int
    visible: int


class Scripted:
    def __init__(self, process: Process) -> None:
        self._process = process

    def play(self, *commands: str) -> State:
        source, sink = self._process.stdout, self._process.stdin
        assert source and sink
        with contextlib.suppress(BrokenPipeError):
            sink.write("\n".join([*commands, "state\n"]).encode())
            sink.flush()
        if not (line := source.readline()):
            raise BenchError(f"the program ended with status {self._process.wait()}")
        state = json.loads(line)
        first, last = state.get("visible") or (0, -1)
        return State(state["count"], last - first + 1)

    def _sum_with_helpers(self, measure: Callable[[int], float]) -> float:
        total = measure(self._process.pid)
        for path in Path(f"/proc/{self._process.pid}/task").glob("*/children"):
            with contextlib.suppress(OSError):  # A thread or a helper has just ended.
                for helper in path.read_text().split():
                    total += measure(int(helper))
        return total

    @property
    def cpu_seconds(self) -> float:
        """Of all its threads and helpers, living or ended."""
        fields = Path(f"/proc/{self._process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        ended = sum(map(int, fields[13:15])) / os.sysconf("SC_CLK_TCK")
        # The number is Linux's for a process's own clock.
        return ended + self._sum_with_helpers(lambda pid: time.clock_gettime(~pid << 3 | 2))

    @property
    def peak_megabytes(self) -> float:
        """Its own peak, and those of the helpers that are running."""
        return self._memory("VmHWM")

    @property
    def megabytes(self) -> float:
        return self._memory("VmRSS")

    @property
    def descriptors(self) -> int:
        return len(list(Path(f"/proc/{self._process.pid}/fd").iterdir()))

    def _memory(self, field: str) -> float:
        def read(pid: int) -> float:
            status = Path(f"/proc/{pid}/status").read_text()
            return sum(map(int, re.findall(rf"{field}:\s*(\d+)", status))) / 1024

        return self._sum_with_helpers(read)

    def rest(self) -> None:
        """Returns once the work in the background has stopped."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            before = self.cpu_seconds
            time.sleep(GLANCE)
            if self.cpu_seconds - before < RESTING:
                return
        raise BenchError("the program never came to rest")


@contextlib.contextmanager
def scripted(
    program: Path,
    folder: Path | str,
    environment: Mapping[str, str],
    options: Sequence[str] = ("--library",),
    settles: bool = True,
) -> Iterator[Scripted]:
    """Opens a folder, and lets it finish checking the disk.

    Until a script has settled once, `state` waits for no picture.
    """
    options = [*options, "--size", f"{WIDTH}x{HEIGHT}", "--script", "-"]
    with (
        scratch_folder() as home,
        subprocess.Popen(
            [str(program), *options, str(folder)],
            env={**environment, "HOME": str(home), "SDL_VIDEODRIVER": "dummy"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as process,
    ):
        try:
            run = Scripted(process)
            commands = ["settle"] if settles else []
            run.play(*commands)
            run.rest()
            run.play(*commands)
            yield run
        finally:
            process.kill()
