"""What a boot takes from the card besides the program: an old card's backup, and a changed exhibit."""

import json
import subprocess

from deploy.card import backups, exhibit, machine, screen
from deploy.card.backups import BACKUP, RESTORED
from deploy.card.command import pegbox
from deploy.card.files import BOOT, CONFIG, EXHIBIT, STATE, note, read, write
from deploy.set_config import set_key
from pegbox.errors import UserError, printable

TAKEN = STATE / "exhibit"  # the fingerprint of the last one that was taken


def restore() -> None:
    if not BACKUP.is_file():
        return
    label = backups.label_of(BACKUP)
    if (backups.is_ours(BACKUP) and not label.has_figures) or _has_figures():
        return
    screen.take()
    screen.show("Restoring the scores, figures and settings from the backup.")
    # The settings go first: once there are figures, a restore that was cut off is not done again.
    TAKEN.unlink(missing_ok=True)  # so that what the exhibit sets still comes on top
    for table, key, value in json.loads(label.settings):
        if (table, key) in machine.KEYS:
            set_key(CONFIG, table, key, value)
    backup = BACKUP.read_bytes()
    if (answer := pegbox("restore", "-", given=backup)).status:
        raise UserError("\n".join(answer.messages))
    write(RESTORED, f"{read(RESTORED)}{backups.checksum(backup)}\n".encode())
    note("Restored backup.db at this start.")


def _has_figures() -> bool:
    """Data that cannot be read counts too."""
    answers = (pegbox(command, "--json") for command in ("usage", "scores"))
    return any(answer.status or answer.messages or json.loads(answer.output) for answer in answers)


def take_exhibit() -> None:
    if not EXHIBIT.is_dir():
        return
    if _has_unreadable_names():
        # Raspberry Pi's kernel shows only ASCII unless it is asked for more, and a remount cannot ask.
        subprocess.run(["umount", BOOT])
        subprocess.run(["mount", "-o", "utf8", BOOT])
        if _has_unreadable_names():
            raise UserError("A file's name has letters that cannot be read. Start again, or use only A to Z.")
    if not exhibit.files_in(EXHIBIT) or (mark := exhibit.fingerprint(EXHIBIT)) == read(TAKEN):
        return
    screen.take()
    screen.show("Checking the new exhibit.")
    exhibit.take(EXHIBIT)
    write(TAKEN, mark.encode())
    note("Took the new exhibit at this start.")


def _has_unreadable_names() -> bool:
    """No name on FAT has a question mark of its own."""
    return any("?" in path.name for path in EXHIBIT.rglob("[!.]*"))


def give_pin() -> None:
    """Switch off is behind it."""
    before = CONFIG.read_bytes()
    machine.give_pin(CONFIG)
    if CONFIG.read_bytes() != before:
        screen.take()  # so that the kiosk starts afresh, with the PIN


def main() -> None:
    for step, failure in (
        (restore, "backup.db was not restored."),
        (take_exhibit, "The exhibit on the card has a mistake, so the kiosk keeps the one that it had."),
        (give_pin, "No PIN could be set."),
    ):
        try:
            step()
        except (UserError, OSError) as error:
            lines = str(error).replace(f"{BOOT}/", "").split("\n")  # as the owner's computer names them
            screen.complain(failure, "\n".join(map(printable, lines)))


if __name__ == "__main__":
    main()
