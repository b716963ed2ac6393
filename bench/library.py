"""The library of a whole life's photos: launch, the wall, changes, memory and indexing."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from . import corpus, frames, motions
from .corpus import HUGE, LARGE, SMALL
from .desktop import scratch_folder
from .home import home_for
from .plan import Plan
from .processes import BenchError, wait_until_idle
from .races import Races
from .scripted import Scripted, scripted
from .stopwatch import watched_screen
from .tables import Row, figure, verdict
from .touchscreen import Touchscreen, touch_desktop
from .viewers import fluidview

TITLE = "The library"
GROWTH_LIMIT = 1.5
# Files for the rate of indexing, and the least that should be done in a second.
INDEXED, LEAST_RATE = 10_000, 2000
# More presses of "-" than there are levels.
STEPS_OUT = 30
# What is typed and erased again, and the milliseconds that each key may take.
SEARCHES, KEY_LIMIT = ["ladybird march", "2021-03", "outing 12", "stars:4 img"], 30


def _index(plan: Plan, folder: Path, cache: Path, count: int) -> None:
    command = [str(plan.program), "--index", str(folder)]
    done = subprocess.run(
        command, env={"XDG_CACHE_HOME": str(cache)}, capture_output=True, text=True, check=False
    )
    if done.stdout.strip() != f"Indexed {count:,} pictures":
        raise BenchError(f"--index said: {done.stdout}{done.stderr[-300:]}")


def indexed(plan: Plan, count: int) -> tuple[Path, dict[str, str]]:
    """A tree, and the environment in which it is indexed. The index is kept for the next run."""
    tree, cache = plan.tree(count), plan.work / f"cache-{count}"
    if not cache.exists():
        print(f"Indexing {count:,} photos, which is done only once", file=sys.stderr)
    _index(plan, tree, cache, count)
    return tree, {"XDG_CACHE_HOME": str(cache)}


def _launch(plan: Plan) -> list[Row]:
    tree, environment = indexed(plan, LARGE)
    with watched_screen() as stopwatch:
        races = Races(plan, stopwatch)
        viewer = fluidview(plan.program, "--library", environment=environment)
        large = races.launch(viewer, tree, is_cold=False).sharp
        small = races.launch(races.ours, plan.photos(SMALL), is_cold=False).sharp
    measure = f"Warm launch to a sharp library of {LARGE:,}, against a folder of {SMALL}"
    return [_against(measure, large, small)]


def _against(measure: str, ours: float, usual: float) -> Row:
    figures = f"{figure(ours)} ms, {figure(usual)} ms: {ours / usual:.2f}x"
    return [measure, figures, f"at most {GROWTH_LIMIT}x", verdict(ours <= usual * GROWTH_LIMIT)]


def _zoom_out(run: Scripted) -> int:
    """Returns the presses that it took to show every photo."""
    for presses in range(1, STEPS_OUT):
        state = run.play("key -", "settle")
        if state.visible == state.count:
            return presses
    raise BenchError("zooming out never showed the whole library")


def _wall(plan: Plan) -> list[Row]:
    tree, environment = indexed(plan, LARGE)
    with scripted(plan.program, tree, environment) as run:
        presses = _zoom_out(run)
    options = ("--library", "--stats", "--renderer", "software")
    viewer = fluidview(plan.program, *options, environment=environment)

    def flings(screen: Touchscreen, steps: int, label: str) -> frames.Statistics:
        with home_for(viewer, screen.desktop) as home:
            # The library remembers its level, so the timed run has none of the zoom's frames.
            with home.showing(tree) as process:
                screen.desktop.wait_for_window()
                for _ in range(steps):
                    screen.desktop.press("minus")
                    time.sleep(0.2)
                wait_until_idle(process)
            bookmarks = Path(home.environment["HOME"]).glob(".local/state/fluidview/library-*")
            if any("zoom=whole" in each.read_text() for each in bookmarks) != (steps > 0):
                raise BenchError(f"{label} would not open at its level")
            return frames.play(motions.fling, plan, screen, home, tree, label)

    with touch_desktop() as screen:
        grid, wall = flings(screen, 0, "library-grid"), flings(screen, presses, "library-wall")
    on_wall, on_grid = (each.percentile("whole frame", 50) for each in (wall, grid))
    slow = wall.percentile("whole frame", 99)
    limit = frames.FRAME_LIMIT
    return [
        _against(f"Median frame with {LARGE:,} on screen, against the grid", on_wall, on_grid),
        ["Its 99th percentile", f"{figure(slow)} ms", f"under {limit} ms", verdict(slow < limit)],
    ]


def _changes(plan: Plan, count: int, limit: int) -> list[Row]:
    arrivals = plan.tree(count) / "arrivals"
    shutil.rmtree(arrivals, ignore_errors=True)
    tree, environment = indexed(plan, count)
    photo = plan.photos(SMALL) / corpus.name(0)

    def cost(run: Scripted, path: Path) -> float:
        """Milliseconds of CPU from copying a photo in until it is listed and all is at rest."""
        before, start = run.play().count, run.cpu_seconds
        path.parent.mkdir(exist_ok=True)
        # Its date is unset, so the name puts it years away from the cells that would decode it.
        path.write_bytes(corpus.undated(photo))
        run.rest()
        if run.play("wait 0").count != before + 1:
            raise BenchError(f"{path} was not noticed")
        run.rest()
        spent = run.cpu_seconds - start
        run.play("settle")
        run.rest()
        return spent * 1000

    arrivals.mkdir()
    try:
        with scripted(plan.program, tree, environment) as run:
            names = [
                f"IMG_20150601_1200{number % 60:02}_{number}.jpg" for number in range(plan.runs)
            ]
            costs = {
                "file": median(cost(run, arrivals / name) for name in names),
                "folder": median(cost(run, arrivals / name[:-4] / name) for name in names),
            }
    finally:
        shutil.rmtree(arrivals)
    return [
        [
            f"CPU for one new {kind} in a tree of {count:,}",
            f"{figure(spent)} ms",
            f"under {limit} ms",
            verdict(spent < limit),
        ]
        for kind, spent in costs.items()
    ]


def _memory(plan: Plan, count: int, limit: int, is_on_wall: bool) -> list[Row]:
    with scripted(plan.program, *indexed(plan, count)) as run:
        if is_on_wall:
            _zoom_out(run)
            run.rest()
        peak = run.peak_megabytes
    measure = f"Peak memory at {count:,}, {'on the wall' if is_on_wall else 'by date'}"
    return [[measure, f"{peak:.0f} MB", f"at most {limit} MB", verdict(peak <= limit)]]


def _indexing(plan: Plan) -> list[Row]:
    folder = plan.photos(INDEXED)

    def rate() -> float:
        with scratch_folder() as cache:
            start = time.perf_counter()
            _index(plan, folder, cache, INDEXED)
            return INDEXED / (time.perf_counter() - start)

    # The first run isn't counted: it fills the page cache.
    _, *rates = (rate() for _ in range(plan.runs + 1))
    cores = len(os.sched_getaffinity(0))
    measure = f"Indexing {INDEXED:,} 12 MP JPEGs with EXIF thumbnails, on {cores} cores"
    middle = median(rates)
    target = f"at least {LEAST_RATE:,}"
    return [[measure, f"{middle:,.0f} a second", target, verdict(middle >= LEAST_RATE)]]


def _search(plan: Plan) -> list[Row]:
    tree, cache = corpus.described(plan.work), plan.work / "cache-described"
    _index(plan, tree, cache, LARGE)
    with scripted(plan.program, tree, {"XDG_CACHE_HOME": str(cache)}, settles=False) as run:

        def milliseconds(command: str) -> float:
            start = time.perf_counter()
            run.play(command)
            return (time.perf_counter() - start) * 1000

        opening, keys = milliseconds("key /"), list[float]()
        run.rest()
        for text in SEARCHES * plan.runs:
            keys += [milliseconds(f"key {'Space' if key == ' ' else key}") for key in text]
            if run.play().count == 0:
                raise BenchError(f"'{text}' found nothing")
            keys += [milliseconds("key Backspace") for _ in text]
    figures = f"{figure(median(keys))} ms, at worst {figure(max(keys))} ms"
    measure = f"A key to its results and chips, among {LARGE:,} with captions"
    return [
        [measure, figures, f"at most {KEY_LIMIT} ms", verdict(max(keys) <= KEY_LIMIT)],
        [
            "Opening the search, until all their words are at hand",
            f"{figure(opening)} ms",
            "none",
            "",
        ],
    ]


ROWS: dict[str, Callable[[Plan], list[Row]]] = {
    "library": _launch,
    "wall": _wall,
    "change": partial(_changes, count=LARGE, limit=30),
    "change-huge": partial(_changes, count=HUGE, limit=60),
    "memory-wall": partial(_memory, count=LARGE, limit=150, is_on_wall=True),
    "memory-huge": partial(_memory, count=HUGE, limit=300, is_on_wall=False),
    "index": _indexing,
    "search": _search,
}
