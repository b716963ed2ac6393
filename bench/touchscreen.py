"""Real XInput2 touches, through Xorg's inputtest driver.

A point is x + y * 1j, in the pixels of a 1280x800 screen. On another, it is stretched to fit.
"""

import cmath
import contextlib
import socket
import struct
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from .desktop import HEIGHT, WIDTH, Desktop, managed, scratch_folder, x_server
from .processes import BenchError

# From xf86-input-inputtest-protocol.h and XI2.h.
CLIENT_VERSION, WAIT_FOR_SYNC, TOUCH = 0, 1, 6
BEGIN, UPDATE, END = 18, 19, 20
AXIS_RANGE = 0x10000
REPORTS_PER_SECOND = 125


class Touchscreen:
    def __init__(self, desktop: Desktop, device: socket.socket) -> None:
        self.desktop = desktop
        self._device = device

    def tap(self, point: complex) -> None:
        self.drag(point, point, 0.04)

    def drag(self, start: complex, end: complex, seconds: float) -> None:
        self._stroke(seconds, lambda share: [start + (end - start) * share])

    def pinch(
        self, centre: complex, gaps: tuple[float, float], seconds: float, twist: float = 0
    ) -> None:
        """Two fingers go from one gap to the other, and turn by `twist` radians."""

        def fingers(share: float) -> list[complex]:
            reach = cmath.rect((gaps[0] + (gaps[1] - gaps[0]) * share) / 2, twist * share)
            return [centre - reach, centre + reach]

        self._stroke(seconds, fingers)

    def _stroke(self, seconds: float, fingers: Callable[[float], Sequence[complex]]) -> None:
        steps = max(1, round(seconds * REPORTS_PER_SECOND))
        self._report(BEGIN, fingers(0))
        start = time.monotonic()
        for step in range(1, steps + 1):
            time.sleep(max(0, start + seconds * step / steps - time.monotonic()))
            self._report(UPDATE, fingers(step / steps))
        self._report(END, fingers(1))

    def _report(self, phase: int, points: Sequence[complex]) -> None:
        for finger, point in enumerate(points, 1):
            x, y = point.real * AXIS_RANGE / WIDTH, point.imag * AXIS_RANGE / HEIGHT
            # The mask names the first two of 128 axes.
            body = struct.pack("=III8s4x2d1008x", finger, phase, 0, b"\x03", x, y)
            _send(self._device, TOUCH, body)
        _send(self._device, WAIT_FOR_SYNC, reply_bytes=8)


def _send(device: socket.socket, kind: int, body: bytes = b"", reply_bytes: int = 0) -> None:
    device.sendall(struct.pack("=II", 8 + len(body), kind) + body)
    if reply_bytes and len(device.recv(reply_bytes, socket.MSG_WAITALL)) != reply_bytes:
        raise BenchError("Xorg closed the touchscreen")


@contextlib.contextmanager
def touch_desktop(size: tuple[int, int] = (WIDTH, HEIGHT)) -> Iterator[Touchscreen]:
    with scratch_folder() as folder, socket.socket(socket.AF_UNIX) as device:
        address, settings = str(folder / "touch"), folder / "xorg.conf"
        template = Path(__file__).with_name("xorg.conf").read_text()
        width, height = size
        # The clock in MHz, and the totals with their blanking, which together give 60 Hz.
        clock = 60 * (width + 200) * (height + 30) / 1e6
        mode = f"{clock:.2f} {width} {width + 48} {width + 80} {width + 200}"
        mode += f" {height} {height + 3} {height + 9} {height + 30}"
        for name, value in {"SOCKET": address, "MODE": mode, "SIZE": f"{width} {height}"}.items():
            template = template.replace(f"@{name}@", value)
        settings.write_text(template)
        command = ["/usr/lib/xorg/Xorg", "-config", str(settings), "-logfile", str(folder / "log")]
        with x_server(command) as server:
            # The server finishes starting only once its touchscreen has a client.
            while device.connect_ex(address) != 0:
                if server.poll() is not None:
                    raise BenchError("Xorg did not start")
                time.sleep(0.02)
            device.settimeout(15)
            _send(device, CLIENT_VERSION, struct.pack("=HH", 1, 1), reply_bytes=12)
            with managed(server, folder) as desktop:
                yield Touchscreen(desktop, device)
