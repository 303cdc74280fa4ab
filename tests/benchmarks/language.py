"""Launch to first frame in French and in Greek, which needs a second face, beside English."""

import os
import sys
from pathlib import Path

from tests.benchmarks.launch import PEGBOX, RUNS, first_frame, medians
from tests.benchmarks.report import ratio_row, scratch


def main():
    with scratch() as name:
        os.environ["XDG_CONFIG_HOME"] = name
        commands = [[PEGBOX, "--data", Path(name, code), "--language", code] for code in ("en", "fr", "el")]
        # In turns, so that all meet the same load.
        english, french, greek = medians([first_frame(command) for command in commands] for _ in range(RUNS))
    met = ratio_row("Launch in French", french, english, "in English", 1.1)
    ratio_row("Launch in Greek", greek, english, "in English", None)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
