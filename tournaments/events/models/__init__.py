from tournaments.events.models.claims import Claim
from tournaments.events.models.credits import Credit, PlaceMove
from tournaments.events.models.decisions import Decision
from tournaments.events.models.draws import Round, Seeding, Side, Stage, Table, TableMatch
from tournaments.events.models.entries import Ban, Entry, EntryPlayer
from tournaments.events.models.events import Event
from tournaments.events.models.held_draws import HeldDraw
from tournaments.events.models.invitations import EntryInvitation
from tournaments.events.models.left_out import LeftOut
from tournaments.events.models.messages import Announcement, RefereeCall
from tournaments.events.models.pauses import Pause
from tournaments.events.models.recurrences import Recurrence
from tournaments.events.models.results import ScoreReport
from tournaments.events.models.sanctions import Sanction
from tournaments.events.models.stored_view import PendingChange, StoredStanding, StoredView

__all__ = [
    "Announcement",
    "Ban",
    "Claim",
    "Credit",
    "Decision",
    "Entry",
    "EntryInvitation",
    "EntryPlayer",
    "Event",
    "HeldDraw",
    "LeftOut",
    "Pause",
    "PendingChange",
    "PlaceMove",
    "Recurrence",
    "RefereeCall",
    "Round",
    "Sanction",
    "ScoreReport",
    "Seeding",
    "Side",
    "Stage",
    "StoredStanding",
    "StoredView",
    "Table",
    "TableMatch",
]
