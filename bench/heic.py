"""HEICs as a phone writes them: 4032x3024 in Display P3, as a grid of 512 px HEVC tiles."""

import os
import struct
import subprocess
import zlib
from pathlib import Path

from PIL import Image, ImageOps

from . import corpus
from .desktop import scratch_folder

COUNT, DISTINCT = 60, 4
SIZE, THUMBNAIL_SIZE, TILE, COLUMNS, ROWS = (4032, 3024), (320, 240), 512, 8, 6
# Every tile stands alone, in the blocks of 32 px that an iPhone uses.
X265 = "keyint=1:ctu=32:qp=24:range=full:colormatrix=smpte170m:info=0:log-level=none"
# The primaries, the transfer, the matrix and the full range.
P3 = b"nclx" + struct.pack(">HHHB", 12, 13, 6, 0x80)


def folder(work: Path, has_thumbnails: bool) -> Path:
    """It is made once."""
    originals = corpus.made(work / "heic-originals", _write_originals)

    def link(target: Path) -> None:
        for index in range(COUNT):
            os.link(originals / f"{index % DISTINCT}-{has_thumbnails}", target / name(index))

    return corpus.made(work / ("heic-thumbnails" if has_thumbnails else "heic"), link)


def copies(work: Path, original: Path) -> Path:
    contents = original.read_bytes()

    def write(target: Path) -> None:
        for index in range(COUNT):
            (target / name(index)).write_bytes(contents)

    # Every phone has an IMG_0001, so the name wouldn't tell one file from the last.
    return corpus.made(work / f"heic-{zlib.crc32(contents):08x}", write)


def name(index: int) -> str:
    return f"IMG_{index + 1:04}.HEIC"


def _write_originals(target: Path) -> None:
    for index, source in enumerate(sorted(corpus.PHOTOGRAPHS.glob("*.jpg"))[:DISTINCT]):
        scene = ImageOps.fit(Image.open(source).convert("RGB"), SIZE)
        if corpus.is_portrait(index):
            scene = ImageOps.fit(scene.rotate(90, expand=True), SIZE)
        grid = f"noise=c0s=9,pad={COLUMNS * TILE}:{ROWS * TILE},untile={COLUMNS}x{ROWS}"
        tiles, thumbnail = _encode(scene, grid), _encode(scene.resize(THUMBNAIL_SIZE), "null")
        for small in (None, thumbnail):
            contents = _container(tiles, small, corpus.is_portrait(index))
            (target / f"{index}-{small is not None}").write_bytes(contents)


def _encode(picture: Image.Image, filters: str) -> tuple[bytes, list[bytes]]:
    """The `hvcC` box and each frame's slices, taken out of an MP4."""
    with scratch_folder() as work:
        picture.save(work / "in.ppm")
        command = ["ffmpeg", "-v", "error", "-i", "in.ppm", "-fps_mode", "passthrough", "-vf"]
        command += [f"scale=out_range=full,format=yuv420p,{filters}", "-c:v", "libx265"]
        command += ["-preset", "fast", "-x265-params", X265, "-tag:v", "hvc1", "out.mp4"]
        subprocess.run(command, cwd=work, check=True)
        movie = (work / "out.mp4").read_bytes()
    start = movie.rindex(b"hvcC") - 4
    configuration = movie[start : start + int.from_bytes(movie[start : start + 4])]
    table = movie.rindex(b"stsz") + 8
    common, count = struct.unpack_from(">II", movie, table)
    lengths = [common] * count if common else struct.unpack_from(f">{count}I", movie, table + 8)
    frames, offset = [], movie.index(b"mdat") + 4
    for length in lengths:
        frames.append(movie[offset : offset + length])
        offset += length
    return configuration, frames


def _box(kind: str, *parts: bytes) -> bytes:
    body = b"".join(parts)
    return struct.pack(">I", 8 + len(body)) + kind.encode() + body


def _shorts(*numbers: int) -> bytes:
    return struct.pack(f">{len(numbers)}H", *numbers)


def _container(
    tiles: tuple[bytes, list[bytes]], thumbnail: tuple[bytes, list[bytes]] | None, is_turned: bool
) -> bytes:
    def extent(size: tuple[int, int]) -> bytes:
        return _box("ispe", struct.pack(">III", 0, *size))

    properties = [tiles[0], extent((TILE, TILE)), extent(SIZE), _box("colr", P3)]
    properties.append(_box("irot", bytes([3 * is_turned])))
    # Each is a type, its data, and its properties, counted from 1 under a bit for "essential".
    items = [("grid", bytes([0, 0, ROWS - 1, COLUMNS - 1]) + _shorts(*SIZE), b"\x03\x84\x85")]
    items += [("hvc1", tile, b"\x81\x02\x84") for tile in tiles[1]]
    references = _box("dimg", _shorts(1, len(tiles[1]), *range(2, len(items) + 1)))
    if thumbnail:
        properties += [thumbnail[0], extent(THUMBNAIL_SIZE)]
        items.append(("hvc1", thumbnail[1][0], b"\x86\x07\x84\x85"))
        references += _box("thmb", _shorts(len(items), 1, 1))

    def head(offset: int) -> bytes:
        entries, places, links = b"", b"", b""
        for number, (kind, data, own) in enumerate(items, 1):
            is_hidden = 1 < number <= 1 + len(tiles[1])
            entries += _box("infe", _shorts(0x200, is_hidden, number, 0), kind.encode(), b"\0")
            places += _shorts(number, 0, 1) + struct.pack(">II", offset, len(data))
            links += _shorts(number) + bytes([len(own)]) + own
            offset += len(data)
        return _box("ftyp", b"heic\0\0\0\0mif1heic") + _box(
            "meta",
            bytes(4),
            _box("hdlr", bytes(8), b"pict", bytes(13)),
            _box("pitm", _shorts(0, 0, 1)),
            _box("iinf", _shorts(0, 0, len(items)), entries),
            _box("iref", bytes(4), references),
            _box(
                "iprp",
                _box("ipco", *properties),
                _box("ipma", _shorts(0, 0, 0, len(items)), links),
            ),
            _box("iloc", _shorts(0, 0, 0x4400, len(items)), places),
        )

    return head(len(head(0)) + 8) + _box("mdat", *(data for _, data, _ in items))
