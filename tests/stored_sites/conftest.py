import pytest


@pytest.fixture(autouse=True)
def new_process(monkeypatch):
    """A real restore has the site stopped, so no process remembers a later state of its matches."""
    for module in ("store", "summaries"):
        monkeypatch.setattr(f"tournaments.matches.{module}._kept", {})
