"""One person with two entries, such as someone on the list who also pressed Join.

A name proves nothing, so only the person's own card or an organizer can make the two one.
"""

from games.refusal import Refusal
from tournaments.events.actions.entrants import claims
from tournaments.events.actions.entrants.claims import member_of
from tournaments.events.changes import changing, require_not_over
from tournaments.events.decisions.leaving import is_seeded
from tournaments.events.decisions.withdrawals import take_out
from tournaments.events.entries.entry_invitations import use_up
from tournaments.events.entries.names import rename, taken_names
from tournaments.events.entries.place_moves import move_place
from tournaments.events.entries.registration import note_arrival
from tournaments.events.entries.selection import inform
from tournaments.events.models import Claim, Entry, EntryPlayer, Event, LeftOut, Seeding, Side
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.held_draws import held_draw
from tournaments.events.reads.lineups import Lineup
from tournaments.events.staff_actions import organizer_action
from tournaments.formats.facts import GONE, Status
from tournaments.matches.listings import started_among
from tournaments.matches.models import Seat
from tournaments.messages import Person, Wording
from tournaments.organizations import audit
from tournaments.players.former_names import remember
from tournaments.players.guests import made_up_name
from tournaments.players.lookalikes import NameSet
from tournaments.players.models import Player
from tournaments.players.names import distinct

_JOINED = Wording("entry.merged", "You were in {event} twice. You now have one entry, as {who}.")


@organizer_action
def merge_entries(actor: Player, event: Event, player_id: int, other_id: int) -> Player:
    """Joins two entries of one person, unless both have played.

    The reply is the player who has the entry that stays.
    """
    require_not_over(event)
    one, other = member_of(event, player_id), member_of(event, other_id)
    if one is None or other is None:
        raise Refusal("no_entrant", "One of them is no longer in this event. Look again.")
    unused = claims.unused_claims(event).filter(player__in=(player_id, other_id))
    unheld = set(unused.values_list("player", flat=True))

    def hold(member: EntryPlayer) -> tuple[bool, bool, int]:
        """An account, or else the device that came last: an earlier one may be lost."""
        is_held = member.player_id not in unheld
        return not member.player.is_guest, is_held, member.pk if is_held else -member.pk

    own, double = sorted((one, other), key=hold, reverse=True)
    person = _merge(actor, event, own, double)
    word = _JOINED(event=event.name, who=Person(person.player_id, event.pk))
    inform(event, [Lineup(person.entry, (person.player,))], word, is_aside=True)
    return person.as_entered()


def own_entry_beside(actor: Player | None, claim: Claim) -> EntryPlayer | None:
    """The entry that whoever opens a card has already, if it is not the card's."""
    return member_of(claim.event, actor.pk) if actor and actor != claim.player else None


def looks_like_double(own: EntryPlayer, listed: EntryPlayer | LeftOut) -> bool:
    """Whether the name that they joined under is the card's, or was until "(2)" was added."""
    names = NameSet([own.name, own.name.rpartition(" (")[0] or own.name, own.player.name])
    return listed.name in names and not own.event.claims.filter(player=own.player).exists()


def use_card(actor: Player | None, secret: str, *, is_same_person: bool = False) -> Player:
    """As `claims.claim_place`. For someone who has joined as well, it makes the two entries one."""
    with changing(claims.find_place(secret)[0].event_id, by=actor) as event:
        claim, listed = claims.find_place(secret)
        own = own_entry_beside(actor, claim)
        if not (actor and own and (is_same_person or looks_like_double(own, listed))):
            return claims.claim_place(actor, secret)
        claims.require_usable(actor, claim)
        if isinstance(listed, LeftOut):
            listed.delete()
            _pass_claim(event, claim, actor)
            rename(event, actor.pk, distinct(listed.name, taken_names(event, besides=actor)))
        else:
            note_arrival(event, _merge(actor, event, own, listed).entry)
        audit.record(actor, event, "place-claimed", "Claimed a place by its personal link.")
        return actor


def _merge(actor: Player, event: Event, own: EntryPlayer, double: EntryPlayer) -> EntryPlayer:
    """The player of `own` ends up in the entry that stays, under the name from the list."""
    _require_one_person(own, double)
    holder = own.player
    cards = {one.player_id: one for one in event.claims.filter(player__in=(holder, double.player))}
    listed = min((own, double), key=lambda one: (one.player_id not in cards, one.pk))
    kept = _entry_to_keep(event, own, double, listed)
    spare = double if kept is own else own
    name, spare_name = listed.name, (double if listed is own else own).name
    if is_seeded(event, spare.entry) and event.team_size > 1:
        message = f"{spare.name} has a partner, who would be out too. Use a substitute instead."
        raise Refusal("has_partner", message)
    card = cards.get(listed.player_id)
    known = double.player.former_names.filter(event=event.pk).values_list("name", flat=True)
    remember(holder, [*known, spare_name], event.pk)
    if card and card.player_id != holder.pk:
        _pass_claim(event, card, holder)
    _keep_the_better(kept.entry, spare.entry)
    _remove(actor, event, spare, holder)
    if kept is double:
        move_place(event, kept, holder)
    if stays := EntryPlayer.objects.filter(pk=spare.pk).first():
        rename(event, holder.pk, "")  # No two names may be alike, even while they are swapped.
        rename(event, stays.player_id, spare_name)
    rename(event, holder.pk, name)
    use_up(event, holder)
    text, is_public = "Joined two entries of {who} into one.", stays is not None
    audit.record(actor, event, "entries-merged", text, who=holder, is_public=is_public)
    return EntryPlayer.objects.select_related("player", "entry").get(pk=kept.pk)


def _require_one_person(own: EntryPlayer, double: EntryPlayer) -> None:
    if own.entry_id == double.entry_id:
        raise Refusal("same_entry", "That is the same entry. Choose the other one.")
    if own.player.is_bot or double.player.is_bot:
        raise Refusal("not_a_person", "A bot's entry cannot be joined with another.")
    if not double.player.is_guest:
        message = "Both entries belong to accounts. Withdraw the one that is not wanted."
        raise Refusal("two_accounts", message)
    if any(
        one.entry.status == Status.DISQUALIFIED or one.entry.is_struck_off for one in (own, double)
    ):
        raise Refusal("disqualified", "One of these entries is disqualified, so they stay apart.")


def _entry_to_keep(
    event: Event, own: EntryPlayer, double: EntryPlayer, listed: EntryPlayer
) -> EntryPlayer:
    """The one that has played, or else the one with a place. Before the start, that on the list."""
    played = _have_played(event, [own.entry_id, double.entry_id])
    if {own.entry_id, double.entry_id} <= played:
        raise Refusal(
            "both_played",
            f"{own.name} and {double.name} have both played, so their results cannot be joined. "
            "An organizer can withdraw one of them, and its results stay.",
        )
    usual = own if event.is_running else listed  # Then nobody has to change tables.

    def worth(member: EntryPlayer) -> tuple[bool, ...]:
        entry = member.entry
        is_in = not entry.is_pending, not entry.is_waiting, entry.status not in GONE
        return entry.pk in played, *is_in, member is usual

    return max((own, double), key=worth)


def _have_played(event: Event, entries: list[int]) -> set[int]:
    """With those who are playing now. A table that still waits for someone has not begun."""
    if not event.is_running:
        return set()
    record, played = Excerpt(event, entries=entries), set()
    in_play = started_among(one.match_id for one in record.running())
    left = Seat.objects.filter(match__in=in_play, has_left=True)
    gone = set(left.values_list("match", "number"))
    for match in record.all_matches():
        parts = record.parts_in(match)
        played |= {entry for entry, side in parts.items() if side.part.has_played}
        if match.match_id in in_play:
            for entry, seats in match.seats_by_entry.items():
                if any((match.match_id, seat) not in gone for seat in seats):
                    played.add(entry)
    return played


def _keep_the_better(kept: Entry, spare: Entry) -> None:
    kept.checked_in_at = kept.checked_in_at or spare.checked_in_at
    kept.hand_seed = kept.hand_seed or spare.hand_seed
    kept.save(update_fields=["checked_in_at", "hand_seed"])


def _remove(actor: Player, event: Event, spare: EntryPlayer, holder: Player) -> None:
    """One that has been drawn must stay in the draws. It is withdrawn, and is nobody's."""
    entry, player = spare.entry, spare.player
    if is_seeded(event, entry) and _is_last_and_undrawn(event, entry):
        Seeding.objects.filter(entry=entry).delete()
        Entry.objects.filter(pk=entry.pk).update(is_waiting=True)
        entry.is_waiting = True
    if is_seeded(event, entry):
        # It is erased with the person, as a guest whom they once were is.
        player = Player.objects.create(name=made_up_name(), signed_in_as=holder)
        move_place(event, spare, player, is_same_person=False)
    take_out(event, [Lineup(entry, (player,))], by=actor)


def _is_last_and_undrawn(event: Event, entry: Entry) -> bool:
    """A latecomer who has had no table yet can go without changing anyone's seed."""
    last = Seeding.objects.filter(stage__event=event).order_by("stage__number", "seed").last()
    is_last = last is not None and last.entry_id == entry.pk and entry.seedings.count() == 1
    is_named = (
        Side.objects.filter(entry=entry).exists() or event.sanctions.filter(entry=entry).exists()
    )
    return is_last and not is_named and held_draw(event) is None


def _pass_claim(event: Event, claim: Claim, holder: Player) -> None:
    claims.retract_link(claim)
    event.claims.filter(player=holder).delete()
    claim.player, claim.is_open = holder, False
    claim.save()
