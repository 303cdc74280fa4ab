"""Running the real command."""

import json
import subprocess
import sys


def pegbox(*args, **options):
    command = [sys.executable, "-m", "pegbox", *map(str, args)]
    return subprocess.run(command, capture_output=True, timeout=120, **{"encoding": "utf-8"} | options)


def pegbox_json(*args):
    done = pegbox(*args, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
