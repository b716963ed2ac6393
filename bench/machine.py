"""The hardware and software that the figures belong to."""

import os
import platform
import re
import subprocess
from pathlib import Path


def has_gpu() -> bool:
    return any(Path("/dev").glob("dri/renderD*")) or Path("/dev/nvidiactl").exists()


def describe() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    query = ["dpkg-query", "--show", "--showformat", "${Package} ${Version}\n"]
    names = ["nsxiv", "qimgv", "feh", "mpv", "ffmpegthumbnailer"]
    peers = subprocess.check_output([*query, *names], text=True).splitlines()
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{gigabytes:.0f} GB, {'a GPU' if has_gpu() else 'no GPU'}; "
        f"{platform.freedesktop_os_release()['PRETTY_NAME']}; {', '.join(peers)}. "
        f"Load average before the run: {os.getloadavg()[0]:.1f}."
    )
