"""A kiosk in QEMU, seen from outside: its screen, its keyboard, its USB panel and its plug."""

import json
import queue
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import pygame

from tests.deploy.guest.image import OUTPUT, bare_root, disk_of

PATIENCE = 240  # seconds; software emulation on a busy machine is slow


class Line:
    """One end of a socket pair whose other end is a character device of QEMU's."""

    def __init__(self):
        self.ours, self.theirs = socket.socketpair()
        self.lines = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with self.ours, self.ours.makefile(errors="replace") as lines, suppress(ConnectionError):
            for line in lines:
                self.lines.put(line.strip())
        self.lines.put(None)

    def send(self, text):
        self.ours.sendall(text.encode() + b"\n")

    def wait(self, wanted, seconds=PATIENCE):
        """The next line that starts with `wanted`."""
        deadline, seen = time.monotonic() + seconds, []
        with suppress(queue.Empty):
            while True:
                seen.append(self.lines.get(timeout=max(deadline - time.monotonic(), 0)))
                assert seen[-1] is not None, "QEMU has ended."
                if seen[-1].startswith(wanted):
                    return seen[-1]
        raise AssertionError(f"No {wanted!r} in {seconds} s, only {list(dict.fromkeys(seen))}")

    def forget(self):
        while not self.lines.empty():
            self.lines.get()


class Guest:
    def __init__(self, disk):
        self.disk = disk

    def switch_on(self, kernel_options="", parts=()):
        """`parts` are more flags for QEMU."""
        self.monitor, self.agent, self.panel = Line(), Line(), Line()
        ends = {"monitor": self.monitor.theirs, "agent": self.agent.theirs, "panel": self.panel.theirs}
        boot = bare_root("amd64") / "boot"
        machine = """
            qemu-system-x86_64 -accel tcg -M q35 -cpu Nehalem -smp 1 -m 1024 -nodefaults
            -nic none -display none -no-reboot -mon chardev=monitor,mode=control
            -device virtio-gpu-pci,xres=800,yres=480 -device virtio-keyboard-pci
            -device virtio-serial-pci -device virtserialport,chardev=agent,name=agent
            -device qemu-xhci -device usb-serial,chardev=panel,serial=panel,always-plugged=on
        """
        for name, end in ends.items():
            machine += f" -chardev socket,id={name},fd={end.fileno()}"
        # With random addresses, QEMU would translate each library afresh for every process.
        self.qemu = subprocess.Popen(
            [
                *machine.split(),
                *("-kernel", boot / "vmlinuz", "-initrd", boot / "initrd"),
                *("-append", f"console=ttyS0 rw quiet mitigations=off norandmaps {kernel_options}"),
                *("-drive", f"file={self.disk},format=raw,if=virtio,cache=unsafe"),
                *parts,
                *(
                    "-chardev",
                    f"file,id=log,path={OUTPUT / 'console.log'},append=on",
                    "-serial",
                    "chardev:log",
                ),
            ],
            pass_fds=[end.fileno() for end in ends.values()],
            stdin=subprocess.DEVNULL,
        )
        for end in ends.values():
            end.close()
        self._tell_qemu("qmp_capabilities")
        self.agent.wait('{"ready"')

    def cut_power(self):
        """Whatever the guest has not yet handed to the disk is lost. This machine need never sync that."""
        self.qemu.kill()
        self.qemu.wait()

    def plug_in_network(self):
        self._tell_qemu("device_add", driver="virtio-net-pci", netdev="wire", bus="spare")

    def _tell_qemu(self, command, **arguments):
        self.monitor.send(json.dumps({"execute": command, "arguments": arguments}))
        answer = self.monitor.wait(('{"return"', '{"error"'))
        assert answer.startswith('{"return"'), answer

    def _tell_agent(self, command, *arguments):
        self.agent.send(json.dumps([command, *arguments]))
        return json.loads(self.agent.wait("{", 2 * PATIENCE))

    def run(self, script, *, status=0):
        """The output of a root shell, which must end with `status`."""
        answer = self._tell_agent("run", script)
        with (OUTPUT / "commands.log").open("a") as log:
            print(time.strftime("%X"), "#", script, "\n" + answer["output"], file=log)
        assert answer["status"] == status, answer["output"]
        return answer["output"].strip()

    def wait_for_words(self, words, seconds=PATIENCE):
        """Until the text console shows them. Returns all that it shows."""
        deadline = time.monotonic() + seconds
        while words not in (text := self._tell_agent("console")["text"]):
            assert time.monotonic() < deadline, f"No {words!r} on the console, only {text!r}"
            time.sleep(0.5)
        return text

    def service(self, fact):
        return self.run(f"systemctl show --value --property {fact} pegbox")

    def tap(self, x, y):
        self._tell_agent("tap", x, y)

    def plug_in_pad(self):
        self._tell_agent("plug_in_pad")

    def press_pad(self):
        self._tell_agent("press_pad")

    def plug_in_keyboard(self):
        """QEMU sends all later keys through this one."""
        self._tell_qemu("device_add", driver="usb-kbd")

    def keys(self, *names):
        self._tell_qemu("send-key", keys=[{"type": "qcode", "data": name} for name in names])

    def press(self, *buttons):
        """Returns the host's answer to the last, which it sends once that press is stored."""
        for button in buttons:
            time.sleep(1)  # for the answers to anything earlier, and so that a repeat is no bounce
            self.panel.forget()
            self.panel.send(f"PEG PRESS {button}")
            answer = self.shows("")
        return answer.removeprefix("HOST SHOW ")

    def shows(self, lights, seconds=PATIENCE):
        return self.panel.wait(f"HOST SHOW {lights}", seconds)

    def screen(self, name):
        """What the graphics card sends out, which is also saved as NAME.png."""
        self._tell_qemu("screendump", filename=str(OUTPUT / "screen.ppm"))
        picture = pygame.image.load(OUTPUT / "screen.ppm")
        pygame.image.save(picture, OUTPUT / f"{name}.png")
        return picture

    def wait_for_screen(self, name, is_right):
        deadline = time.monotonic() + PATIENCE / 3
        while not is_right(picture := self.screen(name)):
            assert time.monotonic() < deadline, f"The screen is wrong: see {OUTPUT / name}.png"
            time.sleep(1)
        return picture


@contextmanager
def booted(root, kernel_options=""):
    guest = Guest(disk_of(root))
    try:
        guest.switch_on(kernel_options)
        yield guest
        if guest.qemu.poll() is None:
            guest.run("journalctl --unit 'pegbox*' --no-pager")  # into commands.log
    finally:
        guest.cut_power()
        guest.disk.unlink()
