"""`python -m config` is the `nectarcup` command, for a launcher that knows only its interpreter."""

import sys

from config.cli import main

sys.exit(main())
