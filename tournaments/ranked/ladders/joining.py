"""Coming onto a ladder, at the bottom, and going off it."""

from django.db.models import BigIntegerField, Exists, F, OuterRef, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from games.refusal import Refusal
from tournaments.events.settings.terms import time_zones
from tournaments.messages import Wording
from tournaments.organizations.models import AuditEntry, Membership
from tournaments.organizations.roles import role_of
from tournaments.players.conduct import require_good_standing, require_person
from tournaments.players.models import Player
from tournaments.ranked.ladders import endings, invitations, news, places
from tournaments.ranked.ladders.changes import (
    changing,
    involving,
    locked_challenges,
    own_rung,
    require_open,
)
from tournaments.ranked.models import Ladder, LadderInvitation, Move, Rung

_NO_MEMBER = Wording(
    "ladder.no-member",
    "You have lost your place, because you are no longer a member of {organization}.",
)
_BANNED = Wording(
    "ladder.banned", "You have lost your place, because {organization} has banned you."
)


def join_ladder(actor: Player, ladder_id: str, time_zone: str = "") -> Rung:
    """Joining twice is joining once. It is also how an invitation is accepted."""
    with changing(ladder_id) as ladder:
        require_open(ladder)
        if rung := ladder.rungs.filter(player=actor).first():
            return rung
        require_welcome(actor, ladder)
        if not invitations.invitation_for(actor, ladder):
            _require_admitted(actor, ladder)
        rung = take_on(ladder, actor)
        note_zone(actor, ladder, time_zone)
        return rung


def leave_ladder(actor: Player, ladder_id: str) -> None:
    with changing(ladder_id) as ladder:
        drop(own_rung(actor, ladder), Move.Kind.LEFT)


def drop_the_banned() -> None:
    """An organization bans from one of its events, which know nothing of ladders."""
    _drop_all(Rung.objects.filter(ladder__organization__bans__player=F("player")), _BANNED)


def drop_earlier_leavers() -> None:
    """Under the first release, a place on a ladder for members outlived the membership.

    Someone who was never a member, or was let on after leaving, is there by an organizer's choice.
    """
    of_club = Q(organization=OuterRef("ladder__organization"))
    joinings = Move.objects.filter(
        ladder=OuterRef("ladder"), player=OuterRef("player"), kind=Move.Kind.JOINED
    )
    logged = AuditEntry.objects.filter(of_club, created_at__gte=OuterRef("joined_at")).alias(
        removed=Cast(KT("details__who__players__0"), BigIntegerField())
    )
    left = Q(action="member-left", actor=OuterRef("player"))
    removed = Q(action="member-removed", removed=OuterRef("player"))
    leavers = Rung.objects.annotate(joined_at=joinings.order_by("-pk").values("created_at")[:1])
    leavers = leavers.filter(
        ~Exists(Membership.objects.filter(of_club, player=OuterRef("player"))),
        Exists(logged.filter(left | removed)),
        ladder__admission=Ladder.Admission.MEMBERS,
    )
    _drop_all(leavers, _NO_MEMBER)


def _drop_all(rungs: QuerySet[Rung], why: Wording) -> None:
    standing = rungs.filter(ladder__closed_at=None)
    for rung_id, ladder_id in standing.values_list("pk", "ladder"):
        with changing(ladder_id) as ladder:
            if standing.filter(pk=rung_id).exists():
                rung = ladder.rungs.get(pk=rung_id)
                drop(rung, Move.Kind.LEFT)
                word = why(organization=ladder.organization.mention)
                news.tell(ladder, [rung.player], "ladder-place", word)


def drop_former_member(instance: Membership, **_signal: object) -> None:
    """A place on a ladder for members goes with the membership."""
    organization, player = instance.organization, instance.player
    ladders = organization.ladders.filter(
        admission=Ladder.Admission.MEMBERS, closed_at=None, organization__closed_at=None
    )
    # Each is locked, or the player could be joining one at this moment.
    for ladder_id in ladders.order_by("pk").values_list("pk", flat=True):
        with changing(ladder_id) as ladder:
            invitations.close(ladder, player.pk, LadderInvitation.Status.WITHDRAWN)
            if rung := ladder.rungs.filter(player=player).first():
                drop(rung, Move.Kind.LEFT)
                word = _NO_MEMBER(organization=organization.mention)
                news.tell(ladder, [player], "ladder-place", word)


def forget_climber(player: Player) -> None:
    """For a deleted account. A closed ladder's order stays as it was."""
    standing = player.rungs.filter(ladder__closed_at=None).order_by("ladder")
    for ladder_id in standing.values_list("ladder", flat=True):
        with changing(ladder_id) as ladder:
            if rung := ladder.rungs.filter(player=player).first():
                drop(rung, Move.Kind.LEFT)
    player.rungs.update(time_zone="")
    player.vacations.all().delete()
    LadderInvitation.objects.filter(player=player).delete()


def call_off_challenges(rung: Rung) -> None:
    for challenge in locked_challenges(rung.ladder).filter(involving(rung.player), ended_at=None):
        endings.cut_short(challenge)


def drop(rung: Rung, kind: Move.Kind) -> None:
    """The place goes first, so that the others in their challenges are told their new places."""
    places.take_off(rung, kind)
    call_off_challenges(rung)


def take_on(ladder: Ladder, player: Player) -> Rung:
    # A defender who came back at the bottom would leave their challenger nothing to win.
    if ladder.challenges.filter(involving(player), ended_at=None).exists():
        raise Refusal("challenge_open", "Finish your match on this ladder before you join again.")
    invitations.use_up(ladder, player)
    return places.put_on(ladder, player)


def require_welcome(player: Player, ladder: Ladder) -> None:
    ladder.require_shown()
    require_person(player, "Ladders are")
    if player.user_id is None:
        raise Refusal("account_needed", "Sign up first: ladders are for accounts.")
    require_good_standing(player)
    if ladder.organization.bans.filter(player=player).exists():
        raise Refusal(
            "banned",
            f"{player} is banned by {ladder.organization}. Only its organizers can lift the ban.",
        )


def note_zone(player: Player, ladder: Ladder, time_zone: str) -> None:
    if time_zone in time_zones():
        ladder.rungs.filter(player=player).update(time_zone=time_zone)


def _require_admitted(actor: Player, ladder: Ladder) -> None:
    if ladder.admission == Ladder.Admission.ADDED:
        raise Refusal("not_admitted", "Ask an organizer to invite you to this ladder.")
    if ladder.admission == Ladder.Admission.MEMBERS and not role_of(actor, ladder.organization_id):
        raise Refusal("not_admitted", f"Become a member of {ladder.organization} first.")
    last = ladder.moves.filter(player=actor).order_by("pk").last()
    if last and last.kind == Move.Kind.REMOVED:
        raise Refusal("not_admitted", "An organizer removed you. Ask one to invite you again.")
