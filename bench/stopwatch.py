"""Times any program from the outside, by watching the pixels of an Xvfb screen."""

import contextlib
import struct
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .desktop import HEIGHT, WIDTH, Desktop, managed, scratch_folder, x_server
from .processes import BenchError

Sample = NDArray[np.uint32]

POLL_SECONDS = 0.004
PATIENCE_SECONDS = 90
# Every 8th pixel is looked at, and 4x4 of those make a block.
STRIDE, BLOCK = 8, 4
# Colour levels.
NEAR = 16
# Shares of the screen. The first passes over carets and counters.
NOTICEABLE, NOT_YET_SHARP, NOT_YET_ROUGH = 0.0025, 0.01, 0.05


@dataclass(frozen=True)
class Timing:
    """Milliseconds until the pictures could be recognised, and until they were final."""

    rough: float
    sharp: float


class Stopwatch:
    def __init__(self, desktop: Desktop, framebuffer: Path) -> None:
        self.desktop = desktop
        header = struct.unpack_from(">25I", framebuffer.read_bytes())
        # In an XWD file the pixels follow the header and a colour map of 12 bytes an entry.
        self._pixels: Sample = np.memmap(
            framebuffer, np.uint32, "r", header[0] + 12 * header[19], (HEIGHT, WIDTH)
        )

    def time(self, action: Callable[[], object], still: float) -> Timing:
        """Does the action. The screen is final once it hasn't changed for `still` seconds."""
        final = self.sample()
        changes: list[tuple[float, Sample]] = []
        start = time.perf_counter()
        action()
        while not changes or time.perf_counter() - start - changes[-1][0] < still:
            if time.perf_counter() - start > PATIENCE_SECONDS:
                raise BenchError("the screen never " + ("came to rest" if changes else "changed"))
            sample = self.sample()
            if np.mean(sample != final) > NOTICEABLE:
                changes.append((time.perf_counter() - start, sample))
                final = sample
            time.sleep(POLL_SECONDS)
        rough = next(when for when, sample in changes if _resembles(sample, final))
        sharp = next(when for when, sample in changes if is_sharp(sample, final))
        return Timing(rough * 1000, sharp * 1000)

    def flashes(self, seconds: float) -> list[float]:
        """The times at which the middle of the screen turns white, on `time.perf_counter`."""
        times: list[float] = []
        end, was_white = time.perf_counter() + seconds, False
        while (now := time.perf_counter()) < end:
            is_white = bool(self._pixels[HEIGHT // 2, WIDTH // 3] & 0xFF > 0xE0)
            if is_white and not was_white:
                times.append(now)
            was_white = is_white
            time.sleep(POLL_SECONDS / 4)
        return times

    def sample(self) -> Sample:
        return np.asarray(self._pixels[::STRIDE, ::STRIDE] & 0xFFFFFF, np.uint32)


def is_sharp(sample: Sample, final: Sample) -> bool:
    return bool(np.mean(sample != final) <= NOT_YET_SHARP)


def _resembles(sample: Sample, final: Sample) -> bool:
    def block_colours(pixels: Sample) -> NDArray[np.float64]:
        rows, columns = (side // BLOCK for side in pixels.shape)
        blocks = pixels.view(np.uint8).reshape(rows, BLOCK, columns, BLOCK, 4)
        return np.asarray(blocks.mean(axis=(1, 3)))

    distance = np.abs(block_colours(sample) - block_colours(final)).max(axis=2)
    return bool(np.mean(distance > NEAR) <= NOT_YET_ROUGH)


@contextlib.contextmanager
def watched_screen() -> Iterator[Stopwatch]:
    with (
        scratch_folder() as folder,
        x_server(["Xvfb", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", str(folder)]) as server,
        managed(server, folder) as desktop,
    ):
        yield Stopwatch(desktop, folder / "Xvfb_screen0")
