"""``python -m trickcore``."""

import sys

from trickcore.cli import main

if __name__ == "__main__":
    sys.exit(main())
