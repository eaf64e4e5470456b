"""Staff who play: a table of their own is for other staff to rule on, if there are any.

Ratings ignore what they do decide there. `ratings.rated_sides` sees to that.
"""

from collections.abc import Collection, Iterator

from django.db.models import Q

from games.refusal import Refusal
from tournaments.events.models import Event, TableMatch
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.record import Record
from tournaments.matches.models import Seat
from tournaments.matches.referee.state import Status
from tournaments.organizations import audit
from tournaments.organizations.models import Membership
from tournaments.organizations.roles import STAFF_ROLES, Role
from tournaments.players.models import Player

_OWN = " This is their own table, so it changes no rating."
_CUT_SHORT = " This is their own table, and the match was still being played. It changes no rating."


def people_at(played: TableMatch) -> set[int]:
    """The ids of those who sit in the match, and of the owners of the bots that do."""
    seated = played.match.seats.values_list("player", "player__owner")
    return {person for pair in seated for person in pair if person}


def is_own_table(actor: Player, played: TableMatch) -> bool:
    return actor.pk in people_at(played)


def remark(actor: Player, played: TableMatch) -> str:
    """What follows the words of a ruling in the log. `played` is as it was before the ruling."""
    if not is_own_table(actor, played):
        return ""
    return _OWN if played.match.revision or played.match.status == Status.WAITING else _CUT_SHORT


def require_impartial(
    actor: Player, event: Event, played: TableMatch, roles: Collection[Role] = STAFF_ROLES
) -> None:
    """`roles` are those that have the right to do what the actor is about to."""
    people = people_at(played)
    if actor.pk not in people:
        return
    if other := _other_staff(event, people, roles):
        advice = f"Ask {other.player} or another of the staff to do this."
        if played.match.is_over_the_board and not played.match.revision:
            advice += " You can also report the scores as a player, for another to confirm."
        raise Refusal("own_case", f"You or your bot play at this table. {advice}")


def require_not_own_sanction(actor: Player, event: Event, team: Lineup) -> None:
    people = {person for one in team.players for person in (one.pk, one.owner_id) if person}
    if actor.pk in people and (other := _other_staff(event, people, STAFF_ROLES)):
        advice = f"Ask {other.player} or another of the staff to revoke it."
        raise Refusal("own_case", f"This was given to you or your bot. {advice}")


def require_may_remove(
    actor: Player, record: Record, entries: Collection[int], roles: Collection[Role]
) -> None:
    """Taking an opponent out of a match that is on is a ruling on it too."""
    for played, _ in _opponents_among(actor, record, entries):
        require_impartial(actor, record.event, played, roles)


def log_removal(actor: Player | None, record: Record, entries: Collection[int]) -> None:
    """`record` is as it was before they were taken out."""
    if actor is None:
        return
    for played, opponents in _opponents_among(actor, record, entries):
        text = "Took {who} out of {match}." + remark(actor, played)
        details: dict[str, audit.Detail] = {"who": opponents, "match": played.title}
        audit.record(
            actor, record.event, "opponent-removed", text, reason="", is_public=True, **details
        )


def _opponents_among(
    actor: Player, record: Record, entries: Collection[int]
) -> Iterator[tuple[TableMatch, list[Player]]]:
    running = {played.match_id: played for played in record.running()}
    seats = Seat.objects.filter(Q(player=actor) | Q(player__owner=actor), match__in=running)
    own = set(seats.values_list("match", flat=True))
    for played in (one for key, one in running.items() if key in own):
        leaving = [record.roster[entry] for entry in played.sides if entry in entries]
        opponents = [
            player
            for team in leaving
            if all(actor.pk not in (one.pk, one.owner_id) for one in team.players)
            for player in team.players
        ]
        if opponents:
            yield played, opponents


def _other_staff(event: Event, besides: set[int], roles: Collection[Role]) -> Membership | None:
    staff = Membership.objects.filter(
        organization=event.organization_id,
        role__in=roles,
        player__deleted_at=None,
        player__banned_at=None,
        player__user__is_active=True,
    )
    return staff.exclude(player__in=besides).select_related("player").order_by("pk").first()
