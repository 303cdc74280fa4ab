"""Checks a folder, and makes it the owner's folder: python -m deploy.card.exhibit FOLDER"""

import ctypes
import fcntl
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from pathlib import Path

from deploy.card import machine
from deploy.card.command import pegbox
from deploy.card.files import CONFIG, VENV
from pegbox.config.reader import load
from pegbox.config.values import word
from pegbox.errors import UserError, printable

MOST_FILES, MOST_BYTES = 2000, 100_000_000
FOLDERS = ("boards", "locale", "plugins")
# Left by Windows, macOS and Python, besides the names that start with a dot.
LITTER = ("thumbs.db", "desktop.ini", "__macosx", "__pycache__", "system volume information")
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


def take(folder: Path) -> bool:
    """Returns whether anything changed. Raises UserError with a line for each mistake."""
    home = CONFIG.parent.resolve()
    draft, before = home.with_name(f"{home.name}.new"), home.with_name(f"{home.name}.before")
    os.umask(0o022)  # the service's user must be able to read it all
    lock = os.open(VENV.parent, os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)  # the installer's
    try:
        folder = _with_config(folder)
        shutil.rmtree(draft, ignore_errors=True)
        _copy(folder, draft)
        if mistakes := _mistakes(draft / CONFIG.name):
            raise UserError("\n".join(mistakes))
        machine.fill_in(draft / CONFIG.name, machine.settings_of(CONFIG))
        if fingerprint(draft) == fingerprint(home):
            return False
        shutil.rmtree(before, ignore_errors=True)
        draft.rename(before)
        _exchange(before, home)
        return True
    except OSError as error:
        raise UserError(f"{error.filename or folder}: {error.strerror}.") from None
    except UserError as error:
        raise UserError(str(error).replace(str(draft), str(folder))) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        os.close(lock)


def files_in(folder: Path) -> list[Path]:
    files = sorted(islice(_walk(folder), MOST_FILES + 1))
    if len(files) > MOST_FILES or sum(file.stat().st_size for file in files) > MOST_BYTES:
        raise UserError(
            f"{folder} has over {MOST_FILES} files or {MOST_BYTES // 10**6} MB. Leave only the exhibit in it."
        )
    return files


def fingerprint(folder: Path) -> str:
    """Of names and contents. A file's date on FAT depends on the time zone of whoever reads it."""
    listing = [(file.relative_to(folder), sha256(file.read_bytes()).digest()) for file in files_in(folder)]
    return sha256(repr(listing).encode()).hexdigest()


def _walk(folder: Path) -> Iterator[Path]:
    for path in _listing(folder):
        if path.is_dir():
            yield from _walk(path)
        elif path.is_file():
            yield path


def _listing(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.name[0] != "." and word(path.name) not in LITTER]


def _with_config(folder: Path) -> Path:
    """The folder, or the one that was put inside it instead of in its place."""
    paths = _listing(folder)
    names = [word(path.name) for path in paths]
    if CONFIG.name in names:
        return folder
    if f"{CONFIG.name}.txt" in names:
        raise UserError(
            f"{folder} has {CONFIG.name}.txt. Take the .txt, which Windows may hide, off its name."
        )
    if len(paths) == 1 and paths[0].is_dir() and names[0] not in FOLDERS:
        return _with_config(paths[0])
    raise UserError(f"{folder} has no {CONFIG.name}. Start from a copy of the sample exhibit.")


def _copy(folder: Path, draft: Path) -> None:
    """Letter case, and the way that an accent is stored, mean nothing on Windows or a Mac but do here."""
    files = {file.relative_to(folder): file for file in files_in(folder)}
    config = next((file for name, file in files.items() if word(name) == CONFIG.name), folder / CONFIG.name)
    look = load(config, required=False)[0].look
    named = [Path(name.replace("\\", "/")) for name in (CONFIG.name, look.logo, look.font)]
    spellings = {word(name): name for name in named}
    for name in FOLDERS:
        (draft / name).mkdir(parents=True)
    for relative, file in files.items():
        first, *rest = relative.parts
        usual = Path(word(first), *rest) if word(first) in FOLDERS else relative
        if word(usual.suffix) == ".py":
            usual = usual.with_suffix(".py")
        target = draft / spellings.get(word(relative), usual)
        if target.exists():
            raise UserError(f"{file} has the same name as another file, but for its capitals. Remove one.")
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)


def _mistakes(config: Path) -> list[str]:
    """What the doctor fails it for, apart from a plugin that is as broken under the kiosk's own config."""
    failures = _failures(config)
    known = _failures(CONFIG) if failures else []
    return [text for topic, text in failures if topic != "plugins" or (topic, text) not in known]


def _failures(config: Path) -> list[tuple[str, str]]:
    doctor = pegbox("doctor", config=config)
    if not doctor.output:
        return [("config", f"{message} Is a plugin at fault?") for message in doctor.messages]
    return re.findall(r"^FAIL +(config|plugins) +(.*)", doctor.output.decode(errors="replace"), re.MULTILINE)


def _exchange(new: Path, old: Path) -> None:
    """In one step, so that a power cut leaves one whole exhibit or the other."""
    subprocess.run(["sync", "--file-system", new], check=True)
    libc = ctypes.CDLL(None, use_errno=True)
    if libc.renameat2(_AT_FDCWD, bytes(new), _AT_FDCWD, bytes(old), _RENAME_EXCHANGE):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), str(old))
    subprocess.run(["sync", "--file-system", old], check=True)


def main(folder: str) -> int:
    try:
        changed = take(Path(folder).absolute())
    except UserError as error:
        for line in (*str(error).split("\n"), "The exhibit was not changed."):
            print(f"pegbox-kiosk: {printable(line)}", file=sys.stderr)
        return UserError.status
    if changed:
        subprocess.run(["systemctl", "try-restart", "--no-block", "pegbox"])
        print(f"The exhibit is in place. The one before is in {CONFIG.parent}.before.")
    else:
        print("This exhibit is in place already.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
