"""Log records as JSON lines that say which match or event they are about, and keep no secret."""

import json
import logging
from collections.abc import Mapping
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

IDS = ("match_id", "event_id")

_subject: ContextVar[dict[str, Any] | None] = ContextVar("subject", default=None)


def log_about(arguments: Mapping[str, Any]) -> None:
    """Whatever this socket or task logs from now on carries the ids among its arguments."""
    _subject.set(_ids_among(arguments))


def _ids_among(arguments: Mapping[str, Any]) -> dict[str, Any]:
    return {name: arguments[name] for name in IDS if name in arguments}


class RouteForPath(logging.Filter):
    """Django logs the path of a request that fails, and many a path here is a secret link."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if path := getattr(request, "path", None):
            found = getattr(request, "resolver_match", None)
            route = f"/{found.route}" if found else "(no route)"
            spellings = (path, path.encode("unicode_escape").decode())
            if isinstance(record.args, tuple):
                record.args = tuple(route if each in spellings else each for each in record.args)
            record.ids = _ids_among(found.kwargs) if found else {}
        return True


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC)
        line = {
            "time": at.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
            **(getattr(record, "ids", None) or _subject.get() or {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)
