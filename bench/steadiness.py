"""What should stay at zero or stay flat: work at rest, blank cells, and memory while paging."""

import time
from collections.abc import Callable
from statistics import median

from . import corpus, frames, motions
from .home import home_for
from .plan import Plan
from .processes import usage, wait_until_idle
from .tables import Row, verdict
from .touchscreen import Touchscreen
from .viewers import fluidview

REST_SECONDS = 5
# Presses of Page Down that pass through the small folder.
SCREENS = 7
TURNS, TURNS_IN_A_BURST = 5000, 25
FLAT = 1.1


def _rest(plan: Plan, screen: Touchscreen) -> list[Row]:
    photos = plan.photos(corpus.SMALL)
    with home_for(fluidview(plan.program), screen.desktop) as home, home.showing(photos) as process:
        screen.desktop.wait_for_window()
        wait_until_idle(process, still=1)
        before = usage(process).cpu_seconds
        drawn = screen.desktop.count_drawing(REST_SECONDS)
        share = (usage(process).cpu_seconds - before) / REST_SECONDS
    return [
        [f"CPU in {REST_SECONDS} s of rest on X11", f"{share:.1%}", "0%", verdict(share == 0)],
        ["Frames drawn in that time", str(drawn), "0", verdict(drawn == 0)],
    ]


def _blank_cells(plan: Plan, screen: Touchscreen) -> list[Row]:
    photos = plan.photos(corpus.SMALL)
    with home_for(fluidview(plan.program, "--stats"), screen.desktop) as home:
        with home.showing(photos) as process:
            screen.desktop.wait_for_window()
            for _ in range(SCREENS):
                wait_until_idle(process)
                screen.desktop.press("Next")
        statistics = frames.play(motions.fling, plan, screen, home, photos, "warm-fling")
    blank = statistics.count("blank cells drawn")
    measure = f"Blank cells in {statistics.count('frames')} frames of flings through a warm cache"
    return [[measure, str(blank), "0", verdict(blank == 0)]]


def _page_turns(plan: Plan, screen: Touchscreen) -> list[Row]:
    first = plan.photos(corpus.LARGE) / corpus.name(0)
    megabytes: list[float] = []
    with home_for(fluidview(plan.program), screen.desktop) as home, home.showing(first) as process:
        screen.desktop.wait_for_window()
        wait_until_idle(process)
        for _ in range(TURNS // TURNS_IN_A_BURST):
            for _ in range(TURNS_IN_A_BURST):
                screen.desktop.press("Right")
                time.sleep(0.01)
            # Long enough for this photo to be decoded in full.
            time.sleep(0.15)
            megabytes.append(usage(process).megabytes)
        # The info panel names the photo that it came to.
        screen.desktop.press("i")
        time.sleep(1)
        screen.desktop.save_screenshot(plan.screenshot("page-turns"))
    # In the first fifth the caches are still filling.
    fifth = len(megabytes) // 5
    early, late = median(megabytes[fifth : 2 * fifth]), median(megabytes[-fifth:])
    measure = f"Memory over {TURNS:,} page turns: the second thousand, then the fifth"
    figures = f"{early:.0f} MB, {late:.0f} MB"
    return [[measure, figures, f"at most {FLAT}x", verdict(late <= early * FLAT)]]


CHECKS: dict[str, Callable[[Plan, Touchscreen], list[Row]]] = {
    "rest": _rest,
    "blank": _blank_cells,
    "turns": _page_turns,
}
