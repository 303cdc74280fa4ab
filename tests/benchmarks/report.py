"""One row of the benchmark table."""

import tempfile
from pathlib import Path

BUILD = Path(__file__).parents[2] / "build"


def row(what, measured, baseline, ratio, target, met):
    verdict = "" if not target else "ok" if met else "MISSED"
    print(f"| {what} | {measured} | {baseline} | {ratio} | {target} | {verdict} |", flush=True)
    return met


def ratio_row(what, seconds, baseline_seconds, baseline, most):
    ratio = seconds / baseline_seconds
    measured, against = f"{seconds * 1000:.4g} ms", f"{baseline_seconds * 1000:.4g} ms ({baseline})"
    target = f"{most:g}x or less" if most else ""
    return row(what, measured, against, f"{ratio:.3g}x", target, not most or ratio <= most)


def scratch():
    """Under the checkout, because /tmp is often in memory, where fsync costs nothing."""
    BUILD.mkdir(exist_ok=True)
    return tempfile.TemporaryDirectory(dir=BUILD)


def resident_mib(pid="self"):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmRSS")) / 1024
