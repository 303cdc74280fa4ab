"""Runs in the guest, which has no network: a touchscreen, and a root shell for the test outside.

QEMU's tablet is a mouse to SDL, so real touches have to come from uinput.
"""

import fcntl
import json
import os
import struct
import subprocess
import time
from pathlib import Path

# From linux/input-event-codes.h and linux/uinput.h.
EV_SYN, EV_KEY, EV_ABS, BTN_TOUCH, INPUT_PROP_DIRECT = 0, 1, 3, 0x14A, 1
ABS_X, ABS_Y, MT_SLOT, MT_X, MT_Y, MT_TRACKING_ID = 0, 1, 0x2F, 0x35, 0x36, 0x39
DEV_CREATE, DEV_SETUP, ABS_SETUP = 0x5501, 0x405C5503, 0x401C5504
SET_EVBIT, SET_KEYBIT, SET_PROPBIT = 0x40045564, 0x40045565, 0x4004556E
WIDTH, HEIGHT = 800, 480


class Touchscreen:
    def __init__(self):
        self.device = os.open("/dev/uinput", os.O_WRONLY)
        self.touches = 0
        fcntl.ioctl(self.device, SET_EVBIT, EV_KEY)
        fcntl.ioctl(self.device, SET_EVBIT, EV_ABS)
        fcntl.ioctl(self.device, SET_KEYBIT, BTN_TOUCH)
        fcntl.ioctl(self.device, SET_PROPBIT, INPUT_PROP_DIRECT)
        sizes = {ABS_X: WIDTH, ABS_Y: HEIGHT, MT_X: WIDTH, MT_Y: HEIGHT, MT_SLOT: 10, MT_TRACKING_ID: 65536}
        for axis, size in sizes.items():
            fcntl.ioctl(self.device, ABS_SETUP, struct.pack("H6i", axis, 0, 0, size - 1, 0, 0, 0))
        fcntl.ioctl(self.device, DEV_SETUP, struct.pack("4H80sI", 6, 0, 0, 1, b"Test touchscreen", 0))
        fcntl.ioctl(self.device, DEV_CREATE)

    def tap(self, x, y):
        self.touches += 1
        x, y = x + self.touches % 2, y + self.touches % 2  # the kernel drops an axis that has not changed
        self.report({MT_TRACKING_ID: self.touches, MT_X: x, MT_Y: y, ABS_X: x, ABS_Y: y}, down=True)
        time.sleep(0.1)
        self.report({MT_TRACKING_ID: -1}, down=False)

    def report(self, axes, *, down):
        events = [(EV_ABS, *axis) for axis in axes.items()] + [(EV_KEY, BTN_TOUCH, down), (EV_SYN, 0, 0)]
        os.write(self.device, b"".join(struct.pack("llHHi", 0, 0, *event) for event in events))


def serve(port, touchscreen):
    answer = {"ready": True}
    while True:
        message = json.dumps(answer).encode() + b"\n"
        while message:
            message = message[port.write(message) :]
        request = json.loads(port.readline())
        if "tap" in request:
            touchscreen.tap(*request["tap"])
            answer = {}
        else:
            done = subprocess.run(["sh", "-ec", "exec 2>&1\n" + request["run"]], stdout=subprocess.PIPE)
            answer = {"status": done.returncode, "output": done.stdout.decode(errors="replace")}


if __name__ == "__main__":
    with Path("/dev/virtio-ports/agent").open("r+b", buffering=0) as port:
        serve(port, Touchscreen())
