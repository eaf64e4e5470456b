"""Every column in which somebody can have typed another person's name."""

from dataclasses import dataclass

from django.db.models import Model, Q
from django.db.models.fields.json import KT
from django.db.models.lookups import In

from tournaments.erasure.reach import EVENT_OF_MATCH, Reach
from tournaments.events import models as events
from tournaments.fair_play import models as fair_play
from tournaments.matches import models as matches
from tournaments.matches.referee.entries import EntryKind
from tournaments.notices.models import Notice
from tournaments.organizations import models as organizations
from tournaments.players.models import Player
from tournaments.ranked import models as ladders
from tournaments.ratings.models import Trophy


@dataclass(frozen=True, slots=True)
class Columns:
    model: type[Model]
    fields: str
    """With spaces between."""
    rows: list[Q]
    """Each is asked for by itself, so that it can use an index."""
    event: str = ""
    """The way from a row to its event."""


def columns_in(reach: Reach) -> list[Columns]:
    in_event = [Q(event__in=reach.events)]
    in_match = [Q(match__in=reach.matches), Q((f"{EVENT_OF_MATCH}__in", reach.events))]
    hosted = Q(organization__in=reach.organizations)
    own = [Q(organization__in=reach.own_organizations)]
    # A ruling's reason is in the log and in the result, and `verify` compares the two.
    explained = [matches.Result.objects.filter(rows).exclude(reason="") for rows in in_match]
    logged = [Q(kind=EntryKind.RULED, match__in=one.values("match")) for one in explained]
    reported = [Q(accused__in=reach.players), Q(reporter__in=reach.players), *in_match, hosted]
    decided = [Q(player__in=reach.players), Q(moderator__in=reach.players), *in_match, hosted]
    opponents = Q(seats__match__in=reach.matches) | Q(entered__event__in=reach.events)
    banned = Player.objects.exclude(ban_reason="")
    return [
        Columns(organizations.Organization, "name", [Q(pk__in=reach.own_organizations)]),
        Columns(organizations.Organization, "description", [Q(pk__in=reach.organizations)]),
        Columns(events.Event, "name", own, "pk"),
        Columns(
            events.Event, "description cancel_reason usual_words", [Q(pk__in=reach.events)], "pk"
        ),
        Columns(
            organizations.AuditEntry, "reason details", [*in_event, hosted & Q(event=None)], "event"
        ),
        Columns(events.Announcement, "text", in_event, "event"),
        Columns(events.RefereeCall, "message answer", in_event, "event"),
        Columns(events.Pause, "reason", in_event, "event"),
        Columns(events.Sanction, "reason", in_event, "event"),
        Columns(events.Ban, "reason", [hosted | Q(organization__events__in=reach.events)]),
        Columns(matches.Result, "reason", in_match, EVENT_OF_MATCH),
        Columns(matches.LogEntry, "body", logged, EVENT_OF_MATCH),
        Columns(ladders.Ladder, "name", own),
        Columns(ladders.Ladder, "description", [Q(pk__in=reach.ladders)]),
        Columns(ladders.Challenge, "reason", [Q(ladder__in=reach.ladders)]),
        Columns(ladders.Circuit, "name", own),
        Columns(ladders.Circuit, "description", [hosted]),
        Columns(Trophy, "title", [Q(key__in=reach.own_publications)]),
        Columns(fair_play.Report, "comment words", reported, EVENT_OF_MATCH),
        Columns(fair_play.Decision, "reason words", decided, EVENT_OF_MATCH),
        Columns(fair_play.Takedown, "reason", [hosted]),
        Columns(Player, "ban_reason", [Q(pk__in=banned.filter(opponents))]),
        Columns(Notice, "message letter", [_notices(reach)], "facts__event"),
    ]


def _notices(reach: Reach) -> Q:
    """Those about their events and ladders, and any others to people whom they have met."""
    tables = events.TableMatch.objects.filter(table__round__stage__event__in=reach.events)
    met = (
        organizations.Membership.objects.filter(organization__in=reach.organizations).values(
            "player"
        ),
        organizations.Invitation.objects.filter(organization__in=reach.organizations).values(
            "invitee"
        ),
        events.EntryPlayer.objects.filter(event__in=reach.events).values("player"),
        matches.Seat.objects.filter(match__in=reach.matches).values("player"),
    )
    has_met = Q(*(Q(player__in=people) for people in met), _connector=Q.OR)
    return (
        Q(In(KT("facts__event"), list(reach.events)))
        | Q(In(KT("facts__ladder"), list(reach.ladders)))
        | Q(In(KT("facts__match"), tables.values("match").query))
        | Q(facts__inviter__in=reach.players)
        | has_met & ~Q(facts__has_any_keys=["event", "ladder", "match"])
    )
