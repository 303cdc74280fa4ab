"""Writes the card's reports/ folder. A report that cannot be made whole leaves the last one as it is."""

from codecs import BOM_UTF8
from collections.abc import Callable

from deploy.card import backups
from deploy.card.command import pegbox
from deploy.card.files import CONFIG, DATA, REPORTS, write, write_status
from pegbox import __version__
from pegbox.config.reader import load
from pegbox.errors import UserError


def _output(*words: str) -> bytes:
    if (answer := pegbox(*words)).status:
        raise UserError(" ".join(answer.messages))
    return answer.output


def _table(name: str, *words: str) -> str:
    write(REPORTS / name, BOM_UTF8 + _output(*words, "--csv"))  # without the mark, Excel misreads accents
    return ""


def _backup(name: str) -> str:
    if not (DATA / "pegbox.db").exists():
        return ""
    target = backups.save(_output("backup", "-"))
    if target.name == name:
        return ""
    return (
        f"This kiosk neither wrote {name} nor restored it, so it is left alone, and this kiosk's backup is "
        f"{target.name}. Move {name} off the card, since that is the one that a new card would restore."
    )


def _attempt(name: str, make: Callable[[str], str]) -> str:
    """What status.txt has to say of it."""
    try:
        return make(name)
    except (UserError, OSError) as error:
        return f"{name} was not written this time: {error}"


def _pin() -> str:
    if pin := load(CONFIG, required=False)[0].kiosk.pin:
        return f"Staff PIN: {pin}"
    return "There is no staff screen, as the config has no PIN. Set pin under [kiosk] in the exhibit."


def main() -> None:
    remarks = [
        _attempt("backup.db", _backup),
        _attempt("usage.csv", lambda name: _table(name, "usage", "--by", "day")),
        _attempt("scores.csv", lambda name: _table(name, "scores")),
    ]
    doctor = pegbox("doctor")
    findings = doctor.output.decode(errors="replace")
    write_status(__version__, [*remarks, _pin(), "\n".join(doctor.messages), findings])


if __name__ == "__main__":
    main()
