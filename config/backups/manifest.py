"""What a backup says of itself. Every later release reads this, so a field never changes."""

from datetime import datetime
from typing import Annotated, Literal

import msgspec

FORMAT = 1
MANIFEST = "nectarcup-backup.json"
SECRET_KEY = "secret-key"

Name = Annotated[str, msgspec.Meta(pattern=r"\A[^\x00]{1,63}\Z")]


class DumpedTable(msgspec.Struct, frozen=True):
    name: Name
    columns: list[Name]
    sequences: dict[Name, int]
    """The last number given out for each column that has had one, even to a deleted row."""
    rows: int
    sha256: str


class Heading(msgspec.Struct, frozen=True):
    """The part that a release can read in a format that it does not know."""

    format: Annotated[int, msgspec.Meta(ge=1)]


class Manifest(msgspec.Struct, frozen=True):
    format: Literal[1]
    made_at: datetime
    migrations: Annotated[list[tuple[str, str]], msgspec.Meta(min_length=1)]
    """The app and name of each one that had been applied."""
    tables: list[DumpedTable]
    secret_key_sha256: str

    @property
    def summary(self) -> str:
        rows = {table.name: table.rows for table in self.tables}
        players, matches = rows.get("players_player", 0), rows.get("matches_match", 0)
        return f"Players: {players:,}. Matches: {matches:,}."


def member_of(table: str) -> str:
    return f"tables/{table}.tsv"
