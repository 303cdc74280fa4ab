"""Copy the packages that the owner added with pip from the old venv to the one that runs this.

Their files are copied, not installed again: the folder or the USB stick they came from may be long gone.
"""

import re
import shutil
import sys
import sysconfig
from importlib.metadata import Distribution, distributions
from pathlib import Path

# Python 3.11 put this in every venv, and that copy fails on later Pythons.
NOT_THE_OWNERS = {"setuptools"}


def plain_name(package: Distribution) -> str:
    return re.sub(r"[-_.]+", "-", package.name).lower()


def keep(old_site: Path, new_site: Path) -> None:
    present = {plain_name(package) for package in distributions(path=[str(new_site)])} | NOT_THE_OWNERS
    for package in distributions(path=[str(old_site)]):
        if plain_name(package) in present:
            continue
        # Commands in ../bin name the old venv's Python, and no plugin needs one.
        files = [file for file in package.files or () if ".." not in file.parts and file.suffix != ".pyc"]
        for file in files:
            if (old_site / file).is_file():
                (new_site / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(old_site / file, new_site / file)
        print(f"Kept {package.name} {package.version}.")
        if old_site.parent.name != new_site.parent.name and any(file.suffix == ".so" for file in files):
            print(f"It was built for {old_site.parent.name}, so run:")
            print(f"  sudo pegbox-kiosk pip install --force-reinstall {package.name}")


if __name__ == "__main__":
    for site in Path(sys.argv[1]).glob("lib/python3*/site-packages"):
        keep(site, Path(sysconfig.get_path("purelib")))
