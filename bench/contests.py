"""The rows that set Fluidview against a peer, with their targets."""

from collections.abc import Callable
from functools import partial

from . import heic
from .corpus import LARGE, SMALL
from .races import HELD_TURNS, Races
from .tables import Row, figure, verdict
from .viewers import FEH, NSXIV, NSXIV_THUMBNAILS, QIMGV, QIMGV_THUMBNAILS, Viewer

HEADINGS = ["Measure", "Fluidview", "Peer", "Ratio", "Target", "Result"]


def timed(measure: str, ours: float, peer: Viewer, theirs: float, target: float | None) -> Row:
    cells = [measure, f"{figure(ours)} ms", f"{peer.name} {figure(theirs)} ms"]
    cells.append(f"{ours / theirs:.2f}x")
    if target is None:
        return [*cells, "none", ""]
    return [*cells, f"at most {target}x", verdict(ours / theirs <= target)]


def _cold_grid(races: Races, count: int, target: float) -> list[Row]:
    ours, theirs = (races.launch(each, races.plan.photos(count)) for each in (races.ours, NSXIV))
    measure = f"Cold cache, launch to a recognisable grid, {count:,} files"
    return [timed(measure, ours.rough, NSXIV, theirs.rough, target)]


def _thumbnail(races: Races) -> list[Row]:
    ours, theirs = (races.launch(each, races.plan.photos(SMALL)) for each in (races.ours, QIMGV))
    cells = races.our_thumbnails()
    measure = (
        f"Cold cache, each sharp JPEG thumbnail of the first {cells} (qimgv: {QIMGV_THUMBNAILS})"
    )
    return [timed(measure, ours.sharp / cells, QIMGV, theirs.sharp / QIMGV_THUMBNAILS, 0.45)]


def _heic_thumbnail(races: Races) -> list[Row]:
    ours, theirs = (races.launch(each, races.plan.heics()).sharp for each in (races.ours, NSXIV))
    cells = races.our_thumbnails()
    measure = f"Cold cache, each sharp HEIC thumbnail of the first {cells}"
    measure += f" (nsxiv: {NSXIV_THUMBNAILS})"
    return [timed(measure, ours / cells, NSXIV, theirs / NSXIV_THUMBNAILS, 0.4)]


def _carried_thumbnail(races: Races) -> list[Row]:
    folders = (races.plan.heics(has_thumbnails=True), races.plan.photos(SMALL))
    own, jpeg = (races.launch(races.ours, each).sharp / races.our_thumbnails() for each in folders)
    return [timed("The same, where the file carries one", own, Viewer("JPEG", ()), jpeg, 1.0)]


def _warm_grid(races: Races) -> list[Row]:
    def sharp(viewer: Viewer) -> float:
        return races.launch(viewer, races.plan.photos(SMALL), is_cold=False).sharp

    measure = "Warm cache, launch to a sharp grid"
    return [
        timed(measure, sharp(races.ours), QIMGV, sharp(QIMGV), 0.4),
        timed(
            "The same, against thumbnails of 128 px", sharp(races.ours), NSXIV, sharp(NSXIV), 0.9
        ),
    ]


def _photo(races: Races) -> list[Row]:
    ours, theirs = (races.launch(each, races.first_photo) for each in (races.ours, FEH))
    return [
        timed("Launch to one recognisable photo", ours.rough, FEH, theirs.rough, 0.6),
        timed("Launch to one sharp JPEG", ours.sharp, FEH, theirs.sharp, 0.45),
    ]


def _heic_photo(races: Races) -> list[Row]:
    first = races.plan.heics(has_thumbnails=True) / heic.name(0)
    ours, theirs = (races.launch(each, first).sharp for each in (races.ours, FEH))
    return [timed(f"Launch to one sharp HEIC, in a folder of {heic.COUNT}", ours, FEH, theirs, 0.6)]


def _held_key(races: Races) -> list[Row]:
    sharp = races.held_key()
    cells = ["Arrow key held at 10 a second: sharp photos in the worst run"]
    return [[*cells, f"{sharp} of {HELD_TURNS}", "", "", "all", verdict(sharp == HELD_TURNS)]]


def _next_photo(races: Races) -> list[Row]:
    ours, theirs = races.page_turn(races.ours), races.page_turn(QIMGV)
    return [timed("Arrow key to the next sharp photo", ours, QIMGV, theirs, 0.3)]


def _memory(races: Races, count: int, limit: int) -> list[Row]:
    ours, nsxiv, qimgv = (
        races.launch(each, races.plan.photos(count)).megabytes
        for each in (races.ours, NSXIV, QIMGV)
    )
    peers = f"nsxiv {nsxiv:.0f} MB, qimgv {qimgv:.0f} MB"
    ratios = f"{ours / nsxiv:.2f}x, {ours / qimgv:.2f}x"
    measure = f"Memory, grid of {count:,}"
    return [
        [measure, f"{ours:.0f} MB", peers, ratios, f"at most {limit} MB", verdict(ours <= limit)]
    ]


CONTESTS: dict[str, Callable[[Races], list[Row]]] = {
    "cold": partial(_cold_grid, count=SMALL, target=0.8),
    "cold-large": partial(_cold_grid, count=LARGE, target=0.35),
    "thumbnail": _thumbnail,
    "heic-thumbnail": _heic_thumbnail,
    "heic-carried": _carried_thumbnail,
    "warm": _warm_grid,
    "photo": _photo,
    "heic-photo": _heic_photo,
    "next": _next_photo,
    "held": _held_key,
    "memory": partial(_memory, count=SMALL, limit=100),
    "memory-large": partial(_memory, count=LARGE, limit=150),
}
