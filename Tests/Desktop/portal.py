"""A stand-in for the settings portal, with the colour scheme as its argument.

With `hang` it answers nothing. Each line of input is a new scheme, and the end of input ends it.
"""

import sys
import threading
from typing import Any

from gi.repository import Gio, GLib  # type: ignore[import-not-found,import-untyped,unused-ignore]

PATH = "/org/freedesktop/portal/desktop"
INTERFACE = "org.freedesktop.portal.Settings"
KEY = ("org.freedesktop.appearance", "color-scheme")
DESCRIPTION = f"""<node><interface name="{INTERFACE}"><method name="Read">
<arg type="s"/><arg type="s"/><arg type="v" direction="out"/>
</method></interface></node>"""


def main() -> None:
    scheme = sys.argv[1]
    calls: list[Any] = []

    def read(*details: Any) -> None:
        arguments, call = details[-2:]
        calls.append(call)
        if arguments.unpack() != KEY:
            call.return_dbus_error("org.freedesktop.portal.Error.NotFound", "No such setting")
        elif scheme != "hang":
            # The real one wraps it twice too.
            value = GLib.Variant("v", GLib.Variant("u", int(scheme)))
            call.return_value(GLib.Variant("(v)", (value,)))

    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    bus.register_object(PATH, Gio.DBusNodeInfo.new_for_xml(DESCRIPTION).interfaces[0], read)
    Gio.bus_own_name_on_connection(
        bus,
        "org.freedesktop.portal.Desktop",
        Gio.BusNameOwnerFlags.NONE,
        lambda *_: print("ready\n", end="", flush=True),
    )
    threading.Thread(target=GLib.MainLoop().run, daemon=True).start()
    for line in sys.stdin:
        scheme = line.strip()
        change = GLib.Variant("(ssv)", (*KEY, GLib.Variant("u", int(scheme))))
        bus.emit_signal(None, PATH, INTERFACE, "SettingChanged", change)
    print(f"reads: {len(calls)}")


if __name__ == "__main__":
    main()
