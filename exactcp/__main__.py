"""`python -m exactcp` is the `exactcp` command."""

import sys

from exactcp.cli import main

if __name__ == "__main__":
    sys.exit(main())
