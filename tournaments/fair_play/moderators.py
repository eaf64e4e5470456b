"""Who moderates the site, and the log of what they decide."""

from datetime import datetime

from django.db.models import Q, QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events.wording import one_line
from tournaments.fair_play.models import Decision, Report
from tournaments.fair_play.own_cases import OwnCases, own_case
from tournaments.fair_play.publications import Publication, columns_for
from tournaments.matches.models import Match
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import ORGANIZING_ROLES, lock_organization
from tournaments.players.models import Player

PERMISSION = "fair_play.moderate"


def may_moderate(player: Player) -> bool:
    return bool(player.user and not player.banned_at and player.user.has_perm(PERMISSION))


def all_moderators() -> QuerySet[Player]:
    app, _, codename = PERMISSION.partition(".")
    holds = Q(user__is_superuser=True)
    for way in ("user__user_permissions", "user__groups__permissions"):
        holds |= Q(**{f"{way}__content_type__app_label": app, f"{way}__codename": codename})
    return Player.objects.filter(holds, user__is_active=True, banned_at=None).distinct()


def require_moderator(actor: Player) -> None:
    if not may_moderate(actor):
        raise Refusal("not_moderator", "Only this site's moderators can do that.")


def require_impartial(actor: Player, subject: Player | Publication | Match) -> None:
    """Before every decision, and before a case is shown."""
    require_moderator(actor)
    own = OwnCases(actor)
    if isinstance(subject, Player):
        is_own = own.has_player(subject)
    elif isinstance(subject, Match):
        is_own = own.has_match(subject.pk)
    else:
        is_own = own.has_publication(subject)
    if is_own:
        raise own_case()


def lock_player(actor: Player, player_id: int) -> Player:
    """So that two decisions about one player take turns.

    What they run is locked too: a ban may take it down, and by then events are locked.
    """
    require_moderator(actor)
    player = Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
    if player is None:
        raise Refusal("no_such_player", "There is no such player.")
    require_impartial(actor, player)
    lock_organizations_of(player)
    return player


def lock_organizations_of(player: Player) -> list[Organization]:
    """Those that they help to run."""
    running = player.memberships.filter(role__in=ORGANIZING_ROLES).order_by("organization")
    return [lock_organization(key) for key in running.values_list("organization", flat=True)]


def require_somebody(player: Player) -> None:
    if player.is_house_bot or player.deleted_at:
        raise Refusal("not_a_person", "You cannot do that to a house bot or a deleted account.")


def require_reason(typed: str) -> str:
    if reason := one_line(typed):
        return reason
    raise Refusal("reason_needed", "Give a reason. It goes into the moderators' log.")


def record(
    actor: Player,
    action: Decision.Action,
    subject: Player | Publication | Report,
    reason: str,
    *,
    match: Match | None = None,
    words: str = "",
    until: datetime | None = None,
) -> Decision:
    if isinstance(subject, Report):
        columns = {name: getattr(subject, name) for name in ("kind", "key", "organization")}
        columns |= {"report": subject, "player": subject.accused, "match": subject.match}
    elif isinstance(subject, Player):
        columns = {"player": subject, "match": match}
    else:
        columns = columns_for(subject)
    player = columns.get("player")
    return Decision.objects.create(
        moderator=actor,
        action=action,
        # Free text may name a person, and nothing is kept of one who has deleted their account.
        reason="" if player and player.deleted_at else reason,
        words=words,
        until=until,
        created_at=clock.now(),
        **columns,
    )


def read_log(reader: Player) -> QuerySet[Decision]:
    """The latest first."""
    decisions = OwnCases(reader).other_decisions()
    return decisions.select_related("moderator", "player", "organization").order_by("-pk")
