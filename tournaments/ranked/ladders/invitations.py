"""An organizer asks someone onto a ladder. They accept by joining it."""

from django.db.models import QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.messages import Person, Wording
from tournaments.notices.approval import send_invitations
from tournaments.notices.outbox import retract_notices
from tournaments.organizations import audit, place_offers
from tournaments.organizations.models.place_offers import PlaceOffer
from tournaments.players.models import Player
from tournaments.ranked.ladders import news
from tournaments.ranked.ladders.changes import changing
from tournaments.ranked.models import Ladder, LadderInvitation

Status = LadderInvitation.Status
KIND = "ladder-invited"

_INVITED = Wording("ladder.invited", "{who} invites you to join this ladder.")


def open_invitations() -> QuerySet[LadderInvitation]:
    standing = LadderInvitation.objects.filter(
        status=Status.OPEN, ladder__closed_at=None, ladder__hidden_at=None
    )
    return standing.select_related("ladder", "player", "invited_by").order_by("pk")


def invitation_for(player: Player | None, ladder: Ladder) -> LadderInvitation | None:
    return open_invitations().filter(ladder=ladder, player=player).first() if player else None


def invitations_to(ladder: Ladder) -> QuerySet[LadderInvitation]:
    """For its organizers: who has yet to answer, and who has declined."""
    sent = ladder.invitations.exclude(status=Status.WITHDRAWN)
    return sent.select_related("ladder", "player", "invited_by").order_by("pk")


def invite(actor: Player, ladder: Ladder, player: Player) -> None:
    """Twice is as once, and only the first is mailed. The caller holds the ladder's lock."""
    earlier = ladder.invitations.filter(player=player).first()
    if earlier and earlier.is_open:
        return
    place_offers.require_may_invite(actor, player, earlier, LadderInvitation.objects.all())
    ladder.invitations.update_or_create(
        player=player,
        defaults={"invited_by": actor, "status": Status.OPEN, "changed_at": clock.now()},
    )
    word = _INVITED(who=Person(actor.pk))
    send_invitations(actor, [news.notice_of(ladder, player, KIND, word, by_mail=earlier is None)])
    text = "Invited {who} to the ladder {ladder}."
    audit.record(
        actor, ladder.organization, place_offers.TO_LADDER, text, who=player, ladder=ladder.name
    )


def decline_invitation(actor: Player, ladder_id: str) -> None:
    with changing(ladder_id) as ladder:
        if not close(ladder, actor.pk, Status.DECLINED):
            raise Refusal("invitation_gone", "You have no open invitation to this ladder.")
        text = "Declined to join the ladder {ladder}."
        audit.record(actor, ladder.organization, "ladder-declined", text, ladder=ladder.name)


def close(ladder: Ladder, player_id: int, status: PlaceOffer.Status) -> Player | None:
    """Whose invitation it was, if it was open."""
    theirs = ladder.invitations.filter(player=player_id, status=Status.OPEN)
    if (invitation := theirs.select_related("player").first()) is None:
        return None
    place_offers.set_status(theirs, status)
    retract_notices([player_id], path=ladder.get_absolute_url(), kinds=[KIND])
    return invitation.player


def use_up(ladder: Ladder, player: Player) -> None:
    if ladder.invitations.filter(player=player).delete()[0]:
        retract_notices([player], path=ladder.get_absolute_url(), kinds=[KIND])
