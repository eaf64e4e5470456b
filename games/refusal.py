"""The answer to a command that cannot be carried out."""


class Refusal(Exception):
    """Nothing has changed. `code` is stable, for programs; `message` tells a person what to do."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
