"""The kiosk's unit in the guest, as its owner and a passer-by deal with it."""

import shlex
import time
from collections.abc import Callable
from typing import TypeVar

from machine import CheckError, Machine
from screen import Colour

Value = TypeVar("Value")

UNIT = "fluidview-kiosk@frame"
# For anything to happen. Only a failure takes this long.
WAIT_SECONDS = 120
# Over which wake-ups are counted.
REST_SECONDS = 10
# A second, in all threads. SDL's own wait makes hundreds.
MOST_WAKE_UPS = 1
CONSOLE_BLUE: Colour = (0, 0, 170)


def wait_for(what: str, attempt: Callable[[], Value | None]) -> Value:
    deadline = time.monotonic() + WAIT_SECONDS
    while not (value := attempt()):
        if time.monotonic() > deadline:
            raise CheckError(f"waited in vain for {what}")
        time.sleep(0.5)
    print(f"  saw {what}")
    return value


class Kiosk:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine

    def start(self, arguments: str) -> None:
        setting = shlex.quote(f"ARGUMENTS={arguments}")
        self.machine.shell(
            f"mkdir -p /etc/default; echo {setting} >/etc/default/fluidview-kiosk;"
            f"systemctl start {UNIT}"
        )

    def stop(self) -> None:
        """It must take SIGTERM, end with status 0, and give the screen back."""
        self.machine.shell(f"systemctl stop {UNIT}")
        # systemd also counts a death by SIGTERM as a success, but the unit's last step tells.
        ending = self.machine.shell("cat /home/frame/ending; rm /home/frame/ending")
        if ending != "exited 0":
            raise CheckError(f"its end was: {ending}")
        self.machine.shell(r"printf '\033[44m\033[2J' >/dev/tty1")
        self.expect("a clean exit, and what is written to the console", [CONSOLE_BLUE] * 4)
        self.machine.shell(r"printf '\033[0m\033[2J' >/dev/tty1")
        wait_for("the console cleared", self.shows_console)

    def shows_console(self) -> bool:
        """The gallery's ground is only nearly black."""
        screen = self.machine.screen()
        return screen.at(screen.width // 4, screen.height * 3 // 4) == (0, 0, 0)

    def status(self, name: str) -> int:
        return int(self.machine.shell(f"systemctl show --value --property {name} {UNIT}"))

    def expect(self, what: str, quarters: list[Colour]) -> None:
        wait_for(what, lambda: self.machine.screen().shows(quarters))

    def expect_panel(self, power: str) -> None:
        state = "cat /sys/class/drm/card0-Virtual-1/dpms"
        wait_for(f"the panel {power.lower()}", lambda: self.machine.shell(state) == power)

    def find(self, what: str, colour: Colour) -> tuple[float, float]:
        return wait_for(what, lambda: self.machine.screen().find(colour))

    def tap(self, place: tuple[float, float]) -> None:
        self.machine.ask("tap", *place)

    def plug_touch_screen(self) -> None:
        self.machine.ask("plug")
        self.machine.shell("udevadm settle")

    def unplug_touch_screen(self) -> None:
        self.machine.ask("unplug")

    def rest(self) -> None:
        """Waits until it sleeps, so that what comes next has to wake it."""
        process = self.status("MainPID")
        deadline = time.monotonic() + WAIT_SECONDS / 2
        while True:
            switches, ticks = self.activity(process)
            start = time.monotonic()
            time.sleep(REST_SECONDS)
            later = self.activity(process)
            seconds = time.monotonic() - start
            rate, load = (later[0] - switches) / seconds, (later[1] - ticks) / seconds
            figures = f"{rate:.1f} wake-ups a second, and {load:.1f}% of a core"
            # A thread that ends takes its count with it.
            if 0 <= rate <= MOST_WAKE_UPS and load <= 1:
                print(f"  at rest: {figures}")
                return
            if time.monotonic() > deadline:
                raise CheckError(f"it never rests: {figures}")

    def activity(self, process: int) -> tuple[int, int]:
        """Its threads' context switches, and its processor time in hundredths of a second."""
        stat, *counts = self.machine.shell(
            f"cd /proc/{process}; cat stat; grep -hs ctxt_switches task/*/status || true"
        ).splitlines()
        user, system = stat.split()[13:15]
        return sum(int(line.split()[1]) for line in counts), int(user) + int(system)
