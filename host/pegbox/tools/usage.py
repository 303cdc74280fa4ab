"""`pegbox usage`."""

from pegbox.options import CommandLine
from pegbox.store.reader import damage_warning, reading
from pegbox.store.scores import clock_text
from pegbox.store.usage import UsageRow
from pegbox.tools import export


def run(command: CommandLine) -> int:
    either = command.add_mutually_exclusive_group().add_argument
    either("--json", action="store_true", help="print it as JSON")
    either("--csv", action="store_true", help="print it as CSV")
    args = command.read()
    with reading(export.existing_folder(args.data)) as reader:
        rows = reader.usage()
        export.warn(damage_warning(reader.path) if reader.damaged else "", reader.odd_usage())
    if args.json:
        export.print_json(UsageRow._fields, rows)
    elif args.csv:
        export.print_csv(UsageRow._fields, rows)
    elif rows:
        lines = [
            (row.date, row.game or "(all)", *map(str, row[2:-1]), clock_text(row.seconds)) for row in rows
        ]
        print("\n".join(export.columns([(*UsageRow._fields[:-1], "time"), *lines])))
    else:
        print("Nothing has been played yet.")
    return 0 if reader.is_whole("usage") else 1
