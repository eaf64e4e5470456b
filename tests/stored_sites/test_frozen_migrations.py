"""A migration must do the same in every later release, whatever becomes of today's code."""

import ast
from importlib import import_module

from tests.stored_sites.released import MIGRATIONS
from tournaments.players import lookalikes

OURS = ("config", "frontend", "games", "tournaments", "workers")
STAYS_COMPATIBLE = {"games.chance", "games.contract", "games.registry"}


def test_no_migration_runs_code_that_may_change():
    """Django names a field's class or default by a plain `import`, which is left alone."""
    borrowed = {
        (path, node.module)
        for path in MIGRATIONS
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ImportFrom)
        and node.module.partition(".")[0] in OURS
        and node.module not in STAYS_COMPATIBLE
    }
    assert borrowed == set(), "Copy what it needs into the migration."


def test_the_keys_that_a_migration_stored_are_todays():
    """If the keys change, add a migration that stores them again, and name that one here."""
    migration = import_module("tournaments.players.migrations.0006_name_keys")
    letters = [chr(code) for code in (*range(0x20, 0x530), 0x200D, 0x2800, 0x3164, 0xFF21)]
    for name in (*(f"I{letter}  i\u0307e\u0301\u03010" for letter in letters), "Straße"):
        assert migration.key_numbers(name, "ann") == lookalikes.key_numbers(name, "ann"), name
