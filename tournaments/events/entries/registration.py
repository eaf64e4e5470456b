"""Who gets a place: registration, the cap with its waitlist, and check-in.

The caller of whatever writes holds the event's lock. Everyone enters at the back of the waitlist,
and whatever frees a place calls `fill_places` in the same transaction, so nobody jumps the queue.
"""

from collections.abc import Collection, Sequence
from math import inf

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events import news
from tournaments.events.changes import ask_for_next, make_due
from tournaments.events.entries import entry_invitations, left_out, teams
from tournaments.events.entries.roster import enter
from tournaments.events.models import Entry, EntryInvitation, Event, LeftOut, Seeding
from tournaments.events.news import News
from tournaments.events.reads.downtime import downtime_since
from tournaments.events.reads.eligibility import admits_late_entry, free_places, has_room_in_draws
from tournaments.events.reads.lineups import (
    Lineup,
    read_everyone,
    read_lineups,
    read_pending,
    read_waitlist,
)
from tournaments.events.reads.outline import Outline
from tournaments.events.settings.terms import MOST_ENTRANTS
from tournaments.messages import Wording, sentences
from tournaments.players.barred_names import require_not_barred
from tournaments.players.conduct import require_good_standing

_NO_PLACE = Wording("entry.no-place", "No place came free in {event}, but you can watch.")
_NOT_APPROVED = Wording("entry.not-approved", "Your entry to {event} was not approved in time.")
_ABSENT = Wording(
    "entry.not-checked-in", "{event} has started without you: you had not checked in."
)
_LEFT_OUT = {
    LeftOut.Reason.NO_PLACE: _NO_PLACE,
    LeftOut.Reason.NOT_APPROVED: _NOT_APPROVED,
    LeftOut.Reason.NOT_CHECKED_IN: _ABSENT,
}
_PROMOTED = Wording("entry.promoted", "A place has come free in {event}, and it is yours.")
_KEEP_IT = Wording("entry.check-in-to-keep", "Check in now to keep it.")


def fill_places(event: Event, newcomers: Collection[Entry] = ()) -> None:
    """Promotes from the waitlist in order, or closes it once it is too late for anyone.

    The `newcomers` never knew that they waited, so they are not told of a place.
    """
    waiting = event.entries.filter(is_waiting=True)
    if not event.needs_approval:
        waiting.filter(is_pending=True).update(is_pending=False)
    if not event.is_yet_to_start:
        # Those who are asked to be substitutes can come in until the end.
        sent = entry_invitations.invitations_to(event)
        invited = sent.filter(status=EntryInvitation.Status.OPEN, replaces=None)
        invited = invited if event.is_running else invited.none()
        if not (waiting.exists() or invited.exists()):
            return
        if not admits_late_entry(Outline(event)):
            _turn_away(event, list(read_waitlist(event).values()), LeftOut.Reason.NO_PLACE)
            _turn_away(event, list(read_pending(event).values()), LeftOut.Reason.NOT_APPROVED)
            entry_invitations.close(event, list(invited), EntryInvitation.Status.LAPSED)
            return
    free = int(max(0, min(free_places(event), MOST_ENTRANTS)))
    next_in_line = waiting.filter(is_pending=False).order_by("pk").values_list("pk", flat=True)
    promoted = list(read_lineups(event, list(next_in_line[:free])).values())
    _promote(event, promoted, newcomers)
    if promoted and event.is_running:
        teams.give_partners(event)
        _seed_latecomers(event)


def admit(event: Event, newcomers: Collection[Entry]) -> None:
    """Gives them places while there are any, from which the next draw takes them."""
    fill_places(event, newcomers)
    if event.is_running:
        make_due(event.pk)


def note_arrival(event: Event, entry: Entry) -> None:
    """Whoever acts on their place while check-in is open is evidently here."""
    if event.is_checking_in:
        event.entries.filter(pk=entry.pk, checked_in_at=None).update(checked_in_at=clock.now())


def starting_field(event: Event) -> list[Lineup]:
    """Who would play if it started now. Those without a partner share places from then on."""
    seats = (event.max_entrants or inf) * event.team_size
    needs_check_in = _needs_check_in(event)
    field = []
    for team in read_everyone(event):
        is_ready = not team.entry.is_pending and (team.is_checked_in or not needs_check_in)
        if is_ready and 0 < team.headcount <= seats:
            seats -= team.headcount
            field.append(team)
    return field


def count_entrants(event: Event) -> int:
    """The size of the starting field once everyone has a partner."""
    return -(-sum(team.headcount for team in starting_field(event)) // event.team_size)


def close_check_in(event: Event) -> None:
    """Makes the starting field the roster."""
    field = starting_field(event)
    if _needs_check_in(event):
        absent = [team for team in read_everyone(event) if not team.is_checked_in]
        _turn_away(event, absent, LeftOut.Reason.NOT_CHECKED_IN)
    _promote(event, [team for team in field if team.entry.is_waiting])


def close_waitlist(event: Event) -> None:
    """At the event's end. Those who still waited can go on opening it, to see what became of it."""
    for reason, waited in (
        (LeftOut.Reason.NO_PLACE, read_waitlist(event)),
        (LeftOut.Reason.NOT_APPROVED, read_pending(event)),
    ):
        left_out.note(event, list(waited.values()), reason)
    event.entries.filter(is_waiting=True).delete()


def readmit(event: Event, missed: LeftOut) -> Lineup:
    """Gives someone who was left out a place, with their partner. They had registered in time."""
    if not has_room_in_draws(Outline(event)):
        message = "The draws cannot take anyone more. Substitute them for someone who has a place."
        raise Refusal("too_late", message)
    if free_places(event) < 1:
        raise Refusal("event_full", "The event is full. Allow more entrants first, under Edit.")
    rows = (one for one in left_out.left_out_of(event) if one.former_entry == missed.former_entry)
    players = [one.as_entered() for one in rows]
    require_not_barred(*(player.name for player in players))
    require_good_standing(*players)
    if event.organization.bans.filter(player__in=players).exists():
        raise Refusal("banned", "They are banned from your events. Unban them first.")
    (entry,) = enter(event, [players])
    teams.give_partners(event)
    _seed_latecomers(event)
    make_due(event.pk)
    return Lineup(entry, tuple(players))


def _needs_check_in(event: Event) -> bool:
    """Not at a start that comes before check-in opens, nor if the site was down for most of it."""
    if not (event.is_checking_in and event.check_in_at):
        return False
    return 2 * downtime_since(event, event.check_in_at) <= clock.now() - event.check_in_at


def _promote(event: Event, promoted: Sequence[Lineup], newcomers: Collection[Entry] = ()) -> None:
    Entry.objects.filter(pk__in=[team.id for team in promoted]).update(is_waiting=False)
    starts_at = event.starts_at if event.is_scheduled and event.starts_at > clock.now() else None

    def good_news(team: Lineup) -> News:
        word = _PROMOTED(event=event.name)
        if starts_at and event.is_checking_in and not team.is_checked_in:
            word = sentences(word, _KEEP_IT())
        return News("event-promoted", word, starts_at, by_mail=True)

    unaware = set(newcomers)
    news.tell(event, ((team, good_news(team)) for team in promoted if team.entry not in unaware))


def _turn_away(event: Event, refused: Sequence[Lineup], reason: LeftOut.Reason) -> None:
    left_out.note(event, refused, reason)
    Entry.objects.filter(pk__in=[team.id for team in refused]).delete()
    news.tell_all(event, refused, News("event-no-place", _LEFT_OUT[reason](event=event.name)))


def _seed_latecomers(event: Event) -> None:
    stage = event.stages.get(number=1)
    late = event.entries.filter(is_waiting=False, seedings=None).order_by("pk")
    Seeding.objects.bulk_create(
        Seeding(stage=stage, entry=entry, seed=seed)
        for seed, entry in enumerate(late, start=stage.seedings.count() + 1)
    )
    if event.visibility == Event.Visibility.INVITED:
        ask_for_next(event)  # The next date of a series invites them too.
