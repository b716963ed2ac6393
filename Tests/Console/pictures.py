"""Pictures of the screen's shape, each of four flat quarters, clockwise from the top left."""

import subprocess
from pathlib import Path

from screen import HEIGHT, WIDTH, Colour

FIRST: list[Colour] = [(220, 40, 40), (40, 200, 40), (40, 40, 220), (230, 220, 40)]
SECOND: list[Colour] = [(220, 40, 220), (40, 220, 220), (240, 130, 20), (110, 20, 150)]


def draw(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, quarters in [("1.jpg", FIRST), ("2.jpg", SECOND)]:
        rows = [quarters[0], quarters[1], quarters[3], quarters[2]]
        subprocess.run(
            ["convert", "ppm:-", "-sample", f"{WIDTH}x{HEIGHT}!", folder / name],
            input=b"P6 2 2 255\n" + b"".join(map(bytes, rows)),
            check=True,
        )
