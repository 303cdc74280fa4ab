"""`pegbox usage`."""

from pegbox.options import CommandLine
from pegbox.store.reader import damage_warning, reading
from pegbox.store.scores import clock_text
from pegbox.store.usage import UsageRow, by_period
from pegbox.tools import export
from pegbox.tools.output import warn


def run(command: CommandLine) -> int:
    command.add_argument("--by", choices=("day", "month"), help="one row for each, with all games together")
    args = export.read_flags(command, command.add_mutually_exclusive_group().add_argument)
    with reading(export.existing_folder(args.data)) as reader:
        rows = by_period(reader.usage(), args.by) if args.by else reader.usage()
        warn(damage_warning(reader.path) if reader.damaged else "", reader.odd_usage())
    if args.json or args.csv:
        export.write(args, UsageRow._fields, rows)
    elif rows:
        lines = [
            (row.date, row.game or "(all)", *map(str, row[2:-1]), clock_text(row.seconds)) for row in rows
        ]
        print("\n".join(export.columns([(*UsageRow._fields[:-1], "time"), *lines])))
    else:
        print("Nothing has been played yet.")
    return 0 if reader.is_whole("usage") else 1
