"""Runs in the guest: answers the host's requests, a line of JSON each, on a serial port."""

import fcntl
import json
import os
import struct
import subprocess
import tty

# From linux/input-event-codes.h and linux/uinput.h.
EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
ABS_X, ABS_Y = 0, 1
ABS_MT_SLOT, ABS_MT_POSITION_X, ABS_MT_POSITION_Y, ABS_MT_TRACKING_ID = 0x2F, 0x35, 0x36, 0x39
BTN_TOUCH = 0x14A
INPUT_PROP_DIRECT = 1
BUS_VIRTUAL = 6
UI_DEV_CREATE, UI_DEV_SETUP, UI_ABS_SETUP = 0x5501, 0x405C5503, 0x401C5504
UI_SET_EVBIT, UI_SET_KEYBIT, UI_SET_PROPBIT = 0x40045564, 0x40045565, 0x4004556E

# The largest value on either axis.
REACH = 4095


class TouchScreen:
    """A multi-touch panel, which the kernel and udev take for a real one."""

    def __init__(self) -> None:
        self.device = os.open("/dev/uinput", os.O_WRONLY)
        fcntl.ioctl(self.device, UI_SET_EVBIT, EV_KEY)
        fcntl.ioctl(self.device, UI_SET_EVBIT, EV_ABS)
        fcntl.ioctl(self.device, UI_SET_KEYBIT, BTN_TOUCH)
        fcntl.ioctl(self.device, UI_SET_PROPBIT, INPUT_PROP_DIRECT)
        axes = dict.fromkeys([ABS_X, ABS_Y, ABS_MT_POSITION_X, ABS_MT_POSITION_Y], REACH)
        for axis, most in (axes | {ABS_MT_SLOT: 9, ABS_MT_TRACKING_ID: 65535}).items():
            fcntl.ioctl(self.device, UI_ABS_SETUP, struct.pack("H6i", axis, 0, 0, most, 0, 0, 0))
        identity = struct.pack("4H80sI", BUS_VIRTUAL, 1, 1, 1, b"Touch screen", 0)
        fcntl.ioctl(self.device, UI_DEV_SETUP, identity)
        fcntl.ioctl(self.device, UI_DEV_CREATE)

    def tap(self, x: float, y: float) -> None:
        """At fractions of the panel. One write, so that no stall can make it a long press."""
        events = [
            (EV_ABS, ABS_MT_TRACKING_ID, 1),
            (EV_ABS, ABS_MT_POSITION_X, round(x * REACH)),
            (EV_ABS, ABS_MT_POSITION_Y, round(y * REACH)),
            (EV_KEY, BTN_TOUCH, 1),
            (EV_SYN, 0, 0),
            (EV_ABS, ABS_MT_TRACKING_ID, -1),
            (EV_KEY, BTN_TOUCH, 0),
            (EV_SYN, 0, 0),
        ]
        os.write(self.device, b"".join(struct.pack("2lHHi", 0, 0, *event) for event in events))

    def unplug(self) -> None:
        os.close(self.device)


def serve() -> None:
    port = os.open("/dev/ttyS1", os.O_RDWR | os.O_NOCTTY)
    tty.setraw(port)
    panels: list[TouchScreen] = []
    with os.fdopen(port) as requests, os.fdopen(os.dup(port), "w") as answers:
        print(json.dumps([0, "ready"]), file=answers, flush=True)
        for line in requests:
            status, output = 0, ""
            match json.loads(line):
                case ["shell", script]:
                    run = subprocess.run(
                        ["sh", "-ec", f"exec 2>&1; {script}"], stdout=subprocess.PIPE, text=True
                    )
                    status, output = run.returncode, run.stdout
                case ["plug"]:
                    panels.append(TouchScreen())
                case ["unplug"]:
                    panels.pop().unplug()
                case ["tap", x, y]:
                    panels[-1].tap(x, y)
                case _:
                    status, output = 1, "no such request"
            print(json.dumps([status, output]), file=answers, flush=True)


if __name__ == "__main__":
    serve()
