"""Nobody decides or reads their own case. Every decision and every list asks here."""

from datetime import timedelta
from functools import cached_property

from django.db.models import Q, QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events.models import EntryPlayer, Event
from tournaments.fair_play.models import Decision, Kind, Report, Takedown
from tournaments.fair_play.publications import Publication, kind_of, organization_of
from tournaments.matches.models import Seat
from tournaments.organizations.models import Membership
from tournaments.organizations.roles import ORGANIZING_ROLES, STAFF_ROLES
from tournaments.players.models import Player
from tournaments.ranked.models import Rung

QUARREL_LASTS = timedelta(days=30)
"""After a report is decided. Otherwise a moderator could overrule whoever dismissed theirs."""


class OwnCases:
    """What one moderator has a part in. Their bots count as themselves."""

    def __init__(self, moderator: Player) -> None:
        self._moderator = moderator
        self._selves = _with_bots_and_owners({moderator.pk})

    def other_reports(self) -> QuerySet[Report]:
        own = self._is_own("accused") | Q(reporter__in=self._selves)
        return Report.objects.exclude(pk__in=Report.objects.filter(own).values("pk"))

    def other_decisions(self) -> QuerySet[Decision]:
        own = self._is_own("player") | Q(report__reporter__in=self._selves)
        return Decision.objects.exclude(pk__in=Decision.objects.filter(own).values("pk"))

    def other_takedowns(self) -> QuerySet[Takedown]:
        return Takedown.objects.exclude(self._is_own_publication())

    def other_players(self) -> QuerySet[Player]:
        return Player.objects.exclude(pk__in=self._players)

    def has_player(self, player: Player) -> bool:
        return player.pk in self._players

    def has_match(self, match_id: str) -> bool:
        return self._seats.filter(match=match_id).exists()

    def has_publication(self, publication: Publication) -> bool:
        is_played_in = publication.pk in self._contests.get(kind_of(publication), ())
        return is_played_in or organization_of(publication).pk in self._organizations

    def _is_own(self, player_column: str) -> Q:
        at_the_table = Q(match__in=self._seats.values("match"))
        about_player = Q(**{f"{player_column}__in": self._players})
        return at_the_table | about_player | self._is_own_publication()

    def _is_own_publication(self) -> Q:
        own = Q(organization__in=self._organizations)
        for kind, keys in self._contests.items():
            own |= Q(kind=kind, key__in=keys)
        return own

    @property
    def _seats(self) -> QuerySet[Seat]:
        return Seat.objects.filter(player__in=self._selves)

    @cached_property
    def _quarrels(self) -> tuple[set[int], set[int]]:
        """The players and the organizations reported by the moderator, or from their table.

        Reporting a moderator is no quarrel: it would make anyone safe from them, and the
        refusal would tell them who it was.
        """
        theirs = Q(reporter__in=self._selves) | Q(match__in=self._seats.values("match"))
        since = clock.now() - QUARREL_LASTS
        lately = Q(status=Report.Status.OPEN) | Q(created_at__gt=since)
        lately |= Q(decisions__created_at__gt=since)
        reports = Report.objects.filter(theirs, lately).exclude(accused__in=self._selves)
        rows = list(reports.values_list("accused", "organization"))
        return {one for one, _ in rows if one}, {one for _, one in rows if one}

    @cached_property
    def _players(self) -> set[int]:
        accused, reported = self._quarrels
        running = Membership.objects.filter(organization__in=reported, role__in=ORGANIZING_ROLES)
        playing = self._seats.filter(has_left=False, match__ended_at=None).values("match")
        beside = Seat.objects.filter(match__in=playing, player__isnull=False)
        others = running.values_list("player").union(beside.order_by().values_list("player"))
        return _with_bots_and_owners(self._selves | accused | {one for (one,) in others})

    @cached_property
    def _organizations(self) -> set[int]:
        accused, reported = self._quarrels
        staffed = Q(player=self._moderator, role__in=STAFF_ROLES)
        owned = Q(player__in=accused, role=Membership.Role.OWNER)
        memberships = Membership.objects.filter(staffed | owned)
        return reported | set(memberships.values_list("organization", flat=True))

    @cached_property
    def _contests(self) -> dict[Kind, set[str]]:
        """Those that they are playing in now, and their own events if they have left the staff."""
        entered = EntryPlayer.objects.filter(
            player__in=self._selves, event__status=Event.Status.RUNNING
        )
        elsewhere = Event.objects.exclude(organization__in=self._organizations)
        made = elsewhere.filter(created_by=self._moderator).values_list("pk")
        rungs = Rung.objects.filter(player=self._moderator, ladder__closed_at=None)
        return {
            Kind.EVENT: {key for (key,) in entered.values_list("event").union(made)},
            Kind.LADDER: set(rungs.values_list("ladder", flat=True)),
        }


def own_case() -> Refusal:
    """It does not say why, as that might tell of a report."""
    return Refusal(
        "own_case",
        "You have a part in this case, so another moderator must decide it. "
        "If there is none, the site's administrator can appoint one.",
    )


def _with_bots_and_owners(player_ids: set[int]) -> set[int]:
    bots = Player.objects.filter(pk__in=player_ids).exclude(owner=None)
    people = player_ids | set(bots.values_list("owner", flat=True))
    return people | set(Player.objects.filter(owner__in=people).values_list("pk", flat=True))
