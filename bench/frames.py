"""Frame times from `--stats`, in a real window under real touches, starting from a cold cache."""

import itertools
import re
import time
from pathlib import Path

from .corpus import LARGE, SMALL
from .home import Home, home_for
from .motions import MOTIONS, Motion
from .plan import Plan
from .processes import BenchError
from .tables import Row, figure, verdict
from .touchscreen import Touchscreen
from .viewers import fluidview

# Milliseconds at the 99th percentile, and how much more the large folder may take.
LOGIC_LIMIT, USUAL_SIZE_LIMIT, FRAME_LIMIT, GROWTH_LIMIT = 0.5, 10, 16.7, 1.2
LEAST_FRAMES = 100

TITLE = "Frames on the software renderer at 1280x800, in ms, as median / 99th percentile"
HEADINGS = [
    "Motion",
    "Photos",
    "Frames",
    "Decodes",
    f"Input, physics, scene (under {LOGIC_LIMIT})",
    f"Against {SMALL} (at most {GROWTH_LIMIT}x)",
    f"Whole frame (under {USUAL_SIZE_LIMIT})",
]
LARGE_SIZE = (1920, 1080)
LARGE_TITLE = f"The same at 1920x1080, with {SMALL} photos"
LARGE_HEADINGS = ["Motion", "Frames", "Decodes", f"Whole frame (under {FRAME_LIMIT})"]
LARGE_MOTIONS = {f"{name}-1080": motion for name, motion in MOTIONS.items()}


class Statistics:
    """What `--stats` printed."""

    def __init__(self, text: str) -> None:
        self._text = text

    def count(self, label: str) -> int:
        return int(self._find(rf"{label}: (\d+)"))

    def percentile(self, label: str, rank: int) -> float:
        return self.rank(f"{label}, ms", f"p{rank}")

    def rank(self, label: str, rank: str) -> float:
        return float(self._find(rf"{label}: .*?{rank} ([\d.]+)"))

    def _find(self, pattern: str) -> str:
        match = re.search("^" + pattern, self._text, re.MULTILINE)
        if not match:
            raise BenchError(f"--stats printed nothing like '{pattern}':\n{self._text}")
        return match[1]


def play(
    motion: Motion, plan: Plan, screen: Touchscreen, home: Home, photos: Path, label: str
) -> Statistics:
    with home.showing(photos):
        screen.desktop.wait_for_window()
        end = time.monotonic() + plan.seconds
        for number in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count()):
            motion(screen, number)
        screen.desktop.save_screenshot(plan.screenshot(label))
    statistics = Statistics(home.output)
    if statistics.count("frames") < LEAST_FRAMES:
        raise BenchError(f"{label} drew too few frames for a 99th percentile:\n{home.output}")
    return statistics


def measure(name: str, plan: Plan, screen: Touchscreen) -> list[Row]:
    logic = "input, physics and scene"
    viewer = fluidview(plan.program, "--stats", "--renderer", "software")
    results: dict[int, Statistics] = {}
    for count in (SMALL, LARGE):
        photos = plan.photos(count)
        with home_for(viewer, screen.desktop) as home:
            results[count] = play(MOTIONS[name], plan, screen, home, photos, f"{name}-{count}")
    growth = results[LARGE].percentile(logic, 99) / results[SMALL].percentile(logic, 99)
    return [
        [
            name.capitalize(),
            f"{count:,}",
            str(statistics.count("frames")),
            str(statistics.count("decodes")),
            _spread(statistics, logic, LOGIC_LIMIT),
            f"{growth:.2f}x {verdict(growth <= GROWTH_LIMIT)}" if count == LARGE else "",
            _spread(statistics, "whole frame", USUAL_SIZE_LIMIT),
        ]
        for count, statistics in results.items()
    ]


def measure_large(name: str, plan: Plan, screen: Touchscreen) -> list[Row]:
    viewer = fluidview(plan.program, "--stats", "--renderer", "software")
    with home_for(viewer, screen.desktop) as home:
        statistics = play(LARGE_MOTIONS[name], plan, screen, home, plan.photos(SMALL), name)
    counts = [str(statistics.count(label)) for label in ("frames", "decodes")]
    whole = _spread(statistics, "whole frame", FRAME_LIMIT)
    return [[LARGE_MOTIONS[name].__name__.capitalize(), *counts, whole]]


def _spread(statistics: Statistics, label: str, limit: float) -> str:
    middle, slow = (statistics.percentile(label, rank) for rank in (50, 99))
    return f"{figure(middle)} / {figure(slow)} {verdict(slow < limit)}"
