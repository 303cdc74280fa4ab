"""Runs in the guest, which has no network: a touchscreen, a gamepad, and a root shell for the test outside.

QEMU's tablet is a mouse to SDL and it has no gamepad, so both have to come from uinput.
"""

import fcntl
import json
import os
import struct
import subprocess
import time
from pathlib import Path

# From linux/input-event-codes.h and linux/uinput.h.
EV_SYN, EV_KEY, EV_ABS, BTN_SOUTH, BTN_TOUCH, INPUT_PROP_DIRECT = 0, 1, 3, 0x130, 0x14A, 1
ABS_X, ABS_Y, MT_SLOT, MT_X, MT_Y, MT_TRACKING_ID = 0, 1, 0x2F, 0x35, 0x36, 0x39
DEV_CREATE, DEV_SETUP, ABS_SETUP = 0x5501, 0x405C5503, 0x401C5504
SET_EVBIT, SET_KEYBIT, SET_PROPBIT = 0x40045564, 0x40045565, 0x4004556E
WIDTH, HEIGHT = 800, 480


class Device:
    def __init__(self, name, button, ranges, properties=()):
        self.file, self.button = os.open("/dev/uinput", os.O_WRONLY), button
        fcntl.ioctl(self.file, SET_EVBIT, EV_KEY)
        fcntl.ioctl(self.file, SET_EVBIT, EV_ABS)
        fcntl.ioctl(self.file, SET_KEYBIT, button)
        for bit in properties:
            fcntl.ioctl(self.file, SET_PROPBIT, bit)
        for axis, values in ranges.items():
            fcntl.ioctl(self.file, ABS_SETUP, struct.pack("H6i", axis, 0, values[0], values[-1], 0, 0, 0))
        fcntl.ioctl(self.file, DEV_SETUP, struct.pack("4H80sI", 6, 0, 0, 1, name, 0))
        fcntl.ioctl(self.file, DEV_CREATE)

    def press(self, axes_down, axes_up):
        for axes, down in ((axes_down, 1), (axes_up, 0)):
            events = [
                *((EV_ABS, *axis) for axis in axes.items()),
                (EV_KEY, self.button, down),
                (EV_SYN, 0, 0),
            ]
            os.write(self.file, b"".join(struct.pack("llHHi", 0, 0, *event) for event in events))
            time.sleep(0.05)


class Agent:
    def __init__(self):
        sizes = {ABS_X: WIDTH, ABS_Y: HEIGHT, MT_X: WIDTH, MT_Y: HEIGHT, MT_SLOT: 10, MT_TRACKING_ID: 65536}
        ranges = {axis: range(size) for axis, size in sizes.items()}
        self.touchscreen = Device(b"Test touchscreen", BTN_TOUCH, ranges, [INPUT_PROP_DIRECT])
        self.touches = 0

    def tap(self, x, y):
        self.touches += 1
        x, y = x + self.touches % 2, y + self.touches % 2  # the kernel drops an axis that has not changed
        place = {MT_TRACKING_ID: self.touches, MT_X: x, MT_Y: y, ABS_X: x, ABS_Y: y}
        self.touchscreen.press(place, {MT_TRACKING_ID: -1})

    def plug_in_pad(self):
        self.pad = Device(b"Test gamepad", BTN_SOUTH, dict.fromkeys((ABS_X, ABS_Y), range(-127, 128)))

    def press_pad(self):
        self.pad.press({}, {})

    def console(self):
        """The words on the first console."""
        return {"text": " ".join(Path("/dev/vcs1").read_text("latin-1").split())}

    def run(self, script):
        done = subprocess.run(["sh", "-ec", "exec 2>&1\n" + script], stdout=subprocess.PIPE)
        return {"status": done.returncode, "output": done.stdout.decode(errors="replace")}


def serve(port, agent):
    answer = {"ready": True}
    while True:
        message = json.dumps(answer).encode() + b"\n"
        while message:
            message = message[port.write(message) :]
        command, *arguments = json.loads(port.readline())
        answer = getattr(agent, command)(*arguments) or {}


if __name__ == "__main__":
    with Path("/dev/virtio-ports/agent").open("r+b", buffering=0) as port:
        serve(port, Agent())
