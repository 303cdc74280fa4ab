"""Running the real command."""

import json
import subprocess
import sys

from tests.support.systems import windows_lacks


def pegbox(*args, **options):
    command = [sys.executable, "-m", "pegbox", *map(str, args)]
    if sum(map(len, command)) > 32_000:
        windows_lacks("command lines of over 32,767 letters")
    return subprocess.run(command, capture_output=True, timeout=120, **{"encoding": "utf-8"} | options)


def pegbox_json(*args):
    done = pegbox(*args, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
