"""Uses the program as a screen reader would: `screen_reader.py CHECK PROGRAM`.

ScreenReaderTests runs each check on a bus of its own, beside a folder `trip` of 0.png to 29.png.
"""

import subprocess
import sys
from pathlib import Path
from typing import Any

from reader_session import Session, wait_for


def act(part: Any, name: str) -> None:
    actions = part.queryAction()
    names = [actions.getName(place) for place in range(actions.nActions)]
    assert actions.doAction(names.index(name))


def extents(part: Any, origin: Any) -> tuple[int, ...]:
    box = part.queryComponent().getExtents(origin)
    return (box.x, box.y, box.width, box.height)


def open_and_mark(session: Session) -> None:
    session.begin()
    session.expect("window:activate", session.find("frame", "trip – Fluidview"))  # noqa: RUF001
    session.expect("focus", session.find("list item", "0.png"))
    cell = session.find("list item", "7.png")
    wait_for("its date", lambda: cell.description.startswith("Picture, modified "))
    assert cell.description.endswith(", 8 of 30")
    assert cell.queryAction().getLocalizedName(1) == "Mark or unmark"

    act(cell, "open")
    picture = session.find("image", "7.png")
    session.expect("focus", picture)
    act(picture, "mark")
    wait_for("the mark", lambda: session.has_state(picture, "CHECKED"))
    act(session.find("button", "3 stars"), "rate-3")
    wait_for("the stars", lambda: picture.description.startswith("Marked, 3 stars, Picture"))

    act(picture, "next")
    session.expect("focus", session.find("image", "8.png"))
    wait_for("the last picture to go", lambda: session.has_state(picture, "DEFUNCT"))
    act(session.find("button", "Move to the trash"), "trash")
    session.expect("object:announcement", "Moved 8.png to the trash")
    assert not Path("trip/8.png").exists()
    act(session.find("button", "Undo"), "undo")
    session.expect("focus", session.find("image", "8.png"))
    assert Path("trip/8.png").exists()

    act(session.find("button", "Go back"), "back")
    cell = session.find("list item", "7.png")
    session.find("list item", "8.png")
    assert [each.name for each in cell.parent if session.has_state(each, "CHECKED")] == ["7.png"]


def menu_and_search(session: Session) -> None:
    session.begin()
    cell = session.find("list item", "2.png")
    act(session.find("button", "Order"), "sort-menu")
    session.expect("focus", session.find("menu", "Menu"))
    assert session.has_state(session.find("check menu item", "Name"), "CHECKED")
    wait_for("the grid to be disabled", lambda: not session.has_state(cell, "ENABLED"))
    item = session.find("menu item", "Reversed")
    assert item.queryComponent().grabFocus()
    session.expect("focus", item)
    act(item, "reverse")
    cells = session.find("list", "trip")

    def is_reversed() -> bool:
        numbers = [int(each.name.removesuffix(".png")) for each in cells if each]
        return len(numbers) > 5 and numbers == sorted(numbers, reverse=True)

    wait_for("the other order", is_reversed)
    act(session.find("button", "Search"), "filter")
    session.expect("focus", session.find("entry", "Search"))


def switched_on_later(session: Session) -> None:
    session.launch()
    wait_for("the session bus", lambda: session.has_loaded("libgio"))
    session.start_accessibility_bus()
    wait_for("it to rest", session.is_resting)
    assert not session.has_loaded("libatk")
    for _ in range(2):
        session.switch("IsEnabled", True)
        session.expect("focus", session.find("list item", "0.png"))
        assert session.has_loaded("libatk")
        session.switch("IsEnabled", False)
        wait_for("the window to go", lambda: not session.look_for("list", "trip"))


def turned_extents(session: Session) -> None:
    session.begin("--rotate", "90", "--scale", "2")
    window = session.find("list", "trip").parent
    inside = session.atspi.WINDOW_COORDS
    assert extents(window, inside) == (0, 0, 1600, 1000)
    # The gallery's top right is the window's bottom right, and the button 6 pt from both edges.
    menu = session.find("button", "Menu")
    assert extents(menu, inside) == (1500, 900, 88, 88)
    assert window.queryComponent().getAccessibleAtPoint(1540, 940, inside) == menu


def real_keys(session: Session) -> None:
    def xdotool(*arguments: str) -> str:
        return subprocess.check_output(["xdotool", *arguments], text=True)

    def hear(event: Any) -> bool:
        session.events.append(("key", (event.event_string, event.id, event.hw_code)))
        return bool(event.event_string == "f")

    session.start_accessibility_bus()
    session.atspi.Registry.registerKeystrokeListener(
        hear, mask=session.atspi.allModifiers(), kind=(session.atspi.KEY_PRESSED_EVENT,)
    )
    session.switch("IsEnabled", True)
    session.launch("--scale", "1")
    window = session.find("list", "trip").parent
    handle = xdotool("search", "--sync", "--onlyvisible", "--pid", str(session.pid)).split()[0]
    xdotool("windowmove", handle, "40", "30", "windowfocus", handle)
    session.expect("window:activate", window)
    on_screen = session.atspi.DESKTOP_COORDS
    wait_for("the move", lambda: extents(window, on_screen) == (40, 30, 800, 500))
    assert extents(session.find("button", "Menu"), on_screen) == (790, 36, 44, 44)

    xdotool("key", "Right")
    session.expect("key", ("", 0xFF53, 114))
    session.expect("focus", session.find("list item", "1.png"))
    xdotool("key", "End")
    session.expect("focus", session.find("list item", "29.png"))
    xdotool("key", "slash")
    field = session.find("entry", "Search")
    session.expect("focus", field)
    # The reader keeps the f, so it is never typed.
    xdotool("key", "f", "z")
    session.expect("key", ("f", ord("f"), 41))
    session.expect("object:text-changed:insert", "z")
    assert field.queryText().getText(0, -1) == "z"
    session.expect("object:announcement", "Nothing matches “z”")


CHECKS = (open_and_mark, menu_and_search, switched_on_later, turned_extents, real_keys)


def main() -> None:
    check = {each.__name__: each for each in CHECKS}[sys.argv[1]]
    session = Session(sys.argv[2])
    try:
        check(session)
    finally:
        session.close()
    print("passed")


if __name__ == "__main__":
    main()
