#!/usr/bin/env python
"""The `nectarcup` command for a checkout, which keeps its data in ./data."""

import os
import sys
from pathlib import Path

from config.cli import main

if __name__ == "__main__":
    os.environ.setdefault("NECTARCUP_DATA", str(Path(__file__).parent / "data"))
    sys.exit(main())
