"""Every benchmark, as one Markdown table: `make bench`, or `make bench ARGS="launch idle"` for some."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from contextlib import ExitStack

from tests.support.xvfb import xvfb

BENCHMARKS = ("launch", "language", "scores", "idle", "painting", "growth", "panel", "surprise", "hints")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=BENCHMARKS, help=", ".join(BENCHMARKS))
    parser.add_argument("--solver", default=sys.executable, help="a Python that has OR-Tools")
    parser.add_argument(
        "--no-window", action="store_true", help="use SDL's dummy driver even if Xvfb is here"
    )
    args = parser.parse_args()
    with ExitStack() as stack:
        env = {
            **os.environ,
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
            "PYGAME_HIDE_SUPPORT_PROMPT": "1",
            "PYTHONDONTWRITEBYTECODE": "",  # or each launch compiles the host, as an installed one never does
        }
        if shutil.which("Xvfb") and not args.no_window:
            # Pegbox turns acceleration off on X11; the baselines get the same favour.
            env.update(
                SDL_VIDEODRIVER="x11", DISPLAY=stack.enter_context(xvfb()), SDL_FRAMEBUFFER_ACCELERATION="0"
            )
        print(
            f"Python {platform.python_version()}, {platform.machine()}, SDL driver {env['SDL_VIDEODRIVER']}\n"
        )
        print("| What | Pegbox | Baseline | Ratio | Target | |\n|---|---|---|---|---|---|", flush=True)
        pythons = {name: args.solver if name == "hints" else sys.executable for name in args.names}
        runs = [
            subprocess.run([python, "-m", f"tests.benchmarks.{name}"], env=env)
            for name, python in pythons.items()
        ]
    return max(abs(run.returncode) for run in runs)


sys.exit(main())
