"""Where the `pegbox` command starts."""

import gc
import sys


def main() -> int:
    gc.disable()  # until the command is loaded: importing makes many objects, and no garbage to look for
    from pegbox import cli

    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
