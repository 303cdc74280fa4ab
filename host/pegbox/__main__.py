import sys

from pegbox.cli import main

sys.exit(main())
