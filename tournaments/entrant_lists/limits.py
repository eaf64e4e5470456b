"""How much is read. More is refused before any work is spent on it."""

from games.refusal import Refusal

MB = 1024 * 1024
MOST_BYTES = 5 * MB
MOST_UNPACKED_BYTES = 50 * MB
MOST_ROWS = 20_000
MOST_COLUMNS = 256
HEAD_ROWS = 50
"""How far down a header may stand. It and its titles do not count towards `MOST_ROWS`."""

COPY_THE_LIST = "Copy just the entrants into a new file."


def too_large(what: str) -> Refusal:
    return Refusal("list_too_large", f"{what} {COPY_THE_LIST}")


def check_bytes(count: int) -> None:
    if count > MOST_BYTES:
        raise too_large(f"The list is over {MOST_BYTES // MB} MB.")


def check_rows(count: int, *, head: int = HEAD_ROWS) -> None:
    if count > MOST_ROWS + head:
        raise too_large(f"The list has over {MOST_ROWS:,} rows, counting empty ones.")


def check_columns(count: int) -> None:
    if count > MOST_COLUMNS:
        raise too_large(f"The list has over {MOST_COLUMNS} columns, counting empty ones.")
