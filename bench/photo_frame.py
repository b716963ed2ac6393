"""A photo frame with no display: the cost of its slides, and a week on a WebDAV server."""

import contextlib
import os
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from . import clips, corpus
from .desktop import scratch_folder
from .frames import FRAME_LIMIT, Statistics
from .plan import Plan
from .processes import BenchError, running
from .scripted import Scripted, scripted
from .steadiness import FLAT
from .tables import Row, figure, verdict

TITLE = "The photo frame"
TEXTS = ["--caption", "date,name", "--clock"]
LOOKS = ["--fit contain", "--fit blur", "--fit cover", "--fit pair", "--fit blur --rotate 90"]
PHOTOS, VIDEOS, SLIDE_SECONDS, DOWN_DAY = 40, 4, 180, 4


def _slides(plan: Plan) -> list[Row]:
    rows: list[Row] = []
    for look in LOOKS:
        options = [*look.split(), *TEXTS, "-p", "-S", "5", "--size", "1920x1080", "--stats"]
        result = subprocess.run(
            [plan.program, *options, "--script", "-", plan.photos(corpus.SMALL)],
            env={"SDL_VIDEODRIVER": "dummy"},
            input="settle\nwait 40\n",
            capture_output=True,
            text=True,
        )
        usual, worst = (Statistics(result.stderr).percentile("whole frame", n) for n in (50, 99))
        times, target = f"{figure(usual)} / {figure(worst)} ms", f"under {FRAME_LIMIT} ms"
        rows.append([f"A frame with `{look}`", times, target, verdict(worst < FRAME_LIMIT)])
    return rows


@contextlib.contextmanager
def _serving(folder: Path, port: int) -> Iterator[None]:
    command = ["rclone", "serve", "webdav", str(folder), "--addr", f"127.0.0.1:{port}"]
    with running(command, {"PATH": os.environ["PATH"]}) as server:
        while server.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        else:
            raise BenchError("rclone did not start")
        yield


def _day(run: Scripted, cache: Path) -> list[float]:
    """Each figure is the median of the hours, since it depends on the slide."""
    hours: list[tuple[float, ...]] = []
    for _ in range(24):
        if run.play("wait 3600", "settle").count != PHOTOS + VIDEOS:
            raise BenchError("the frame lost its pictures")
        size = sum(path.stat().st_size for path in cache.rglob("*") if path.is_file())
        hours.append((run.megabytes, run.descriptors, size / 2**20))
    return [median(figures) for figures in zip(*hours, strict=True)]


def _week(plan: Plan) -> list[Row]:
    options = [*TEXTS, "--kiosk", "-S", str(SLIDE_SECONDS), "--sort", "random"]
    options += ["--fit", "pair", "--sleep", "23:00-07:00"]
    with (
        scratch_folder() as folder,
        scratch_folder() as cache,
        socket.socket() as placeholder,
        contextlib.ExitStack() as server,
    ):
        for name in map(corpus.name, range(PHOTOS)):
            (folder / name).write_bytes((plan.photos(corpus.SMALL) / name).read_bytes())
        for number in range(VIDEOS):
            (folder / f"{number}.mp4").write_bytes(clips.video(plan.work).read_bytes())
        placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        placeholder.bind(("127.0.0.1", 0))
        port = placeholder.getsockname()[1]
        server.enter_context(_serving(folder, port))
        address = f"dav://127.0.0.1:{port}/"
        with scripted(plan.program, address, {"XDG_CACHE_HOME": str(cache)}, options) as run:
            run.play("clock 2026-03-01T12:00")
            days: list[list[float]] = []
            for day in range(1, 8):
                if day == DOWN_DAY:
                    server.close()
                days.append(_day(run, cache))
                if day == DOWN_DAY:
                    server.enter_context(_serving(folder, port))
    names = ["Memory in MB", "Open descriptors", "Cache in MB"]
    # The first day fills the caches.
    return [
        [
            f"{name}, day by day",
            ", ".join(f"{value:.0f}" for value in values),
            f"at most {FLAT}x the second day",
            verdict(max(values[1:]) <= values[1] * FLAT),
        ]
        for name, values in zip(names, zip(*days, strict=True), strict=True)
    ]


ROWS: dict[str, Callable[[Plan], list[Row]]] = {"slides": _slides, "week": _week}
