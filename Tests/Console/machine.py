"""An emulated PC with a screen, a keyboard and no network."""

import json
import socket
import subprocess
from pathlib import Path

from screen import HEIGHT, WIDTH, Screen

# For any one answer, of which the first includes the boot.
ANSWER_SECONDS = 300


class CheckError(Exception):
    pass


class Line:
    """A socket to QEMU that carries a line of JSON at a time."""

    def __init__(self) -> None:
        ours, self.theirs = socket.socketpair()
        ours.settimeout(ANSWER_SECONDS)
        self.stream = ours.makefile("rw")

    def send(self, message: object) -> None:
        print(json.dumps(message), file=self.stream, flush=True)

    def receive(self) -> str:
        line = self.stream.readline()
        if not line:
            raise CheckError("QEMU has ended")
        return line


class Machine:
    def __init__(self, kernel: Path, ramdisk: Path, work: Path) -> None:
        self.dump = work / "screen.ppm"
        self.monitor, self.guest = Line(), Line()
        sockets = [self.monitor.theirs, self.guest.theirs]
        options = [
            ("-accel", "tcg"),
            ("-cpu", "Nehalem"),
            ("-smp", "2"),
            ("-m", "2G"),
            ("-display", "none"),
            ("-device", f"virtio-gpu-pci,xres={WIDTH},yres={HEIGHT}"),
            ("-virtfs", "local,path=/usr,mount_tag=usr,security_model=none,readonly=on"),
            ("-chardev", f"socket,id=monitor,fd={sockets[0].fileno()}"),
            ("-mon", "monitor,mode=control"),
            ("-chardev", f"socket,id=guest,fd={sockets[1].fileno()}"),
            ("-serial", f"file:{work / 'boot.log'}"),
            ("-serial", "chardev:guest"),
            ("-kernel", str(next(kernel.glob("boot/vmlinuz-*")))),
            ("-initrd", str(ramdisk)),
            ("-append", "console=ttyS0 panic=-1 mitigations=off systemd.unit=guest.target"),
        ]
        self.process = subprocess.Popen(
            ["qemu-system-x86_64", "-nodefaults", "-no-reboot"]
            + [word for option in options for word in option],
            stdin=subprocess.DEVNULL,
            pass_fds=[end.fileno() for end in sockets],
        )
        for end in sockets:
            end.close()

    def wait_for_boot(self) -> None:
        self.command("qmp_capabilities")
        self.guest.receive()

    def switch_off(self) -> None:
        self.process.kill()
        self.process.wait()

    def command(self, name: str, **arguments: object) -> None:
        """Gives QEMU itself a command, and passes over its greeting and its events."""
        self.monitor.send({"execute": name, "arguments": arguments})
        while "return" not in (answer := json.loads(self.monitor.receive())):
            if "error" in answer:
                raise CheckError(f"{name}: {answer['error']}")

    def ask(self, *request: object) -> str:
        """See `serve` in guest.py."""
        self.guest.send(request)
        status, output = json.loads(self.guest.receive())
        if status != 0:
            raise CheckError(f"{request} gave {status}: {output}")
        return str(output).strip()

    def shell(self, script: str) -> str:
        return self.ask("shell", script)

    def press(self, key: str) -> None:
        self.command("send-key", keys=[{"type": "qcode", "data": key}])

    def screen(self) -> Screen:
        self.command("screendump", filename=str(self.dump))
        return Screen.read(self.dump)
