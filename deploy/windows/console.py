"""The app's pegbox.exe, for the commands."""

import sys

from deploy.windows.as_python import run_code_if_asked

if __name__ == "__main__":
    run_code_if_asked()
    from pegbox.__main__ import main

    sys.exit(main())
