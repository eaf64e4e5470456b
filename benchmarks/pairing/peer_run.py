"""Run where py4swiss is installed: pairs a report file's next round, and prints cost and pairs."""

import json
import sys
from pathlib import Path
from typing import Any

from py4swiss.engines import DutchEngine  # type: ignore[import-not-found]
from py4swiss.trf import TrfParser  # type: ignore[import-not-found]

from benchmarks.cost import cost_of

if __name__ == "__main__":
    report = TrfParser.parse(Path(sys.argv[1]), strict=True)
    pairs: list[Any] = []
    cost = cost_of(lambda: pairs.extend(DutchEngine.generate_pairings(report)))
    print(json.dumps([cost, [(one.white, one.black) for one in pairs]]))
