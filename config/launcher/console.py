"""What the launcher tells the operator."""

import os
from contextlib import suppress

OUTPUT, ERRORS = 1, 2


def say(text: str, to: int = OUTPUT) -> None:
    """Unbuffered, so a signal handler may call it. A closed terminal must not stop the work."""
    with suppress(OSError):
        os.write(to, f"{text}\n".encode(errors="replace"))
