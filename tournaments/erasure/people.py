"""What is done once a person has been deleted, or has had a name taken away."""

from collections.abc import Collection, Mapping

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry as AdminLogEntry
from django.db.models import CharField, Exists, F, OuterRef, Q, TextField, Value
from django.db.models.functions import Cast, Concat, Lower
from django.utils.text import slugify

from tournaments.erasure.reach import EVENT_OF_MATCH, Reach, holding
from tournaments.erasure.scrubbing import scrub
from tournaments.events.models import Claim
from tournaments.fair_play.models import WithheldName
from tournaments.matches.models import LogEntry, Seat
from tournaments.notices.models import Notice
from tournaments.organizations.models import Organization
from tournaments.organizations.models.organizations import new_slug
from tournaments.players.accounts import delete_player
from tournaments.players.guests import is_made_up
from tournaments.players.lookalikes import fold
from tournaments.players.models import Departure, Player, Renaming
from tournaments.players.names import ANONYMOUS_NAME

NO_ADDRESS = "[address removed]"


def erase_traces(player: Player) -> None:
    """For a deleted player, while their entries and memberships still say where they have been."""
    departure = Departure.objects.filter(player=player).first()
    if departure is None:  # Another worker has just finished it.
        return
    names = _names_in_events(player) | set(player.former_names.values_list("name", flat=True))
    names = {name for name in names if not is_made_up(name)}
    addresses = _own_addresses(departure)
    given = player.claims.exclude(email="").values_list("email", flat=True)
    replacements = dict.fromkeys(names, player.name) | dict.fromkeys(
        [*addresses, *given], NO_ADDRESS
    )
    reach = Reach.of(player)
    scrub(player, replacements, reach)
    _replace_slugs(reach, names)
    _rename_earlier_seats(player, reach, names, "")
    _forget_move_ids(player, names)
    _forget_addresses(addresses, names)
    if departure.account_id:
        _clear_admin_log(player, departure.account_id)
    WithheldName.objects.filter(member__player=player).delete()
    player.former_names.all().delete()


def settle_renaming(renaming_id: int) -> None:
    renaming = Renaming.objects.select_related("player__user").filter(pk=renaming_id).first()
    if renaming is None:
        return
    player, event_id = renaming.player, renaming.event
    former = player.former_names.filter(event=event_id) if event_id else player.former_names.all()
    rows = dict(former.values_list("pk", "name"))
    names = {name for name in rows.values() if not is_made_up(name)}
    if not event_id:
        names -= {player.own_name, player.user.username if player.user else ""}
    reach = Reach([event_id]) if event_id else Reach.of(player)
    replacements = {name: NO_ADDRESS if _is_address(name) else renaming.name for name in names}
    is_erased = renaming.name == ANONYMOUS_NAME  # By an organizer, and not renamed by a moderator.
    scrub(player, replacements, reach, spare_evidence=not is_erased)
    _replace_slugs(reach, names)
    _rename_earlier_seats(player, reach, names, renaming.name)
    if is_erased:  # Otherwise the moderators' records hold them, until the player is deleted.
        player.former_names.filter(pk__in=rows).delete()
        WithheldName.objects.filter(member__player=player, member__event=event_id).delete()
    renaming.delete()


def _is_address(name: str) -> bool:
    return "." in name.partition("@")[2]


def _names_in_events(player: Player) -> set[str]:
    withheld = WithheldName.objects.filter(member__player=player)
    held = (
        (player.entered.all(), "name"),
        (player.seats.all(), "alias"),
        (player.bans.all(), "name"),
        (withheld, "name"),
    )
    return {
        name for rows, field in held for name in rows.values_list(field, flat=True).distinct()
    } - {""}


def _own_addresses(departure: Departure) -> dict[str, bool]:
    """Anybody can type any address, so one that another account has confirmed is not theirs."""
    confirmed = EmailAddress.objects.filter(email__in=departure.addresses, verified=True)
    taken = set(confirmed.values_list("email", flat=True))
    return {address: sure for address, sure in departure.addresses.items() if address not in taken}


def _replace_slugs(reach: Reach, names: Collection[str]) -> None:
    slugs = {slugify(name.replace("_", " ")) for name in names} - {""}
    for organization in Organization.objects.filter(pk__in=reach.own_organizations):
        if any(f"-{slug}-" in f"-{organization.slug}-" for slug in slugs):
            Organization.objects.filter(pk=organization.pk).update(slug=new_slug())
    if reach.own_organizations and slugs:
        pages = Organization.objects.values(
            page=Concat(Value("/organizations/"), "slug", Value("/"), output_field=CharField())
        )
        about = Notice.objects.filter(holding("path", slugs), path__startswith="/organizations/")
        about.exclude(path__in=pages).update(path="")


def _rename_earlier_seats(player: Player, reach: Reach, names: Collection[str], new: str) -> None:
    """A place that moved to this player left its name on the seats of whoever held it before."""
    for event_id, entry_id in player.entered.filter(event__in=reach.events).values_list(
        "event", "entry"
    ):
        seats = Seat.objects.filter(alias__in=names, **{EVENT_OF_MATCH: event_id})
        partners = Q(player__entered__event=event_id) & ~Q(player=player)
        theirs = seats.filter(match__at_table__sides__contains=[entry_id]).exclude(partners)
        theirs.update(alias=new)


def _forget_move_ids(player: Player, names: Collection[str]) -> None:
    """A program chooses the ids of its moves, and may have put its name into them."""
    if not names:
        return
    own = Seat.objects.filter(player=player, match=OuterRef("match"), number=OuterRef("seat"))
    moves = LogEntry.objects.filter(Exists(own)).alias(id=Cast("body__id", TextField()))
    for move in moves.filter(holding("id", names)):
        LogEntry.objects.filter(pk=move.pk).update(body=move.body | {"id": f"erased-{move.seq}"})


def _forget_addresses(addresses: Mapping[str, bool], names: Collection[str]) -> None:
    """A place that was held for their address under their own name is theirs, and goes too.

    Under another name it may be their child's, and only loses the address.
    """
    if not addresses:
        return
    claims = Claim.objects.alias(address=Lower("email"))
    confirmed = [address for address, is_confirmed in addresses.items() if is_confirmed]
    theirs = claims.filter(
        address__in=confirmed,
        placeholder=F("player"),
        player__entered__folded_name__in=[fold(name) for name in names],
    )
    for claim in theirs.select_related("player"):
        delete_player(claim.player)
    claims.filter(address__in=addresses).update(email="")
    letters = Notice.objects.exclude(address="").alias(to=Lower("address"))
    letters.filter(to__in=addresses).delete()


def _clear_admin_log(player: Player, account_id: int) -> None:
    """Django's administration logs each object that it changes under its name or address."""
    lines = AdminLogEntry.objects
    lines.filter(content_type__model="user", object_id=str(account_id)).update(
        object_repr=player.name, change_message=""
    )
    present = EmailAddress.objects.values(key=Cast("pk", TextField()))
    gone = lines.filter(content_type__model="emailaddress").exclude(object_id__in=present)
    gone.update(object_repr=NO_ADDRESS)
