"""From parsed arguments to the commands that take plain values."""

from argparse import Namespace

from pegbox.core.errors import UserError


def panel(args: Namespace) -> int:
    from pegbox.cli import panel, settings

    if (args.task == "watch") != (args.port is not None):
        raise UserError(
            "`pegbox panel watch` takes a PORT, and the others do not. `pegbox panel list` shows them."
        )
    if args.task == "watch":
        return panel.watch(args.port, settings.from_file(args).panel.baud)
    return panel.list_ports() if args.task == "list" else panel.simulate()


def doctor(args: Namespace) -> int:
    from pegbox.cli import doctor

    return doctor.doctor(args.config, args.data, args.plugin)


def check(args: Namespace) -> int:
    from pegbox.checks import problems
    from pegbox.cli.games import load_one

    found = problems(load_one(args).values())
    for problem in found:
        print(problem)
    print(
        f"{args.game}: {len(found)} problem{'s' * (len(found) != 1)}."
        if found
        else f"{args.game}: all checks pass."
    )
    return 1 if found else 0
