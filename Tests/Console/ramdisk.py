"""Packs all that the guest has besides the host's /usr."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
UNIT = HERE.parent.parent / "data/fluidview-kiosk@.service"
MODULES = ["virtio_pci", "9pnet_virtio", "9p", "virtio-gpu", "evdev", "uinput"]
HELPERS = ["fluidview-jpeg", "fluidview-decoder", "fluidview-player"]
# What the libraries in /usr expect to find elsewhere.
HOST_FILES = ["/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache", "/var/cache/fontconfig"]
SETTINGS = {
    "etc/machine-id": "f1" * 16,
    # The two groups come from udev's installation, which the guest has not had.
    "etc/sysusers.d/frame.conf": "g input -\ng render -\nu frame 1000 - /home/frame",
    "etc/tmpfiles.d/frame.conf": "d /home/frame 0700 frame frame",
    # Short of multi-user.target, which would start whatever the host has installed.
    "etc/systemd/system/guest.target": "[Unit]\nRequires=basic.target guest.service",
    "etc/systemd/system/fluidview-kiosk@.service.d/ending.conf": (
        "[Service]\nExecStopPost=sh -c 'echo $$EXIT_CODE $$EXIT_STATUS >ending'"
    ),
}


def pack(archive: Path, kernel: Path, programs: Path, pictures: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        copy(Path("/bin/busybox"), root / "bin/busybox")
        copy(HERE / "init", root / "init")
        for number, module in enumerate(in_loading_order(MODULES, kernel)):
            copy(module, root / f"modules/{number:02}-{module.name}")
        guest = root / "guest"
        install(programs, guest)
        copy(pictures, guest / "opt/pictures")
        copy(HERE / "guest.py", guest / "opt/guest.py")
        copy(HERE / "guest.service", guest / "etc/systemd/system/guest.service")
        for name in HOST_FILES:
            copy(Path(name), guest / name[1:])
        for name, text in SETTINGS.items():
            (guest / name).parent.mkdir(parents=True, exist_ok=True)
            (guest / name).write_text(text + "\n")
        subprocess.run(["chmod", "-R", "a+rX", root], check=True)
        with archive.open("wb") as output:
            command = "find . | cpio --quiet --create --format newc --owner 0:0"
            subprocess.run(command, shell=True, cwd=root, stdout=output, check=True)


def install(programs: Path, guest: Path) -> None:
    """As `make install` lays them out. The guest mounts /local on /usr/local."""
    copy(UNIT, guest / "local/lib/systemd/system" / UNIT.name)
    for name in ["fluidview", *HELPERS]:
        folder = "libexec/fluidview" if name in HELPERS else "bin"
        copy(programs / name, guest / "local" / folder / name)
        # Only a standalone build does without the toolchain's libraries.
        linked = subprocess.check_output(["ldd", programs / name], text=True)
        for library in re.findall(r"=> /(\S+)", linked):
            if not library.startswith(("lib", "usr/lib")):
                copy(Path("/", library), guest / re.sub("^usr/local/", "local/", library))


def in_loading_order(names: list[str], kernel: Path) -> list[Path]:
    files = {path.stem: path for path in kernel.rglob("*.ko")}
    order: list[Path] = []

    def add(module: Path) -> None:
        needs = re.search(rb"\0depends=([^\0]+)", module.read_bytes())
        for name in needs[1].decode().split(",") if needs else []:
            add(files[name])
        if module not in order:
            order.append(module)

    for name in names:
        add(files[name])
    return order


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, symlinks=True)
    else:
        shutil.copy(source, target)
