"""Running a `pegbox` command as the service's user."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from deploy.card.files import CONFIG, DATA

PATIENCE = 100  # seconds
_HOME = Path(__file__).parents[2]  # which holds deploy/


class Answer(NamedTuple):
    status: int
    output: bytes
    messages: list[str]


def pegbox(*words: str, config: Path = CONFIG, given: bytes = b"") -> Answer:
    """Not as root, who would pass every check of access and leave files that the service cannot write."""
    python = ["env", "SDL_VIDEODRIVER=kmsdrm", f"PYTHONPATH={_HOME}", sys.executable, "-B", "-P", "-m"]
    program = ["deploy.card.doctor"] if words == ("doctor",) else ["pegbox", *words]
    command = ["timeout", str(PATIENCE), *python, *program, "--config", str(config), "--data", str(DATA)]
    done = subprocess.run(
        ["runuser", "-u", "pegbox", "--", *command], input=given, capture_output=True, cwd="/"
    )
    lines = done.stderr.decode(errors="replace").split("\n")
    messages = [line.removeprefix("pegbox: ") for line in lines if line.startswith("pegbox: ")]
    if done.returncode and not messages and not done.stdout:
        messages = [f"`pegbox {words[0]}` crashed or did not end (status {done.returncode})."]
    return Answer(done.returncode, done.stdout, messages)
