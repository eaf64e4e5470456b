"""The private Redis. It saves nothing, because it holds nothing that cannot be rebuilt."""

import os
import socket
from dataclasses import dataclass
from pathlib import Path

from config.launcher.children import Program
from config.launcher.folder import DataFolder
from config.launcher.programs import find_redis


@dataclass(frozen=True, slots=True)
class Redis:
    folder: DataFolder
    sockets: Path

    variable = "REDIS_URL"

    @property
    def path(self) -> Path:
        return self.sockets / "redis.sock"

    @property
    def url(self) -> str:
        return f"unix://{self.path}?db=0"

    def prepare(self) -> Program:
        settings = {
            "port": "0",
            "unixsocket": str(self.path),
            "unixsocketperm": "700",
            "dir": str(self.sockets),
            "save": "",
            "appendonly": "no",
            "loglevel": "warning",
        }
        options = [word for name, value in settings.items() for word in (f"--{name}", value)]
        return Program(
            "redis",
            [str(find_redis(self.folder)), *options],
            {"PATH": os.defpath},
            log=self.folder.logs / "redis.log",
        )

    def answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(2)
            try:
                connection.connect(str(self.path))
                connection.sendall(b"PING\r\n")
                return connection.recv(16).startswith(b"+PONG")
            except OSError:
                return False
