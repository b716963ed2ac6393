"""Videos and raw files, against their peers."""

import contextlib
import os
import re
import resource
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np

from . import clips
from .contests import timed
from .desktop import scratch_folder
from .home import home_for
from .processes import BenchError, usage, wait_until_idle
from .races import Races
from .scripted import scripted
from .tables import Row, verdict
from .viewers import Viewer, fluidview

TITLE = "Videos and raw files"
# Both play into SDL's silent device. mpv has no GPU here, so it too draws through plain X11.
SILENT = {"SDL_AUDIODRIVER": "dummy"}
MPV = Viewer("mpv", ("mpv", "--no-config", "--vo=x11", "--ao=sdl"), environment=SILENT)
QUICK_MPV = Viewer("mpv", (*MPV.command, "--profile=sw-fast"), environment=SILENT)
THUMBNAILER = Viewer("ffmpegthumbnailer", ("ffmpegthumbnailer", "-s", "192", "-t", "0"))
POSTERS, OPENINGS = 40, 200
# Seconds of a clip that are left out at each end, since they hold the start and the stop.
MARGIN = 1.5
BYTES_A_SECOND, LOUD = 4 * 48_000, 4000


def _children_seconds(run: Callable[[], object]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _poster(races: Races) -> list[Row]:
    video = clips.video(races.plan.work)

    def ours() -> float:
        with scripted(races.plan.program, clips.copies(video, POSTERS), {}, options=[]) as run:
            return run.cpu_seconds / POSTERS

    def theirs() -> float:
        with scratch_folder() as folder:
            command = [*THUMBNAILER.command, "-i", str(video), "-o", str(folder / "poster.jpg")]
            return _children_seconds(lambda: subprocess.run(command, check=True))

    runs = [(ours(), theirs()) for _ in range(races.plan.runs)]
    own, other = (1000 * median(each) for each in zip(*runs, strict=True))
    measure = f"CPU for a poster of 1080p H.264, in a folder of {POSTERS}, with the launch"
    return [timed(measure, own, THUMBNAILER, other, 0.4)]


def _play_once(races: Races, viewer: Viewer) -> tuple[float, str]:
    """Milliseconds of CPU for each second of the clip, and what the player printed."""
    with home_for(viewer, races.stopwatch.desktop) as home:
        with home.showing(clips.video(races.plan.work)) as process:
            races.stopwatch.desktop.wait_for_window()
            time.sleep(MARGIN)
            before, seconds = usage(process).cpu_seconds, clips.SECONDS - 2 * MARGIN
            time.sleep(seconds)
            used = usage(process).cpu_seconds - before
        return 1000 * used / seconds, home.output


def _playing(races: Races) -> list[Row]:
    viewers = [fluidview(races.plan.program, "--stats", environment=SILENT), MPV, QUICK_MPV]
    runs = [[_play_once(races, viewer) for viewer in viewers] for _ in range(races.plan.runs)]
    own, usual, quick = (median(run[place][0] for run in runs) for place in range(len(viewers)))
    counts = re.findall(r"video: (\d+) frames shown, (\d+) dropped", "".join(r[0][1] for r in runs))
    shown, dropped = (sum(int(count[place]) for count in counts) for place in (0, 1))
    if shown < races.plan.runs * clips.RATE * MARGIN:
        raise BenchError(f"the video didn't play: {runs[0][0][1]}")
    return [
        timed("CPU for each second of 1080p30 H.264", own, MPV, usual, 1.0),
        timed("The same, against mpv's `sw-fast` profile", own, QUICK_MPV, quick, None),
        [
            f"Frames dropped, of {shown + dropped:,}",
            str(dropped),
            "",
            "",
            "0",
            verdict(not dropped),
        ],
    ]


def _listen(pipe: Path, beeps: list[float]) -> None:
    """Notes when each beep begins, if a device plays what it is given from that moment."""
    with pipe.open("rb", buffering=0) as device:
        while piece := device.read(1 << 16):
            now, loud = time.perf_counter(), np.abs(np.frombuffer(piece, np.int16)) > LOUD
            if loud.any() and (not beeps or now - beeps[-1] > 0.5):
                beeps.append(now + 2 * int(loud.argmax()) / BYTES_A_SECOND)


def _sync(races: Races) -> list[Row]:
    beeps: list[float] = []
    with scratch_folder() as folder, contextlib.ExitStack() as stack:
        os.mkfifo(pipe := folder / "sound")
        threading.Thread(target=_listen, args=(pipe, beeps), daemon=True).start()
        to_pipe = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(pipe)}
        viewer = fluidview(races.plan.program, environment=to_pipe)
        home = stack.enter_context(home_for(viewer, races.stopwatch.desktop))
        stack.enter_context(home.showing(clips.signals(races.plan.work)))
        flashes = races.stopwatch.flashes(clips.SECONDS + 1)
    if not len(flashes) == len(beeps) == clips.SECONDS - 1:
        raise BenchError(f"there were {len(flashes)} flashes and {len(beeps)} beeps")
    lags = [1000 * (flash - beep) for flash, beep in zip(flashes, beeps, strict=True)]
    figures, is_met = f"{min(lags):+.0f} to {max(lags):+.0f} ms", max(map(abs, lags)) <= 40
    return [["Picture after sound", figures, "", "", "within 40 ms", verdict(is_met)]]


def _raw(races: Races) -> list[Row]:
    first = min(clips.raws(races.plan.work).iterdir())
    rows: list[Row] = []
    for measure, burst in (
        ("Arrow key to the next sharp raw file", 1),
        ("The same for four keys at once, which outrun the fetching ahead", 4),
    ):
        raw, jpeg = (races.page_turn(races.ours, each, burst) for each in (first, None))
        rows.append(timed(measure, raw, Viewer("JPEG", ()), jpeg, 1.2))
    return rows


def _memory(races: Races) -> list[Row]:
    desktop, megabytes = races.stopwatch.desktop, list[float]()
    folder = clips.copies(clips.video(races.plan.work), OPENINGS)
    viewer = fluidview(races.plan.program, environment=SILENT)
    with home_for(viewer, desktop) as home, home.showing(folder) as process:
        desktop.wait_for_window()
        wait_until_idle(process)
        for _ in range(OPENINGS):
            for key, seconds in (("Return", 0.5), ("Escape", 0.3), ("Right", 0)):
                desktop.press(key)
                time.sleep(seconds)
            megabytes.append(usage(process).megabytes)
    early, late = median(megabytes[15:20]), median(megabytes[-5:])
    cells = [f"Memory after {OPENINGS} videos opened and closed", f"{late:.0f} MB"]
    cells += [f"after 20: {early:.0f} MB", f"{late / early:.2f}x"]
    return [[*cells, "at most 1.1x", verdict(late <= 1.1 * early)]]


ROWS: dict[str, Callable[[Races], list[Row]]] = {
    "poster": _poster,
    "play": _playing,
    "sync": _sync,
    "raw": _raw,
    "videos": _memory,
}
