"""Joining and leaving the queues."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.conf import settings

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.matches.stakes import playing_for_stakes
from tournaments.messages import Person, Wording
from tournaments.notices.words import in_words
from tournaments.players.conduct import require_good_standing, require_person
from tournaments.players.finding import HOW_TO_NAME, account_named
from tournaments.players.models import Player
from tournaments.ranked.models import MissedCheck, Ticket, UsedTicket
from tournaments.ranked.queue import news
from tournaments.ranked.queue.appointments import appointments_of
from tournaments.ranked.queue.catalogue import all_queues, get_queue
from tournaments.ranked.queue.cooldowns import cooldowns_of
from tournaments.ranked.queue.locking import queue_locked
from tournaments.ranked.queue.ready_checks import discard_tickets

_DECLINED = Wording("queue.partner-declined", "{who} cannot be your partner now. Ask someone else.")
_PARTNER_GONE = Wording("queue.partner-gone", "Your partner can no longer play. Ask someone else.")


@dataclass(frozen=True, slots=True)
class Application:
    player: Player
    queues: Sequence[str]
    partner: Player | None = None


def join_queues(player: Player, queues: Sequence[str], partner_name: str = "") -> None:
    """Adds to the player's queues. For teams, a named partner is invited; no name takes anyone."""
    partner = _find_partner(partner_name) if partner_name.strip() else None
    _join(Application(player, queues, partner))


def queue_again(player: Player, match_id: str) -> None:
    """Joins all that the player waited for before this match, with the same partner."""
    used = player.used_tickets.filter(match=match_id).first()
    if used is None:
        raise Refusal("not_seated", "You did not queue for this match. Choose a queue instead.")
    _join(Application(player, [key for key in used.queues if key in all_queues()], used.partner))


def accept_invitation(player: Player, inviter_id: int) -> None:
    with queue_locked():
        invitation = _invitation(player, inviter_id)
        _join(Application(player, _for_teams(invitation.queues), invitation.player))


def decline_invitation(player: Player, inviter_id: int) -> None:
    with queue_locked():
        invitation = _invitation(player, inviter_id)
        leave_queues(invitation.player, _for_teams(invitation.queues))
        news.tell([inviter_id], _DECLINED(who=Person(player.pk)))


@queue_locked()
def leave_queues(player: Player, queues: Collection[str] | None = None) -> None:
    """These, or all. It costs nothing, even during a ready check, which it then declines."""
    ticket = Ticket.objects.filter(player=player).select_related("ready_check").first()
    if ticket is None:
        return
    kept = [key for key in ticket.queues if queues is not None and key not in queues]
    if not kept or (ticket.ready_check and ticket.ready_check.queue not in kept):
        discard_tickets([ticket])
    else:
        partner_id = ticket.partner_id if _for_teams(kept) else None
        Ticket.objects.filter(player=player).update(queues=kept, partner=partner_id)
    news.note_change()


def note_presence(player_ids: Collection[int]) -> None:
    """Keeps their tickets from lapsing."""
    Ticket.objects.filter(player__in=player_ids).update(seen_at=clock.now())


@queue_locked()
def end_queueing(player: Player) -> None:
    """For an account that is banned or deleted. Nobody goes on waiting for it as a partner."""
    leave_queues(player)
    for ticket in Ticket.objects.filter(partner=player).select_related("player"):
        leave_queues(ticket.player, _for_teams(ticket.queues))
        news.tell([ticket.pk], _PARTNER_GONE())
    UsedTicket.objects.filter(partner=player).update(partner=None)


@queue_locked()
def forget_queueing(player: Player) -> None:
    """For an account that is deleted."""
    end_queueing(player)
    UsedTicket.objects.filter(player=player).delete()
    MissedCheck.objects.filter(player=player).delete()


@queue_locked()
def issue_tickets(applications: Sequence[Application]) -> None:
    """For all or for none, with the same few queries however many there are."""
    player_ids = [one.player.pk for one in applications]
    _require_free(player_ids)
    now, held = clock.now(), Ticket.objects.in_bulk(player_ids)
    tickets = []
    for one in applications:
        fresh = Ticket(player=one.player, queues=[], joined_at=now, clock_rate=settings.CLOCK_RATE)
        ticket = held.get(one.player.pk, fresh)
        if ticket.ready_check_id:
            raise Refusal("called", "A match has been found for you. Answer that first.")
        ticket.queues = [key for key in all_queues() if key in (*ticket.queues, *one.queues)]
        ticket.seen_at = now
        if _for_teams(one.queues):
            ticket.partner = one.partner
        tickets.append(ticket)
    UsedTicket.objects.filter(player__in=player_ids, holds_player=True).update(holds_player=False)
    Ticket.objects.bulk_create(
        tickets,
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["queues", "partner", "seen_at"],
    )
    news.note_change()


@queue_locked()
def _join(application: Application) -> None:
    player, partner = application.player, application.partner
    require_person(player, "Ranked play is")
    if player.user_id is None:
        raise Refusal("account_needed", "Ranked play is for people with an account. Sign up first.")
    require_good_standing(player)
    if not [get_queue(key) for key in application.queues]:
        raise Refusal("no_such_queue", "Choose at least one queue.")
    if partner == player:
        raise Refusal("bad_partner", "That is you. Name someone else, or take any partner.")
    if partner and not _for_teams(application.queues):
        raise Refusal("bad_partner", "Only a queue for teams takes a partner.")
    issue_tickets([application])
    if partner and not Ticket.objects.filter(player=partner, partner=player).exists():
        news.invite(player, partner)


def _require_free(player_ids: Collection[int]) -> None:
    if playing_for_stakes(player_ids):
        raise Refusal("still_playing", "Finish your match first, and then queue.")
    for appointment in appointments_of(player_ids).values():
        (what,) = in_words([appointment])
        raise Refusal("expected_elsewhere", f"{what} Queue after it, or withdraw from it.")
    for cooldown in cooldowns_of(player_ids).values():
        minutes = math.ceil((cooldown.until - clock.now()).total_seconds() / 60)
        raise Refusal("cooldown", f"{cooldown.reason}. You can queue again in {minutes} min.")


def _find_partner(name: str) -> Player:
    partner = account_named(name)
    if partner is None or partner.banned_at:
        raise Refusal(
            "bad_partner", f"Nobody can play under that name. Check its spelling. {HOW_TO_NAME}"
        )
    return partner


def _invitation(player: Player, inviter_id: int) -> Ticket:
    invitation = Ticket.objects.filter(player=inviter_id, partner=player).first()
    if invitation is None:
        raise Refusal("no_invitation", "That invitation has been withdrawn. Send one of your own.")
    return invitation


def _for_teams(queues: Collection[str]) -> list[str]:
    return [key for key, queue in all_queues().items() if key in queues and queue.has_teams]
