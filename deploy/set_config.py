"""Change one key of a config file and keep the owner's other lines: set_config.py FILE TABLE KEY VALUE"""

import json
import os
import shutil
import sys
from pathlib import Path

from pegbox.config.reader import load
from pegbox.config.settings import READERS
from pegbox.config.toml import LARGEST_FILE, Entry, entries
from pegbox.errors import UserError
from pegbox.language.text_file import read_text


def with_setting(text: str, table: str, key: str, value: object) -> str:
    lines = text.rstrip().split("\n")
    places = {entry.names: entry.line for entry in entries(text) if isinstance(entry, Entry)}
    setting = f"{key} = {json.dumps(value, ensure_ascii=False)}"
    if (table, key) in places:
        lines[places[table, key] - 1] = setting
    elif (table,) in places:
        lines.insert(places[table,], setting)
    else:
        lines += ["", f"[{table}]", setting]
    return "\n".join(lines) + "\n"


def set_key(path: Path, table: str, key: str, typed: object) -> None:
    value = READERS[table][key](typed)
    before, problems = load(path, required=True)
    wanted = before._replace(**{table: getattr(before, table)._replace(**{key: value})})
    draft = path.with_suffix(".new")
    draft.write_text(with_setting(read_text(path, LARGEST_FILE), table, key, value), encoding="utf-8")
    after, new_problems = load(draft, required=True)
    # As with display = { rotate = 0, ... }, or a value over several lines.
    if after != wanted or len(new_problems) > len(problems):
        draft.unlink()
        raise UserError(f"Cannot change [{table}] {key} in {path} safely. Change it in an editor.")
    shutil.copymode(path, draft)
    with draft.open("rb") as file:
        os.fsync(file.fileno())  # or a power cut could leave an empty config
    draft.replace(path)


if __name__ == "__main__":
    try:
        set_key(Path(sys.argv[1]), *sys.argv[2:])
    except UserError as error:
        sys.exit(str(error))
