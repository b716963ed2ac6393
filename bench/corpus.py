"""Camera-like JPEGs: 4000x3000, over 3 MB, with an EXIF thumbnail. Every fourth is a portrait."""

import io
import os
import random
import shutil
import struct
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

SMALL, LARGE = 200, 100_000
PHOTOGRAPHS = Path("/usr/share/backgrounds/mate/nature")
SIZE = (4000, 3000)
DISTINCT = 24
LEAST_BYTES = 3_200_000
FIRST_DATE = datetime(2024, 3, 1, 9, tzinfo=UTC)
ASCII, SHORT, LONG = 2, 3, 4


def folder(work: Path, count: int) -> Path:
    """The folder of SMALL real files, or of LARGE hard links to them. It is made once."""
    if count == SMALL:
        return _made(work / "camera", _write_photos)
    originals = sorted(folder(work, SMALL).iterdir())

    def link(target: Path) -> None:
        for index in range(count):
            os.link(originals[index % SMALL], target / name(index))

    return _made(work / "archive", link)


def name(index: int) -> str:
    return f"IMG_{index + 1:06}.jpg"


def _made(target: Path, fill: Callable[[Path], None]) -> Path:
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
        path.write_bytes(picture[:2] + _exif(thumbnail, _is_portrait(index), taken) + picture[20:])
        os.utime(path, (taken.timestamp(), taken.timestamp()))


def _is_portrait(index: int) -> bool:
    return index % 4 == 3


def _shoot(index: int) -> tuple[bytes, bytes]:
    """A picture and its thumbnail, lying as the sensor saw them."""
    sources = sorted(PHOTOGRAPHS.glob("*.jpg"))
    scene = Image.open(sources[index % len(sources)]).convert("RGB")
    if _is_portrait(index):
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


def _exif(thumbnail: bytes, is_portrait: bool, taken: datetime) -> bytes:
    def directory(*entries: tuple[int, int, int, int], following: int = 0) -> bytes:
        fields = b"".join(struct.pack("<HHII", *entry) for entry in entries)
        return struct.pack("<H", len(entries)) + fields + struct.pack("<I", following)

    # Bytes from the start of the TIFF header.
    exif_at, date_at, second_at, thumbnail_at = 38, 56, 76, 118
    orientation = (0x112, SHORT, 1, 6 if is_portrait else 1)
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
