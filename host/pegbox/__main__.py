import sys

from pegbox.cli.main import main

sys.exit(main())
