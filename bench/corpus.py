"""Camera-like JPEGs: 4000x3000, over 3 MB, with an EXIF thumbnail. Every fourth is a portrait."""

import io
import os
import random
import re
import shutil
import struct
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path
from string import ascii_lowercase

from PIL import Image, ImageChops, ImageOps

SMALL, LARGE, HUGE = 200, 100_000, 1_000_000
PHOTOGRAPHS = Path("/usr/share/backgrounds/mate/nature")
SIZE = (4000, 3000)
DISTINCT = 24
LEAST_BYTES = 3_200_000
FIRST_DATE = datetime(2024, 3, 1, 9, tzinfo=UTC)
UNSET_DATE = b"0000:00:00 00:00:00"
# How far back a tree goes, and the photos in each of its folders.
LIFE, OUTING = timedelta(days=20 * 365), 100
ASCII, SHORT, LONG = 2, 3, 4
XMP = (
    'http://ns.adobe.com/xap/1.0/\0<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
    ' xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/">'
    '<rdf:Description xmp:Rating="{stars}" dc:description="{caption}">'
    "<dc:subject><rdf:Bag>{keywords}</rdf:Bag></dc:subject></rdf:Description></rdf:RDF>"
)


def folder(work: Path, count: int) -> Path:
    """The folder of SMALL real files, or of more hard links to them. It is made once."""
    if count == SMALL:
        return made(work / "camera", _write_photos)
    originals = sorted(folder(work, SMALL).iterdir())

    def link(target: Path) -> None:
        for index in range(count):
            os.link(originals[index % SMALL], target / name(index))

    return made(work / ("archive" if count == LARGE else f"archive-{count}"), link)


def tree(work: Path, count: int) -> Path:
    """A life's photos, in a folder for each year and in those for each outing. It is made once.

    They are hard links, so their dates can only be in their names.
    """

    def link(target: Path) -> None:
        originals = [target / f".original-{index}" for index in range(DISTINCT)]
        for index, original in enumerate(originals):
            original.write_bytes(undated(folder(work, SMALL) / name(index)))
        for first in range(0, count, OUTING):
            start = FIRST_DATE - LIFE * (1 - first / count)
            outing = target / f"{start:%Y}" / f"{start:%m-%d %H%M}"
            outing.mkdir(parents=True)
            for number in range(OUTING):
                taken = start + timedelta(seconds=40 * number)
                # Each outing has a few scenes, so that the wall has patches as a real one does.
                scene = (first // OUTING * 7 + number // 30) % DISTINCT
                os.link(originals[scene], outing / f"IMG_{taken:%Y%m%d_%H%M%S}.jpg")

    return made(work / f"tree-{count}", link)


def described(work: Path) -> Path:
    """Tiny photos by the outing, each with keywords, stars and a caption that no other has."""

    def write(target: Path) -> None:
        picture, chance = _encode(Image.new("RGB", (64, 48), "teal"), quality=50), random.Random(0)
        words = ["".join(chance.choices(ascii_lowercase, k=7)) for _ in range(2000)]
        for index in range(LARGE):
            keywords = [*chance.sample(words, 4), *["Ladybird"] * (index % 50 == 0)]
            packet = XMP.format(
                stars=index % 6,
                caption=" ".join(chance.sample(words, 12)),
                keywords="".join(f"<rdf:li>{each}</rdf:li>" for each in keywords),
            ).encode()
            taken = FIRST_DATE - LIFE * index / LARGE
            path = target / f"outing {index // OUTING}" / f"IMG_{taken:%Y%m%d_%H%M%S}.jpg"
            path.parent.mkdir(exist_ok=True)
            segment = b"\xff\xe1" + struct.pack(">H", len(packet) + 2) + packet
            path.write_bytes(picture[:2] + segment + picture[2:])

    return made(work / "described", write)


def undated(photo: Path) -> bytes:
    """One of these photos, as if the camera's clock had not been set."""
    return re.sub(rb"\d{4}(:\d\d){2} \d\d(:\d\d){2}", UNSET_DATE, photo.read_bytes(), count=1)


def name(index: int) -> str:
    return f"IMG_{index + 1:06}.jpg"


def made(target: Path, fill: Callable[[Path], None]) -> Path:
    if not target.exists():
        partial = target.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        fill(partial)
        partial.rename(target)
    return target


def _write_photos(target: Path) -> None:
    with ProcessPoolExecutor() as pool:
        shots = list(pool.map(_shoot, range(DISTINCT)))
    for index in range(SMALL):
        taken = FIRST_DATE + timedelta(days=240) * index / SMALL
        picture, thumbnail = shots[index % DISTINCT]
        path = target / name(index)
        # The EXIF segment takes the place of the 18 bytes of JFIF.
        path.write_bytes(picture[:2] + _exif(thumbnail, is_portrait(index), taken) + picture[20:])
        os.utime(path, (taken.timestamp(), taken.timestamp()))


def is_portrait(index: int) -> bool:
    return index % 4 == 3


def _shoot(index: int) -> tuple[bytes, bytes]:
    """A picture and its thumbnail, lying as the sensor saw them."""
    sources = sorted(PHOTOGRAPHS.glob("*.jpg"))
    scene = Image.open(sources[index % len(sources)]).convert("RGB")
    if is_portrait(index):
        scene = scene.rotate(90, expand=True)
    scene = ImageOps.fit(scene, SIZE)
    noise = Image.frombytes("L", SIZE, random.Random(index).randbytes(SIZE[0] * SIZE[1]))
    # Sensor noise is what makes a camera's file large and slow to decode.
    for gain in range(6, 30, 2):
        grain = noise.point([level * (2 * gain + 1) // 256 for level in range(256)])
        picture = _encode(ImageChops.add(scene, grain.convert("RGB"), offset=-gain), quality=90)
        if len(picture) >= LEAST_BYTES:
            break
    return picture, _encode(scene.reduce(25), quality=80)


def _encode(image: Image.Image, quality: int) -> bytes:
    output = io.BytesIO()
    image.save(output, "JPEG", quality=quality, subsampling="4:2:0")
    return output.getvalue()


def directory(*entries: tuple[int, int, int, int], following: int = 0) -> bytes:
    """Of a little-endian TIFF. Each entry is a tag, a type, a count and a value."""
    fields = b"".join(struct.pack("<HHII", *entry) for entry in entries)
    return struct.pack("<H", len(entries)) + fields + struct.pack("<I", following)


def _exif(thumbnail: bytes, is_turned: bool, taken: datetime) -> bytes:
    # Bytes from the start of the TIFF header.
    exif_at, date_at, second_at, thumbnail_at = 38, 56, 76, 118
    orientation = (0x112, SHORT, 1, 6 if is_turned else 1)
    body = (
        b"Exif\0\0II*\0\x08\0\0\0"
        + directory(orientation, (0x8769, LONG, 1, exif_at), following=second_at)
        + directory((0x9003, ASCII, 20, date_at))
        + f"{taken:%Y:%m:%d %H:%M:%S}\0".encode()
        + directory(
            (0x103, SHORT, 1, 6), (0x201, LONG, 1, thumbnail_at), (0x202, LONG, 1, len(thumbnail))
        )
        + thumbnail
    )
    return b"\xff\xe1" + struct.pack(">H", len(body) + 2) + body
