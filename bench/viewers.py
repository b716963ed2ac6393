"""The contestants, each with its default settings but for what is said here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Viewer:
    name: str
    command: tuple[str, ...]
    # Files under ~/.config.
    settings: Mapping[str, str] = field(default_factory=dict, compare=False)
    environment: Mapping[str, str] = field(default_factory=dict, compare=False)


NSXIV = Viewer("nsxiv", ("nsxiv", "--thumbnail"))
# Without these, feh shows the top left corner at actual size and ignores the orientation.
FEH = Viewer("feh", ("feh", "--scale-down", "--auto-rotate"))
# A folder opens in its folder view. The setting turns off the greeting of the first run.
QIMGV = Viewer("qimgv", ("qimgv",), {"qimgv/qimgv.conf": "[General]\nfirstRun=false\n"})
# Seven columns and four rows: see screenshots/qimgv-camera-cold.jpg.
QIMGV_THUMBNAILS = 28
# Nine columns and five rows: see screenshots/nsxiv-heic-cold.jpg.
NSXIV_THUMBNAILS = 45


def fluidview(program: Path, *options: str, environment: Mapping[str, str] | None = None) -> Viewer:
    return Viewer("fluidview", (str(program), *options), environment=environment or {})
