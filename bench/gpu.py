"""The GPU painter at 3840x2160, under a script. Times count only where there is a real GPU."""

import json
import os
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from . import clips, library, machine
from .corpus import LARGE, SMALL
from .desktop import scratch_folder
from .frames import Statistics
from .plan import Plan
from .processes import BenchError
from .tables import Row, figure, verdict

FRAME_LIMIT = 2
TITLE = "The GPU painter at 3840x2160 and scale 2"
HEADINGS = ["Motion", "Frames", "Draw calls: median / most"]
HEADINGS += ["Uploaded, kB: median / 90th percentile / most"]
HEADINGS += [f"Frame, ms: median / 99th percentile (under {FRAME_LIMIT})"]
# Pictures are taken in at each `wait`, so every frame has its own.
FRAME = "wait 0.0167"
CENTRE = 960 + 540j


def _stroke(frames: int, *paths: tuple[complex, complex]) -> Iterator[str]:
    """A finger on each path, and then half a second for what follows."""
    for frame in range(frames + 1):
        for finger, (start, end) in enumerate(paths, 1):
            place = start + (end - start) * frame / frames
            yield f"{'move' if frame else 'down'} {finger} {place.real:.1f} {place.imag:.1f}"
        yield FRAME
    yield from (f"up {finger + 1}" for finger in range(len(paths)))
    yield from [FRAME] * 30


def _pinch(start: complex, end: complex) -> list[str]:
    return list(_stroke(30, (CENTRE - start, CENTRE - end), (CENTRE + start, CENTRE + end)))


FLING = list(_stroke(8, (CENTRE + 250j, CENTRE - 250j)))
OPEN = ["tap 400 300", *[FRAME] * 30]
SCRIPTS = {
    "fling": FLING * 2,
    "morph": [*OPEN, *_stroke(15, (CENTRE, CENTRE + 60 + 300j))],
    "paging": [*OPEN, *_stroke(10, (CENTRE + 400, CENTRE - 400))],
    "zoom": [*OPEN, *_pinch(100, 350 + 190j)],
    "reflow": _pinch(300, 150),
}


def _play(
    plan: Plan, name: str, arguments: list[str | Path], script: list[str], cache: dict[str, str]
) -> list[Row]:
    options = ["--renderer", "gpu", "--size", "1920x1080", "--scale", "2", "--stats", "--mute"]
    # The GPU's driver may need the user's variables, but their caches and marks must stay out.
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("XDG_")}
    with scratch_folder() as home:
        result = subprocess.run(
            [plan.program, *options, "--script", "-", *arguments],
            env={**inherited, "HOME": str(home), "SDL_VIDEODRIVER": "offscreen", **cache},
            input="\n".join(["settle", *script, "state\n"]),
            capture_output=True,
            text=True,
        )
    if result.returncode:
        raise BenchError(result.stderr)
    state = json.loads(result.stdout)
    if name == "wall" and state["visible"] != [0, LARGE - 1]:
        raise BenchError("zooming out never showed the whole library")
    statistics = Statistics(result.stderr)

    def spread(label: str, *ranks: str) -> str:
        return " / ".join(f"{statistics.rank(label, each):,.0f}" for each in ranks)

    usual, slow = (statistics.percentile("whole frame", each) for each in (50, 99))
    times = f"{figure(usual)} / {figure(slow)} {verdict(slow < FRAME_LIMIT)}"
    cells = [name.capitalize(), str(statistics.count("frames"))]
    cells += [spread("draw calls", "p50", "max"), spread("uploaded, kB", "p50", "p90", "max")]
    return [[*cells, times if machine.has_gpu() else "not measured"]]


def _motion(name: str, plan: Plan) -> list[Row]:
    return _play(plan, name, [plan.photos(SMALL)], SCRIPTS[name], {})


def _wall(plan: Plan) -> list[Row]:
    tree, cache = library.indexed(plan, LARGE)
    script = [*["key -"] * library.STEPS_OUT, *[FRAME] * 40, *FLING, "settle"]
    return _play(plan, "wall", ["--library", tree], script, cache)


def _video(plan: Plan) -> list[Row]:
    return _play(plan, "video", [clips.video(plan.work)], [FRAME] * 120, {})


ROWS: dict[str, Callable[[Plan], list[Row]]] = {
    **{f"gpu-{name}": partial(_motion, name) for name in SCRIPTS},
    "gpu-wall": _wall,
    "gpu-video": _video,
}
