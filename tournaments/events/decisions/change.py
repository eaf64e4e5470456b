"""What each kind of decision has to say. All the rest is the same for every kind."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import ClassVar

from tournaments.events.decisions.draft import Draft
from tournaments.events.models import Decision, Event
from tournaments.events.reads.record import Record
from tournaments.events.rights import require_organizer, require_referee
from tournaments.players.models import Player


@dataclass(frozen=True)
class Change(ABC):
    """What someone asks for. Its fields are in the preview's token, so they are plain values."""

    undoes: Decision | None = field(default=None, kw_only=True)

    kind: ClassVar[Decision.Kind]
    needs_reason: ClassVar[bool] = False

    def entries(self, event: Event) -> Collection[int] | None:
        """Those whom it is about. None if it is about the whole event."""
        return None

    def authorize(self, actor: Player, record: Record) -> None:
        """Refuses unless the actor may decide this."""
        require_organizer(actor, record.event)

    @abstractmethod
    def make(self, draft: Draft) -> None:
        """Changes the facts in the draft and gives it a title, or refuses. It writes nothing."""

    @abstractmethod
    def announce(self, draft: Draft) -> None:
        """Logs it and tells those whom it is about, once the draft is stored."""


@dataclass(frozen=True)
class RulingOnEntry(Change):
    """One that a referee may make too."""

    entry_id: int

    def entries(self, event: Event) -> Collection[int]:
        return [self.entry_id]

    def authorize(self, actor: Player, record: Record) -> None:
        require_referee(actor, record.event)
