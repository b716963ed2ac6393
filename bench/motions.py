"""What the fingers do while frames are timed. Each motion plays its numbered round."""

import time
from collections.abc import Callable

from .touchscreen import Touchscreen

Motion = Callable[[Touchscreen, int], None]

CENTRE = 640 + 400j


def fling(screen: Touchscreen, number: int) -> None:
    """4,000 pixels a second: four times down the grid, and three times back."""
    reach = 240j if number % 7 < 4 else -240j
    screen.drag(CENTRE + reach, CENTRE - reach, 0.12)
    time.sleep(0.5)


def morph(screen: Touchscreen, number: int) -> None:
    """Opens another photo each time, and throws it back."""
    screen.tap(complex(80 + 160 * (number % 7), 135 + 160 * (number % 4)))
    time.sleep(0.5)
    screen.drag(CENTRE - 100j, CENTRE + 60 + 200j, 0.25)
    time.sleep(0.6)


def paging(screen: Touchscreen, number: int) -> None:
    if number == 0:
        _open_photo(screen)
    screen.drag(CENTRE + 250, CENTRE - 250, 0.15)
    time.sleep(0.25)


def zoom(screen: Touchscreen, number: int) -> None:
    """Pinches a photo open with a twist, pans it, fits it again and goes on to the next."""
    if number == 0:
        _open_photo(screen)
    screen.pinch(CENTRE, (160, 560), 0.6, twist=0.5)
    time.sleep(0.3)
    screen.drag(CENTRE + 200 + 100j, CENTRE - 200 - 100j, 0.3)
    time.sleep(0.3)
    screen.desktop.press("0")
    time.sleep(0.4)
    screen.desktop.press("Right")
    time.sleep(0.1)


def reflow(screen: Touchscreen, number: int) -> None:
    """Pinches the grid to half as many columns and back, then to half as many again and back."""
    screen.pinch(CENTRE, [(200, 400), (400, 200), (450, 300), (300, 450)][number % 4], 0.6)
    time.sleep(0.4)


def _open_photo(screen: Touchscreen) -> None:
    screen.tap(80 + 135j)
    time.sleep(0.6)


MOTIONS: dict[str, Motion] = {
    motion.__name__: motion for motion in (fling, morph, paging, zoom, reflow)
}
