"""The stored sites, one for each release, and the migrations that each release shipped."""

import ast
import hashlib
import json
from pathlib import Path

FOLDER = Path(__file__).parent / "releases"
ROOT = FOLDER.parents[2]
BACKUPS = sorted(FOLDER.glob("*.zip"))


def facts_of(backup):
    return json.loads(backup.with_suffix(".json").read_text())


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def migration_digests():
    paths = sorted(ROOT.glob("tournaments/*/migrations/[0-9]*.py"))
    return {path.relative_to(ROOT).as_posix(): _digest_of_code(path) for path in paths}


def _digest_of_code(path):
    """Of the names and values, so that neither a formatter nor a newer Python changes it."""
    words = []
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Constant):
            words.append(repr(node.value))
        else:
            words += [value for _, value in ast.iter_fields(node) if isinstance(value, str)]
    return digest(" ".join(words))
