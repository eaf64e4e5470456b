"""Django's administration, for the operator. Few things can be changed: see `read_only`."""

from django.contrib import admin

import frontend.admin.accounts
import frontend.admin.fair_play
import frontend.admin.matches  # noqa: F401
from frontend.admin.read_only import show
from tournaments.events import models as events
from tournaments.matches import models as matches
from tournaments.notices import models as notices
from tournaments.organizations import models as organizations
from tournaments.players import models as players
from tournaments.ranked import models as ranked
from tournaments.ratings import models as ratings
from tournaments.receipts.models import Receipt

admin.site.site_header = admin.site.site_title = "Nectar Cup administration"

show(players.Player, "name user owner bot_level deleted_at banned_at", find="name", by="bot_level")
show(
    players.Token, "player name scopes last_used_at expires_at", find="player__name", hide="digest"
)
show(players.AdminInvitation, "created_at", hide="digest")
show(players.Departure, "player due_at attempts", hide="addresses")
show(players.FormerName, "player event", hide="name")
show(players.Renaming, "player due_at attempts")

# A notice may carry a personal link.
show(
    notices.Notice,
    "player kind created_at seen_at mail_state mailed_at",
    by="kind mail_state",
    hide="path message letter facts",
)
show(notices.MailOptOut, "player")
show(notices.WarningOptOut, "player")
show(notices.AddressOptOut, "", hide="digest")
show(notices.AddressKey, "", hide="secret")
show(notices.MailApproval, "player created_at")
show(notices.Mailing, "sender letters created_at")

show(matches.Seat, "match number player rated", find="=match__id player__name")
show(matches.Result, "match revision source places created_at", find="=match__id", by="source")
show(matches.RematchOffer, "match seat player lapses_at is_declined", find="=match__id")
show(matches.Connection, "player_id until")
show(matches.Heartbeat, "beat_at")
show(matches.Outage, "started_at ended_at")

show(ratings.Pool, "game variant version")
show(ratings.ParameterSet, "pool version beta tau created_at")
show(ratings.Arrival, "pool match due_at attempts")
show(ratings.Posting, "pool position", find="=match__id")
show(ratings.LedgerRow, "pool position player mu_before mu", find="player__name", by="pool")
show(ratings.Rating, "pool player mu sigma matches", find="player__name", by="pool")
show(ratings.OverallRating, "player score", find="player__name")
show(ratings.Recount, "due_at attempts")
show(ratings.Trophy, "player kind title rank won_at", find="player__name title", by="kind")

show(organizations.Organization, "name slug personal_of created_at closed_at", find="name slug")
show(organizations.Membership, "organization player role", find="player__name", by="role")
show(organizations.Invitation, "organization role invitee expires_at", hide="digest")
show(events.EntryInvitation, "event player status changed_at", find="=event__id")
show(events.Ban, "organization player created_at", find="player__name")
show(
    organizations.AuditEntry, "created_at organization event actor action", find="=event__id action"
)
show(events.Recurrence, "rule first_at stopped_at")
show(
    events.Event,
    "name organization game status visibility starts_at",
    find="name =id",
    by="status visibility game",
    hide="join_code",
)

IN_EVENT = "=event__id event__name"
show(events.Entry, "event status is_waiting rank", find=IN_EVENT, hide="invitation")
show(events.EntryPlayer, "event entry player name", find=f"{IN_EVENT} name")
show(events.LeftOut, "event player reason created_at", find=IN_EVENT)
show(events.Claim, "event player is_open", find=IN_EVENT, hide="secret")
show(events.Stage, "event number starts_at ended_at", find=IN_EVENT)
show(events.Seeding, "stage entry seed", find="=stage__event__id")
show(events.Round, "stage number name drawn_at", find="=stage__event__id")
show(events.Table, "round key label", find="=round__stage__event__id")
show(events.Side, "table number entry", find="=entry__event__id")
show(events.TableMatch, "table number match", find="=match__id")
show(events.HeldDraw, "event version created_at", find=IN_EVENT, hide="draw")
show(events.RefereeCall, "event player created_at closed_at", find=IN_EVENT)
show(events.Announcement, "event text created_at", find=IN_EVENT)
show(events.Pause, "event match started_at ended_at", find=IN_EVENT)
show(events.Sanction, "event entry kind points revoked_at", find=IN_EVENT, by="kind")
show(events.Credit, "entry player share")
show(events.PlaceMove, "event former holder", find=IN_EVENT)
show(events.Decision, "event kind undoes_id", find=IN_EVENT, by="kind")
show(events.ScoreReport, "table_match_id reported_by created_at", find="=table_match__match__id")

# The queue's advertised hours are the operator's to set.
admin.site.register(
    ranked.RankedHour,
    list_display=["weekday", "starts", "minutes", "time_zone", "note"],
    ordering=["weekday", "starts"],
)
show(ranked.Ticket, "player queues joined_at seen_at ready_check", find="player__name")
show(ranked.ReadyCheck, "queue called_at expires_at")
show(ranked.QueueMatch, "match", find="=match__id")
show(ranked.UsedTicket, "match player joined_at", find="=match__id player__name")
show(ranked.MissedCheck, "player missed_at", find="player__name")

show(ranked.Season, "number starts_at ends_at closed_at")
show(ranked.SeasonStanding, "season pool player points final_rank", find="player__name", by="pool")
show(ranked.SeasonArrival, "match due_at attempts")
show(ranked.Circuit, "name organization is_public closed_at", find="name =id")
show(ranked.CircuitEvent, "event circuit", find=IN_EVENT)

show(ranked.Ladder, "name organization game created_at closed_at", find="name =id", by="game")
show(ranked.Rung, "ladder place player", find="=ladder__id player__name")
show(ranked.Challenge, "ladder challenger defender status ending", find="=ladder__id", by="status")
show(ranked.LadderInvitation, "ladder player status changed_at", find="=ladder__id")
show(ranked.Move, "ladder player kind from_place to_place created_at", find="=ladder__id")
show(ranked.Vacation, "ladder player starts_at ends_at", find="player__name")

show(Receipt, "created_at", hide="fingerprint reply")
