"""The commands that `compose.yaml` lists, made to run from this checkout and on loopback."""

import sys
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
NECTARCUP = (sys.executable, str(ROOT / "manage.py"))
LOOPBACK = "127.0.0.1"


def command_of(service: str, port: int | None = None) -> list[str]:
    """Word for word, but for the host and the port of a web process."""
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    program, *words = services[service]["command"]
    assert program == "nectarcup", f"The service {service} runs {program}."
    if port is not None:
        words[words.index("--host") + 1] = LOOPBACK
        words[words.index("--port") + 1] = str(port)
    return [*NECTARCUP, *words]
