"""The stored sites, one for each release, and the migrations that each release shipped."""

import ast
import hashlib
import json
from pathlib import Path

FOLDER = Path(__file__).parent / "releases"
ROOT = FOLDER.parents[2]
BACKUPS = sorted(FOLDER.glob("*.zip"))
MIGRATIONS = sorted(ROOT.glob("tournaments/*/migrations/[0-9]*.py"))
MOVED = {
    "tournaments.ranked": "tournaments.ladders",
    "tournaments.organizations.models": "tournaments.events.models",
}
"""Where a released migration imports from today, and where it did then."""


def facts_of(backup):
    return json.loads(backup.with_suffix(".json").read_text())


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def migration_digests():
    return {
        _as_released(path.relative_to(ROOT).as_posix()): _digest_of_code(path)
        for path in MIGRATIONS
    }


def _as_released(text):
    for today, then in MOVED.items():
        text = text.replace(today, then).replace(today.replace(".", "/"), then.replace(".", "/"))
    return text


def _digest_of_code(path):
    """Of the names and values, so that neither a formatter nor a newer Python changes it."""
    words, tree = [], ast.parse(_as_released(path.read_text()))
    ours = [at for at, node in enumerate(tree.body) if ast.unparse(node).startswith("import tour")]
    for at, node in zip(ours, sorted((tree.body[at] for at in ours), key=ast.unparse), strict=True):
        tree.body[at] = node  # A move changes the order of the imports too.
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            words.append(repr(node.value))
        else:
            words += [value for _, value in ast.iter_fields(node) if isinstance(value, str)]
    return digest(" ".join(words))
