"""Prints Fluidview's speed against its targets, as Markdown. Progress goes to standard error."""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from . import contests, frames, gpu, library, machine, photo_frame, roll, steadiness
from .motions import MOTIONS
from .plan import Plan
from .processes import BenchError
from .races import Races
from .stopwatch import watched_screen
from .tables import TARGET_HEADINGS, Row, table
from .touchscreen import touch_desktop

BUILD = Path(__file__).resolve().parent.parent / ".build"
NAMES = [*contests.CONTESTS, *roll.ROWS, *MOTIONS, *steadiness.CHECKS, *library.ROWS]
NAMES += [*frames.LARGE_MOTIONS, *gpu.ROWS, *photo_frame.ROWS]


def _read_arguments() -> tuple[Plan, list[str]]:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    add = parser.add_argument
    add("--only", metavar="NAME,...", default=",".join(NAMES), help="of " + ", ".join(NAMES))
    add("--runs", metavar="N", type=int, default=3, help="timed launches in a race (default 3)")
    add("--seconds", metavar="S", type=float, default=10, help="of each motion (default 10)")
    add("--program", metavar="PATH", type=Path, default=BUILD / "release" / "fluidview")
    add("--heic", metavar="FILE", type=Path, help="race copies of this, not HEICs made here")
    arguments = parser.parse_args()
    names: list[str] = arguments.only.split(",")
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"no row is named '{unknown[0]}': choose from {', '.join(NAMES)}")
    if arguments.runs < 1 or arguments.seconds <= 0:
        parser.error("--runs and --seconds must be above zero")
    if not arguments.program.is_file():
        parser.error(f"there is no program at {arguments.program}")
    if arguments.heic and not arguments.heic.is_file():
        parser.error(f"there is no file at {arguments.heic}")
    program = arguments.program.resolve()
    return Plan(program, BUILD / "bench", arguments.runs, arguments.seconds, arguments.heic), names


def main() -> int:
    plan, chosen = _read_arguments()
    failed: list[str] = []

    def section(
        title: str, headings: Row, names: Iterable[str], measure: Callable[[str], list[Row]]
    ) -> str:
        rows: list[Row] = []
        for name in (name for name in names if name in chosen):
            print(f"Measuring {name}", file=sys.stderr)
            try:
                rows += measure(name)
            except BenchError as error:
                print(f"{name} failed: {error}", file=sys.stderr)
                failed.append(name)
        return table(title, headings, rows)

    report = machine.describe() + "\n\n"
    with watched_screen() as stopwatch:
        races = Races(plan, stopwatch)
        report += section(
            f"Against other viewers at 1280x800, as medians of {plan.runs}",
            contests.HEADINGS,
            contests.CONTESTS,
            lambda name: contests.CONTESTS[name](races),
        )
        report += section(
            roll.TITLE, contests.HEADINGS, roll.ROWS, lambda name: roll.ROWS[name](races)
        )
    with touch_desktop() as screen:
        report += section(
            frames.TITLE, frames.HEADINGS, MOTIONS, lambda name: frames.measure(name, plan, screen)
        )
        report += section(
            "Steadiness",
            TARGET_HEADINGS,
            steadiness.CHECKS,
            lambda name: steadiness.CHECKS[name](plan, screen),
        )
    with touch_desktop(frames.LARGE_SIZE) as screen:
        report += section(
            frames.LARGE_TITLE,
            frames.LARGE_HEADINGS,
            frames.LARGE_MOTIONS,
            lambda name: frames.measure_large(name, plan, screen),
        )
    report += section(gpu.TITLE, gpu.HEADINGS, gpu.ROWS, lambda name: gpu.ROWS[name](plan))
    report += section(
        library.TITLE, TARGET_HEADINGS, library.ROWS, lambda name: library.ROWS[name](plan)
    )
    report += section(
        photo_frame.TITLE,
        TARGET_HEADINGS,
        photo_frame.ROWS,
        lambda name: photo_frame.ROWS[name](plan),
    )
    print(report, end="")
    if failed:
        print(f"These failed, and have no row: {', '.join(failed)}.")
    print(f"Each run's last screen is in {plan.work / 'screenshots'}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BenchError as failure:
        sys.exit(f"bench: {failure}")
