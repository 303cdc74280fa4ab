"""The built app, unzipped on a Wine desktop in a virtual screen."""

import math
import os
import shutil
import subprocess
from contextlib import contextmanager

from PIL import ImageGrab

from deploy.windows import wine
from deploy.windows.packages import REPOSITORY
from pegbox import __version__
from tests.support.wire import wait_until
from tests.support.xvfb import xvfb

ZIP = REPOSITORY / "dist" / f"pegbox-{__version__}-windows.zip"
SCREEN = (1920, 1080)
MESSAGE = "Message from Pegbox"
READ_MESSAGE = f"""
import ctypes, sys
user, text = ctypes.windll.user32, ctypes.create_unicode_buffer(9999)
user.SendDlgItemMessageW(user.FindWindowW(None, {MESSAGE!r}), 0xFFFF, 13, len(text), text)  # WM_GETTEXT
sys.stdout.buffer.write(text.value.encode())
"""


def as_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Desktop:
    def __init__(self, environment, folder):
        self.environment = environment | {"SDL_AUDIODRIVER": "dummy"}
        shutil.unpack_archive(ZIP, folder)
        self.app = folder / "Pegbox"
        [profile] = wine.PREFIX.glob("drive_c/users/*/AppData/Local")
        self.home = profile / "pegbox"  # the owner's folder, and the data's
        self.started = []

    def clear(self):
        """As if Pegbox had never run here."""
        for process in self.started:
            if process.poll() is None:
                self.run("taskkill", "/f", "/im", "Play Pegbox.exe")  # this Wine runs nothing but ours
                process.wait()
        shutil.rmtree(self.home, ignore_errors=True)

    def run(self, *command, cwd=None, **variables):
        environment = self.environment | variables
        return subprocess.run(
            ["wine", *command], cwd=cwd, env=environment, input=b"", capture_output=True, timeout=600
        )

    def pegbox(self, *words, status=0, **options):
        """What the console program prints."""
        done = self.run(self.app / "pegbox.exe", *words, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout.decode()

    def double_click(self, *dropped):
        """`start` gives it no streams, as Explorer does."""
        command = [
            "wine",
            "start",
            "/wait",
            as_windows(self.app / "Play Pegbox.exe"),
            *map(as_windows, dropped),
        ]
        nowhere = subprocess.DEVNULL
        process = subprocess.Popen(
            command, env=self.environment, stdin=nowhere, stdout=nowhere, stderr=nowhere
        )
        self.started.append(process)
        return process

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=60
        ).stdout

    def window(self, title="Pegbox"):
        """Waits for it, and gives it the keyboard."""
        found = wait_until(lambda: self.xdotool("search", "--onlyvisible", "--name", f"^{title}$"), title)
        self.xdotool("windowactivate", "--sync", window := found.split()[0], "sleep", 1)
        return window

    def pixels_near(self, colour):
        """How many the screen shows. Scaling a picture shifts its colours a little."""
        screen = ImageGrab.grab(xdisplay=self.environment["DISPLAY"])
        return sum(count for count, shown in screen.getcolors(1 << 24) if math.dist(shown, colour) < 10)

    def message(self):
        """Waits for one, reads it, and presses OK."""
        self.window(MESSAGE)
        text = self.run(
            wine.PYTHON / "python.exe", "-c", READ_MESSAGE, WINEPATH=wine.PYTHONS_PATH
        ).stdout.decode()
        self.xdotool("key", "Return", "sleep", 0.5)
        return text


@contextmanager
def desktop(folder):
    wine.install({"Xvfb": "xvfb", "xdotool": "xdotool", "openbox": "openbox"})
    with xvfb("{}x{}".format(*SCREEN)) as display:
        screen, nowhere = os.environ | {"DISPLAY": display}, subprocess.DEVNULL
        with subprocess.Popen(["openbox"], env=screen, stdout=nowhere, stderr=nowhere) as manager:
            try:
                with wine.running(display) as environment:
                    yield Desktop(environment, folder)
            finally:
                manager.terminate()
