"""Fluidview with no display, for what is measured in CPU time and memory."""

import contextlib
import json
import re
import subprocess
import time
from collections.abc import Iterator, Mapping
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
        if not (line := source.readline()):
            raise BenchError(f"the program ended with status {self._process.wait()}")
        state = json.loads(line)
        first, last = state.get("visible") or (0, -1)
        return State(state["count"], last - first + 1)

    @property
    def cpu_seconds(self) -> float:
        """Of all its threads, living or ended. The number is Linux's for a process's own clock."""
        return time.clock_gettime(~self._process.pid << 3 | 2)

    @property
    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024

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
def scripted(program: Path, folder: Path, environment: Mapping[str, str]) -> Iterator[Scripted]:
    """Opens a library, and lets it finish checking the disk."""
    options = ["--library", "--size", f"{WIDTH}x{HEIGHT}", "--script", "-"]
    with (
        scratch_folder() as home,
        subprocess.Popen(
            [str(program), *options, str(folder)],
            bufsize=0,
            env={**environment, "HOME": str(home), "SDL_VIDEODRIVER": "dummy"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as process,
    ):
        try:
            run = Scripted(process)
            run.play("settle")
            run.rest()
            run.play("settle")
            yield run
        finally:
            process.kill()
