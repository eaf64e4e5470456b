"""py4swiss, in a scratch folder and a process of its own. It pairs by FIDE's Dutch system."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.cost import Cost
from benchmarks.suite import Spoiled
from tournaments.formats.facts import Stage
from tournaments.formats.history import History

REQUIREMENT = "py4swiss==0.3.1"


@contextmanager
def installed_peer() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="nectarcup-peer-") as folder:
        _python("-m", "pip", "install", "--quiet", "--target", folder, REQUIREMENT)
        yield Path(folder)


class Peer:
    def __init__(self, folder: Path, stage: Stage) -> None:
        self._folder, self._report = folder, folder / "event.trf"
        self._report.write_text(as_trf(stage))
        self.tables: list[list[int]] = []

    def pair(self) -> Cost:
        """Neither starting Python nor reading the file is counted."""
        answer = _python("-m", "benchmarks.pairing.peer_run", str(self._report), path=self._folder)
        cost, self.tables = json.loads(answer)
        return Cost(*cost)


def as_trf(stage: Stage) -> str:
    """FIDE's tournament report file, for duels that were all played. The first seat is White."""
    history = History(stage, is_closed=lambda _: True)
    starters = {table.key: table.sides[0] for table in stage.tables}
    rows = [f"XXR {stage.settings.rounds}"]
    for entrant, lines in history.lines().items():
        points = float(sum(line.points for line in lines))
        games = (
            f"  {other:4} {'w' if starters[line.table or ''] == entrant else 'b'}"
            f" {'0=1'[int(2 * result)]}"
            for line in lines
            for other, result in line.against
        )
        rows.append(f"001 {entrant:4}{'':72}{points:4.1f} {entrant:4}{''.join(games)}")
    return "\n".join(rows)


def _python(*arguments: str, path: Path | None = None) -> str:
    environment = os.environ | ({"PYTHONPATH": str(path)} if path else {})
    command = [sys.executable, *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        raise Spoiled(f"{REQUIREMENT} could not be installed or run:\n{done.stderr}")
    return done.stdout
