"""The accessibility bus, the program, and a pyatspi client that listens as a screen reader does."""

import importlib
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from gi.repository import Gio, GLib  # type: ignore[import-not-found,import-untyped,unused-ignore]

Value = TypeVar("Value")

# Seconds, generous for a loaded machine.
PATIENCE = 60
LAUNCHER = "/usr/libexec/at-spi-bus-launcher"
EVENTS = ("object:state-changed:focused", "object:announcement", "object:text-changed", "window")


def wait_for(subject: str, attempt: Callable[[], Value | None]) -> Value:
    """Takes in events until `attempt` gives something true."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if value := attempt():
                return value
        except GLib.Error:
            # The object went while it was being read.
            pass
        time.sleep(0.02)
    raise TimeoutError(f"Gave up waiting for {subject}")


class Session:
    def __init__(self, program: str) -> None:
        if "/fluidview-bus-" not in os.environ.get("DBUS_SESSION_BUS_ADDRESS", ""):
            raise SystemExit("This changes the session's settings, so it needs the tests' own bus")
        self.program = program
        self.bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        self.children: list[subprocess.Popen[bytes]] = []
        self.events: list[tuple[str, Any]] = []
        self.atspi: Any = None
        self.pid = 0

    def close(self) -> None:
        for child in reversed(self.children):
            child.terminate()
            child.wait()

    def start_accessibility_bus(self) -> None:
        launcher = subprocess.Popen([LAUNCHER, "--launch-immediately"], stdout=subprocess.DEVNULL)
        self.children.append(launcher)
        wait_for("the accessibility bus", lambda: self._call("Get", "(ss)", "IsEnabled"))
        # It connects as it is imported.
        self.atspi = importlib.import_module("pyatspi")
        self.atspi.Registry.registerEventListener(self._note, *EVENTS)

    def switch(self, setting: str, is_on: bool) -> None:
        self._call("Set", "(ssv)", setting, GLib.Variant("b", is_on))

    def launch(self, *arguments: str) -> None:
        child = subprocess.Popen([self.program, "trip", "--size", "800x500", *arguments])
        self.children.append(child)
        self.pid = child.pid

    def begin(self, *arguments: str) -> None:
        """Starts the program under a reader that is running already."""
        self.start_accessibility_bus()
        self.switch("ScreenReaderEnabled", True)
        self.launch(*arguments)

    def has_loaded(self, library: str) -> bool:
        return library in Path(f"/proc/{self.pid}/maps").read_text()

    def is_resting(self) -> bool:
        """Whether every thread sleeps through half a second."""

        def wakings() -> list[str]:
            files = Path(f"/proc/{self.pid}/task").glob("*/status")
            lines = [line for file in files for line in file.read_text().splitlines()]
            return [line for line in lines if "ctxt_switches" in line or line.startswith("State")]

        try:
            before = wakings()
            time.sleep(0.5)
            return before == wakings() and not any("running" in line for line in before)
        except (FileNotFoundError, ProcessLookupError):
            return False

    def look_for(self, role: str, name: str) -> Any:
        def matches(part: Any) -> bool:
            return bool(part and part.name == name and self.role(part) == role)

        return self.atspi.findDescendant(self.atspi.Registry.getDesktop(0), matches)

    def role(self, part: Any) -> str:
        # Its name changed in at-spi 2.54.
        return str(part.getRoleName()).replace("push button", "button")

    def find(self, role: str, name: str) -> Any:
        return wait_for(f"the {role} {name}", lambda: self.look_for(role, name))

    def has_state(self, part: Any, state: str) -> bool:
        return bool(part.getState().contains(getattr(self.atspi, f"STATE_{state}")))

    def expect(self, kind: str, value: Any) -> None:
        """Waits for an event, and forgets it and all before it."""
        try:
            wait_for(f"{kind} {value}", lambda: (kind, value) in self.events)
        except TimeoutError as error:
            error.add_note(f"There came: {self.events}")
            raise
        del self.events[: self.events.index((kind, value)) + 1]

    def _note(self, event: Any) -> None:
        kind = str(event.type)
        if kind.endswith("focused"):
            if event.detail1:
                self.events.append(("focus", event.source))
        elif kind.startswith("window"):
            self.events.append((kind, event.source))
        else:
            self.events.append((kind, event.any_data))

    def _call(self, method: str, signature: str, *arguments: Any) -> Any:
        return self.bus.call_sync(
            "org.a11y.Bus",
            "/org/a11y/bus",
            "org.freedesktop.DBus.Properties",
            method,
            GLib.Variant(signature, ("org.a11y.Status", *arguments)),
            None,
            Gio.DBusCallFlags.NO_AUTO_START,
            -1,
        )
