"""Runs one viewer several times and takes medians. Rows that need the same race share it."""

import contextlib
import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from . import corpus
from .desktop import HEIGHT, WIDTH
from .home import Home, home_for
from .plan import Plan
from .processes import Process, usage
from .stopwatch import Sample, Stopwatch, Timing, is_sharp
from .viewers import Viewer, fluidview

# Seconds with no change on screen that mean a launch or a page turn has finished.
LAUNCH_STILL, TURN_STILL = 1.5, 0.7
# Seconds for a viewer's controls to fade, which would otherwise look like a late picture.
CONTROLS_FADE = 2.5
TURNS = 5
# Photos, and seconds between the repeats of a held key.
HELD_TURNS, REPEAT = 40, 0.1


@dataclass(frozen=True)
class Launch:
    rough: float
    sharp: float
    megabytes: float


class Races:
    def __init__(self, plan: Plan, stopwatch: Stopwatch) -> None:
        self.plan = plan
        self.ours = fluidview(plan.program)
        self.stopwatch = stopwatch
        self._launches: dict[tuple[Viewer, Path, bool], Launch] = {}

    @property
    def first_photo(self) -> Path:
        return self.plan.photos(corpus.SMALL) / corpus.name(0)

    def launch(self, viewer: Viewer, target: Path, is_cold: bool = True) -> Launch:
        key = (viewer, target, is_cold)
        if key not in self._launches:
            label = f"{viewer.name}-{target.stem}-{'cold' if is_cold else 'warm'}"
            with home_for(viewer, self.stopwatch.desktop) as home:
                # The first run isn't counted: it fills the kernel's and the fonts' caches.
                _, *runs = (
                    self._launch_once(home, target, is_cold, label)
                    for _ in range(self.plan.runs + 1)
                )
            self._launches[key] = Launch(
                median(run.rough for run in runs),
                median(run.sharp for run in runs),
                median(run.megabytes for run in runs),
            )
        return self._launches[key]

    def page_turn(self, viewer: Viewer, first: Path | None = None, burst: int = 1) -> float:
        """Milliseconds from the right arrow key, pressed so many times, to the photo, sharp."""
        desktop = self.stopwatch.desktop

        def press() -> None:
            for _ in range(burst):
                desktop.press("Right")

        with home_for(viewer, desktop) as home, contextlib.ExitStack() as stack:
            self._start(home, first or self.first_photo, stack)
            time.sleep(CONTROLS_FADE)
            turns = [
                self.stopwatch.time(press, TURN_STILL).sharp
                for _ in range(TURNS * self.plan.runs // burst)
            ]
            desktop.save_screenshot(self.plan.screenshot(f"{viewer.name}-turned"))
        return median(turns)

    def held_key(self) -> int:
        """How many photos are sharp by the time that the key repeats."""

        def last_looks(interval: float) -> list[Sample]:
            desktop, looks = self.stopwatch.desktop, []
            with home_for(self.ours, desktop) as home, contextlib.ExitStack() as stack:
                self._start(home, self.first_photo, stack)
                time.sleep(CONTROLS_FADE)
                start = time.monotonic()
                for turn in range(1, HELD_TURNS + 1):
                    desktop.press("Right")
                    time.sleep(max(0, start + turn * interval - time.monotonic()))
                    looks.append(self.stopwatch.sample())
            return looks

        finals = last_looks(4 * REPEAT)
        return min(sum(map(is_sharp, last_looks(REPEAT), finals)) for _ in range(self.plan.runs))

    def our_thumbnails(self) -> int:
        """How many cells Fluidview has on its first screen."""
        options = ["--private", "--size", f"{WIDTH}x{HEIGHT}", "--script", "-"]
        command = [str(self.plan.program), *options, str(self.plan.photos(corpus.SMALL))]
        state = subprocess.check_output(command, input=b"state\n", env={"SDL_VIDEODRIVER": "dummy"})
        return len(json.loads(state)["cells"])

    def _launch_once(self, home: Home, target: Path, is_cold: bool, label: str) -> Launch:
        if is_cold:
            home.empty_cache()
        with contextlib.ExitStack() as stack:
            process, timing = self._start(home, target, stack)
            self.stopwatch.desktop.save_screenshot(self.plan.screenshot(label))
            return Launch(timing.rough, timing.sharp, usage(process).megabytes)

    def _start(
        self, home: Home, target: Path, stack: contextlib.ExitStack
    ) -> tuple[Process, Timing]:
        started: list[Process] = []
        timing = self.stopwatch.time(
            lambda: started.append(stack.enter_context(home.showing(target))), LAUNCH_STILL
        )
        return started[0], timing
