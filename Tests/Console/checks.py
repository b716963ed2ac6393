"""Each check starts the kiosk and stops it. The guest has the pictures in /opt/pictures."""

from collections.abc import Callable

from kiosk import UNIT, Kiosk, wait_for
from machine import CheckError
from pictures import FIRST, SECOND

Check = Callable[[Kiosk], None]


def touch(kiosk: Kiosk) -> None:
    """A tap, a key and SIGTERM each wake it."""
    kiosk.plug_touch_screen()
    kiosk.start("/opt/pictures")
    kiosk.find("the grid", SECOND[0])
    kiosk.rest()
    kiosk.tap(kiosk.find("the second cell", SECOND[0]))
    kiosk.expect("the tapped picture", SECOND)
    kiosk.rest()
    kiosk.machine.press("left")
    kiosk.expect("the picture before, for a key", FIRST)
    kiosk.rest()
    kiosk.stop()
    kiosk.unplug_touch_screen()


def hotplug(kiosk: Kiosk) -> None:
    """A touch screen comes and goes while it sleeps, and the console is switched."""
    kiosk.start("/opt/pictures")
    kiosk.find("the grid", FIRST[0])
    kiosk.rest()
    kiosk.plug_touch_screen()
    kiosk.rest()
    kiosk.tap(kiosk.find("the first cell", FIRST[0]))
    kiosk.expect("the tapped picture", FIRST)
    # With udev held up, SDL keeps the dead device open.
    kiosk.machine.shell("udevadm control --stop-exec-queue")
    kiosk.unplug_touch_screen()
    kiosk.rest()
    kiosk.machine.shell("udevadm control --start-exec-queue; busybox chvt 2; busybox chvt 1")
    kiosk.machine.press("right")
    kiosk.expect("the next picture, back on its console", SECOND)
    kiosk.stop()


def recovery(kiosk: Kiosk) -> None:
    """The folder is mounted late, and the program is killed."""
    folder = "'/srv/My photos'"
    kiosk.start(f"--recursive {folder}")
    kiosk.rest()
    kiosk.machine.shell(f"mkdir -p {folder}; mount --bind /opt/pictures {folder}")
    kiosk.find("the mounted pictures", FIRST[0])
    if kiosk.status("NRestarts"):
        raise CheckError("it didn't wait for the folder")
    kiosk.machine.shell(f"systemctl kill --signal KILL {UNIT}")
    wait_for("the console, for SIGKILL", kiosk.shows_console)
    kiosk.find("the pictures again", FIRST[0])
    kiosk.stop()


def slideshow(kiosk: Kiosk) -> None:
    """It goes on by itself."""
    kiosk.start("-S 5 /opt/pictures")
    kiosk.expect("the first slide", FIRST)
    kiosk.expect("the second slide", SECOND)
    kiosk.stop()


def rotation(kiosk: Kiosk) -> None:
    """The screen and the touches are turned together."""
    kiosk.plug_touch_screen()
    kiosk.start("--rotate 90 /opt/pictures")
    kiosk.find("the grid", SECOND[0])
    kiosk.rest()
    kiosk.tap(kiosk.find("the second cell", SECOND[0]))
    kiosk.expect("the tapped picture, turned", SECOND[-1:] + SECOND[:-1])
    kiosk.stop()
    kiosk.unplug_touch_screen()


def night(kiosk: Kiosk) -> None:
    """The panel is off at night, on for a touch, and on again when the clock is set to the day."""
    kiosk.plug_touch_screen()
    kiosk.machine.shell("date --set 02:00")
    kiosk.start("--sleep 23:00-07:00 -S 3600 /opt/pictures")
    kiosk.expect_panel("Off")
    kiosk.rest()
    kiosk.tap((0.5, 0.5))
    kiosk.expect_panel("On")
    kiosk.expect("the slide, for a touch", FIRST)
    kiosk.expect_panel("Off")
    kiosk.machine.shell("date --set 12:00")
    kiosk.expect_panel("On")
    kiosk.expect("the slide, by day", FIRST)
    kiosk.machine.shell("date --set 23:30")
    kiosk.expect_panel("Off")
    kiosk.stop()
    kiosk.unplug_touch_screen()


ALL: list[Check] = [touch, hotplug, recovery, slideshow, rotation, night]
