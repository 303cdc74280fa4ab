"""Searches the classic openings, and writes opening_table.py again."""

from pathlib import Path

from pegbox_mastermind.codes import CLASSIC, Row, mark, spell
from pegbox_mastermind.solver.exact import best_plan
from pegbox_mastermind.solver.pool import all_codes
from pegbox_mastermind.solver.symmetry import symmetry

TABLE = Path(__file__).with_name("opening_table.py")

_TEMPLATE = '''\
"""Written by `python -m pegbox_mastermind.solver.write_table`; do not edit.

Each entry is a plan: the guess, the total of guesses over all codes left, and the most for any one.
"""

FIRST = {first}

# By the first guess and its marks.
SECOND = {{
{second}}}
'''


def table_text() -> str:
    codes, alike = list(all_codes(CLASSIC)), symmetry(CLASSIC.pegs)
    openings = {alike.lowest(code) for code in codes}
    rows = sorted(
        {Row(guess, mark(secret, guess)) for guess in openings for secret in codes if secret != guess}
    )
    second = (f'    ("{spell(row.guess)}", "{row.marks.letters}"): {_entry(row)},\n' for row in rows)
    return _TEMPLATE.format(first=_entry(), second="".join(second))


def _entry(*rows: Row) -> str:
    search = best_plan(CLASSIC, rows)
    try:
        while True:
            next(search)
    except StopIteration as finished:
        guess, total, longest = finished.value
        return f'("{spell(guess)}", {total}, {longest})'


if __name__ == "__main__":
    TABLE.write_text(table_text(), encoding="utf-8")
