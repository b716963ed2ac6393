"""A scratch user account for one viewer: its own folders and session bus."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from .desktop import Desktop, scratch_folder
from .processes import BenchError, Process, first_line, running
from .viewers import Viewer

# These belong to the desktop, and no viewer's first start would find them empty.
SYSTEM_CACHES = {"fontconfig", "mesa_shader_cache"}


class Home:
    def __init__(self, viewer: Viewer, desktop: Desktop, folder: Path) -> None:
        self._viewer, self._desktop, self._folder = viewer, desktop, folder
        self.environment = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "DISPLAY": desktop.name,
            "NO_AT_BRIDGE": "1",
            **viewer.environment,
        }
        for name, text in viewer.settings.items():
            path = folder / ".config" / name
            path.parent.mkdir(parents=True)
            path.write_text(text)
        (folder / ".cache").mkdir()

    @property
    def output(self) -> str:
        """What the last run printed."""
        return (self._folder / "log").read_text(errors="replace")

    def empty_cache(self) -> None:
        for entry in (self._folder / ".cache").iterdir():
            if entry.name not in SYSTEM_CACHES:
                shutil.rmtree(entry)

    @contextlib.contextmanager
    def showing(self, target: Path) -> Iterator[Process]:
        command = [*self._viewer.command, str(target)]
        with (
            (self._folder / "log").open("wb") as log,
            running(command, self.environment, log) as process,
        ):
            yield process
            if process.poll() is not None:
                raise BenchError(f"{self._viewer.name} ended by itself: {self.output}")
        self._desktop.wait_for_window(present=False)


@contextlib.contextmanager
def home_for(viewer: Viewer, desktop: Desktop) -> Iterator[Home]:
    with scratch_folder() as folder:
        home = Home(viewer, desktop, folder)
        command = ["dbus-daemon", "--session", "--nofork", "--print-address"]
        with running(command, home.environment) as bus:
            home.environment["DBUS_SESSION_BUS_ADDRESS"] = first_line(bus)
            yield home
