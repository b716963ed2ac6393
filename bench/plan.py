"""What every measurement is given."""

from dataclasses import dataclass
from pathlib import Path

from . import corpus, heic


@dataclass(frozen=True)
class Plan:
    program: Path
    work: Path
    runs: int
    # For each run of a motion.
    seconds: float
    # Copies of it take the place of the HEICs that are made here.
    own_heic: Path | None = None

    def photos(self, count: int) -> Path:
        return corpus.folder(self.work, count)

    def heics(self, has_thumbnails: bool = False) -> Path:
        if self.own_heic:
            return heic.copies(self.work, self.own_heic)
        return heic.folder(self.work, has_thumbnails)

    def tree(self, count: int) -> Path:
        return corpus.tree(self.work, count)

    def screenshot(self, name: str) -> Path:
        return self.work / "screenshots" / f"{name}.jpg"
