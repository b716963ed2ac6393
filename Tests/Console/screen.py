"""What the guest's screen shows."""

import re
from dataclasses import dataclass
from pathlib import Path

Colour = tuple[int, int, int]

WIDTH, HEIGHT = 800, 480
# Of 255, for JPEG's rounding.
TOLERANCE = 12


def is_near(one: Colour, other: Colour) -> bool:
    return all(abs(a - b) <= TOLERANCE for a, b in zip(one, other, strict=True))


@dataclass(frozen=True)
class Screen:
    width: int
    height: int
    pixels: bytes

    @staticmethod
    def read(path: Path) -> "Screen":
        contents = path.read_bytes()
        header = re.match(rb"P6\s(\d+) (\d+)\s255\s", contents)
        if not header:
            raise ValueError(f"{path} is no PPM file")
        return Screen(int(header[1]), int(header[2]), contents[header.end() :])

    def at(self, x: int, y: int) -> Colour:
        start = 3 * (y * self.width + x)
        red, green, blue = self.pixels[start : start + 3]
        return red, green, blue

    def shows(self, quarters: list[Colour]) -> bool:
        """Whether these lie around the middle, clockwise from the top left."""
        x, y, reach = self.width // 2, self.height // 2, self.height // 8
        corners = [(-reach, -reach), (reach, -reach), (reach, reach), (-reach, reach)]
        return all(
            is_near(self.at(x + across, y + down), colour)
            for (across, down), colour in zip(corners, quarters, strict=True)
        )

    def find(self, colour: Colour) -> tuple[float, float] | None:
        """The middle of what has that colour, in fractions of the screen."""
        step = 8
        places = [
            (x, y)
            for y in range(0, self.height, step)
            for x in range(0, self.width, step)
            if is_near(self.at(x, y), colour)
        ]
        if not places:
            return None
        xs, ys = zip(*places, strict=True)
        return sum(xs) / len(xs) / self.width, sum(ys) / len(ys) / self.height
