"""A headless X desktop on which every window fills the screen."""

import contextlib
import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image
from Xlib import XK, X, display
from Xlib.ext import damage, xtest

from .processes import BenchError, Process, first_line, running

WIDTH, HEIGHT = 1280, 800
SERVER_OPTIONS = ["-displayfd", "1", "-nolisten", "tcp", "-noreset"]
OPENBOX_SETTINGS = """<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application type="normal"><decor>no</decor><maximized>yes</maximized></application>
</applications></openbox_config>"""


class Desktop:
    def __init__(self, name: str) -> None:
        self.name = name
        self._connection = display.Display(name)
        self._root = self._connection.screen().root

    def close(self) -> None:
        self._connection.close()

    def press(self, key: str) -> None:
        code = self._connection.keysym_to_keycode(XK.string_to_keysym(key))
        for kind in (X.KeyPress, X.KeyRelease):
            xtest.fake_input(self._connection, kind, code)
        self._connection.flush()

    def wait_for_window(self, present: bool = True) -> None:
        clients = self._connection.intern_atom("_NET_CLIENT_LIST")
        deadline = time.monotonic() + 20
        while time.monotonic() < deadline:
            windows = self._root.get_full_property(clients, X.AnyPropertyType)
            if bool(windows and len(windows.value)) == present:
                # The window manager lists a window a moment before it has finished with it.
                time.sleep(0.1)
                return
            time.sleep(0.02)
        raise BenchError("no window opened" if present else "a window stayed open")

    def count_drawing(self, seconds: float) -> int:
        """How often anything was drawn in that time, even if it changed no pixel."""
        self._connection.damage_query_version()
        watch = self._root.damage_create(damage.DamageReportRawRectangles)
        # A new watch reports the whole screen once, which shows that it works.
        if self._take_events() == 0:
            raise BenchError("the X server does not report drawing")
        time.sleep(seconds)
        self._connection.damage_destroy(watch)
        return self._take_events()

    def save_screenshot(self, path: Path) -> None:
        size = self._root.get_geometry()
        pixels = self._root.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFF).data
        path.parent.mkdir(parents=True, exist_ok=True)
        shot = Image.frombytes("RGB", (size.width, size.height), pixels, "raw", "BGRX")
        shot.save(path, quality=90)

    def _take_events(self) -> int:
        self._connection.sync()
        return len(
            [self._connection.next_event() for _ in range(self._connection.pending_events())]
        )


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="fluidview-bench-") as folder:
        yield Path(folder)


def x_server(command: Sequence[str]) -> contextlib.AbstractContextManager[Process]:
    return running([*command, *SERVER_OPTIONS], os.environ)


@contextlib.contextmanager
def managed(server: Process, folder: Path) -> Iterator[Desktop]:
    """Puts a window manager on an X server."""
    name = ":" + first_line(server)
    settings = folder / "openbox.xml"
    settings.write_text(OPENBOX_SETTINGS)
    command = ["openbox", "--config-file", str(settings), "--startup", "echo ready"]
    with running(command, {"PATH": os.defpath, "HOME": str(folder), "DISPLAY": name}) as manager:
        first_line(manager)
        with contextlib.closing(Desktop(name)) as desktop:
            yield desktop
