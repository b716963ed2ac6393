"""Videos and raw files, made once from the same photographs as the other pictures."""

import os
import struct
import subprocess
from pathlib import Path

from . import corpus
from .corpus import ASCII, LONG, SHORT

BYTE = 1
SECONDS, RATE = 10, 30
RAW_COUNT = 60


def video(work: Path) -> Path:
    """1080p H.264 at 12 Mb/s with stereo AAC: a slow pan, with a sensor's noise."""
    scene = sorted(corpus.PHOTOGRAPHS.glob("*.jpg"))[2]
    pan = "scale=2400:-2,crop=1920:1080:t*40:100+60*sin(t),noise=alls=6:allf=t"
    inputs = ["-loop", "1", "-framerate", str(RATE), "-i", str(scene), "-f", "lavfi", "-i", "sine"]
    return _encoded(work / "video", [*inputs, "-vf", pan, "-b:v", "12M"])


def signals(work: Path) -> Path:
    """Black and silent, but for a flash and a beep at the start of each second after the first."""
    is_on = "gte(t,1)*lt(mod(t,1),0.2)"
    picture = f"color=black:1920x1080:r={RATE},drawbox=c=white:t=fill:enable='{is_on}'"
    sound = f"aevalsrc='0.5*cos(2*PI*1000*t)*{is_on}':s=48000"
    return _encoded(work / "signals", ["-f", "lavfi", "-i", picture, "-f", "lavfi", "-i", sound])


def copies(original: Path, count: int) -> Path:
    """A folder of hard links."""

    def link(target: Path) -> None:
        for index in range(count):
            os.link(original, target / f"{index:04}{original.suffix}")

    return corpus.made(original.parent.with_name(f"{original.parent.name}-{count}"), link)


def raws(work: Path) -> Path:
    """The first of the photos, each as the full-size preview of a DNG whose sensor saw black."""
    photos = corpus.folder(work, corpus.SMALL)

    def write(target: Path) -> None:
        for index in range(RAW_COUNT):
            photo = photos / corpus.name(index)
            _write_dng(target / f"{photo.stem}.dng", photo.read_bytes(), corpus.is_portrait(index))

    return corpus.made(work / "raws", write)


def _encoded(folder: Path, inputs: list[str]) -> Path:
    def encode(target: Path) -> None:
        picture = ["-c:v", "libx264", "-preset", "veryfast", "-g", str(RATE), "-pix_fmt", "yuv420p"]
        rest = ["-colorspace", "bt709", "-ac", "2", "-ar", "48000", "-t", str(SECONDS)]
        command = ["ffmpeg", "-v", "error", *inputs, *picture, *rest, str(target / "clip.mp4")]
        subprocess.run(command, check=True, stdin=subprocess.DEVNULL)

    return corpus.made(folder, encode) / "clip.mp4"


def _write_dng(path: Path, preview: bytes, is_portrait: bool) -> None:
    width, height = corpus.SIZE
    sensor_at, preview_at, sensor_bytes = 512, 1024, 2 * width * height

    def image(kind: int, bits: int, packing: int, colours: int) -> list[tuple[int, int, int, int]]:
        fields = {254: kind, 256: width, 257: height, 258: bits, 259: packing, 262: colours}
        return [(tag, LONG, 1, value) for tag, value in fields.items()]

    first = corpus.directory(
        *image(kind=1, bits=8, packing=7, colours=6),
        (271, ASCII, 4, int.from_bytes(b"Fv\0\0", "little")),
        (273, LONG, 1, preview_at),
        (274, SHORT, 1, 6 if is_portrait else 1),
        (277, SHORT, 1, 3),
        (279, LONG, 1, len(preview)),
        (330, LONG, 1, sensor_at),
        (50706, BYTE, 4, 0x0401),  # DNG 1.4
    )
    sensor = corpus.directory(
        *image(kind=0, bits=16, packing=1, colours=32803),
        (273, LONG, 1, preview_at + len(preview)),
        (277, SHORT, 1, 1),
        (279, LONG, 1, sensor_bytes),
        (33421, SHORT, 2, 0x0002_0002),  # The filters repeat every 2x2,
        (33422, BYTE, 4, 0x0201_0100),  # as RGGB.
    )
    head = (b"II*\0" + struct.pack("<I", 8) + first).ljust(sensor_at, b"\0") + sensor
    with path.open("wb") as file:
        file.write(head.ljust(preview_at, b"\0") + preview)
        file.truncate(preview_at + len(preview) + sensor_bytes)
