"""Boots one guest and runs the checks in it. scripts/check-console starts this."""

import argparse
import sys
from pathlib import Path

import checks
import pictures
import ramdisk
from kiosk import UNIT, Kiosk
from machine import CheckError, Machine


def main() -> None:
    known = {check.__name__: check for check in checks.ALL}
    parser = argparse.ArgumentParser(prog="check-console")
    parser.add_argument("--work", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--programs", type=Path, default=".build/release", metavar="FOLDER")
    parser.add_argument("names", nargs="*", metavar="CHECK", help=f"of {', '.join(known)}")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"no such check: {', '.join(sorted(unknown))}")
    if not (options.programs / "fluidview").exists():
        parser.error(f"there is no fluidview in {options.programs}")

    work: Path = options.work
    pictures.draw(work / "pictures")
    ramdisk.pack(work / "ramdisk", work / "kernel", options.programs, work / "pictures")
    machine = Machine(work / "kernel", work / "ramdisk", work)
    try:
        machine.wait_for_boot()
        for name in options.names or known:
            run(name, known[name], machine)
    except (CheckError, OSError) as error:
        sys.exit(f"Failed: {error}. See screen.ppm and boot.log in {work}.")
    finally:
        machine.switch_off()
    print("All checks passed.")


def run(name: str, check: checks.Check, machine: Machine) -> None:
    print(f"== {name}: {check.__doc__}", flush=True)
    try:
        check(Kiosk(machine))
    except CheckError:
        print(machine.shell(f"journalctl --lines 30 --unit {UNIT}"))
        raise


if __name__ == "__main__":
    main()
