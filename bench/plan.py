"""What every measurement is given."""

from dataclasses import dataclass
from pathlib import Path

from . import corpus


@dataclass(frozen=True)
class Plan:
    program: Path
    work: Path
    runs: int
    # For each run of a motion.
    seconds: float

    def photos(self, count: int) -> Path:
        return corpus.folder(self.work, count)

    def tree(self, count: int) -> Path:
        return corpus.tree(self.work, count)

    def screenshot(self, name: str) -> Path:
        return self.work / "screenshots" / f"{name}.jpg"
