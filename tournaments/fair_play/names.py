"""Replaces an offensive name wherever it stands, and keeps a banned player's out of sight."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from games.refusal import Refusal
from tournaments.core.broadcasts import broadcast
from tournaments.events.changes import changing
from tournaments.events.entries.names import taken_names
from tournaments.events.models import EntryPlayer, Event
from tournaments.fair_play import moderators, news, reports
from tournaments.fair_play.models import Decision, Kind, Report, WithheldName
from tournaments.matches.journal import RENAMED_GROUP
from tournaments.matches.lobby import LOBBY
from tournaments.messages import Person, Wording, sentences
from tournaments.notices.outbox import refresh_pages
from tournaments.players.barred_names import bar_name
from tournaments.players.chosen_names import choose_name, is_free_for_account, require_unused
from tournaments.players.former_names import replace_former_names
from tournaments.players.guests import is_made_up, made_up_name
from tournaments.players.lookalikes import NameSet, same_name
from tournaments.players.models import Player
from tournaments.players.names import distinct, unnumbered

ABOUT_A_NAME = (Report.Reason.NAME, Report.Reason.IMPOSTOR, Report.Reason.PRIVACY)

_REPLACED = Wording(
    "name.replaced", "A moderator has replaced a name with {who}. The reason given: {reason}"
)
_NEW_USERNAME = Wording("name.new-username", "Your username is replaced too: see your account.")
_GIVEN_BACK = Wording("name.given-back", "A moderator has given the name {who} back.")


@dataclass(frozen=True, slots=True)
class KnownName:
    name: str
    is_profile: bool
    is_username: bool
    entries: int


def names_of(moderator: Player, player: Player) -> list[KnownName]:
    """A name in a private event is left out, unless that event or the player has been reported."""
    if player.is_house_bot or player.deleted_at:
        return []
    members = player.entered.exclude(name="")
    waiting = reports.open_reports(moderator)
    if not waiting.filter(accused=player).exists():
        is_public = Q(event__visibility=Event.Visibility.PUBLIC) | Q(event__hidden_at__isnull=False)
        is_reported = Q(event__in=waiting.filter(kind=Kind.EVENT).values("key"))
        members = members.filter(is_public | is_reported).exclude(event__status=Event.Status.DRAFT)
    withheld = dict(WithheldName.objects.filter(member__in=members).values_list("member", "name"))
    entered = [withheld.get(key, name) for key, name in members.values_list("pk", "name")]
    username = player.user.username if player.user else ""
    known, seen = [], NameSet()
    for name in filter(None, [player.own_name, username, *entered]):
        if name not in seen:
            seen.add(name)
            is_profile, is_username = same_name(name, player.own_name), same_name(name, username)
            entries = sum(same_name(name, one) for one in entered)
            known.append(KnownName(name, is_profile, is_username, entries))
    return known


@transaction.atomic
def replace_names(
    actor: Player, player_id: int, names: Collection[str], reason: str, new_name: str = ""
) -> str:
    """Each goes from their page, their username and their entries alike. Returns the new one."""
    player = moderators.lock_player(actor, player_id)
    moderators.require_somebody(player)
    known = NameSet(one.name for one in names_of(actor, player))
    if not names or not all(name in known for name in names):
        raise Refusal("bad_names", "Choose one or more of the names that this player goes by.")
    reason, gone = moderators.require_reason(reason), NameSet(names)
    with _own_name_in_place(player):
        username = player.user.username if player.user else ""
        barred = [
            row.pk
            for name in names
            if not is_made_up(name)
            for row in bar_name(player, name, was_username=same_name(name, username))
        ]
        new_name = _new_name(player, new_name, gone)
        former = _put_in_place(player, gone, new_name)
        former["barred"] = barred
    words = ", ".join(names)
    decision = moderators.record(actor, Decision.Action.RENAME, player, reason, words=words)
    Decision.objects.filter(pk=decision.pk).update(former=former)
    reports.uphold_and_thank(actor, Q(accused=player, reason__in=ABOUT_A_NAME))
    event_id = None if "name" in former else next(iter(former["entries"]), None)
    told = _REPLACED(who=Person(player.pk, event_id), reason=reason)
    news.tell_player(player, sentences(told, _NEW_USERNAME() if "username" in former else None))
    return new_name


@transaction.atomic
def undo_replacement(actor: Player, player_id: int, reason: str) -> None:
    """The latest one. Where others had typed the name, the replacement stays."""
    player = moderators.lock_player(actor, player_id)
    decision = replacements_of(player).last()
    if decision is None or decision.former is None:
        raise Refusal("not_renamed", "No name of theirs has been replaced.")
    reason, former = moderators.require_reason(reason), decision.former
    player.barred_names.filter(pk__in=former["barred"]).delete()
    with _own_name_in_place(player):
        for name in (former[key] for key in ("name", "username") if key in former):
            if not player.is_guest:
                require_unused(name, besides=player)
        _rename(player, former.get("name", player.name), former.get("username"))
        for member in _members(player).filter(event__in=former["entries"]):
            _rename_entry(member, former["entries"][member.event_id])
    Decision.objects.filter(pk=decision.pk).update(former=None)
    moderators.record(actor, Decision.Action.UNRENAME, player, reason)
    news.tell_player(player, _GIVEN_BACK(who=Person(player.pk)))


def replacements_of(player: Player) -> QuerySet[Decision]:
    """Those that can be undone, the earliest first."""
    return player.decisions.filter(former__isnull=False).order_by("pk")


def withhold_name(player: Player) -> None:
    """The rows themselves change, so that no page, file or socket has to remember the ban."""
    if player.withheld_name or player.deleted_at:
        return
    player.withheld_name, player.name = player.name, f"Banned player {player.pk}"
    player.save(update_fields=["name", "withheld_name"])
    for member in _members(player):
        WithheldName.objects.update_or_create(member=member, defaults={"name": member.name})
        _rename_entry(member, player.name)
    player.seats.exclude(alias="").update(alias=player.name)
    _show_at_once(player)


def give_name_back(player: Player) -> None:
    if not player.withheld_name or player.deleted_at:
        return
    stand_in, player.name, player.withheld_name = player.name, player.withheld_name, ""
    player.save(update_fields=["name", "withheld_name"])
    withheld = WithheldName.objects.filter(member__player=player)
    for one in withheld.select_related("member").order_by("member__event"):
        _rename_entry(one.member, one.name)
    withheld.delete()
    player.seats.filter(alias=stand_in).update(alias="")
    _show_at_once(player)


@contextmanager
def _own_name_in_place(player: Player) -> Iterator[None]:
    """Inside one transaction, so that nobody sees a banned player's name meanwhile."""
    give_name_back(player)
    yield
    if player.is_banned_for_good:
        withhold_name(player)


def _new_name(player: Player, typed: str, gone: NameSet) -> str:
    if typed.strip():
        name = choose_name(typed)
        if not player.is_guest:
            require_unused(name, besides=player)
        return name
    if player.name not in gone:
        return player.name
    if player.is_guest:
        return next(name for name in iter(made_up_name, None) if name not in gone)
    return _unused(player, "Bot {}" if player.is_bot else "Player {}")


def _unused(player: Player, pattern: str) -> str:
    candidates = (pattern.format(number) for number in count(player.pk))
    return next(name for name in candidates if is_free_for_account(name, player))


def _put_in_place(player: Player, gone: NameSet, new_name: str) -> dict[str, Any]:
    """Returns what it replaced."""

    def is_gone(name: str) -> bool:
        return name in gone or unnumbered(name) in gone  # An event numbers a second Ana.

    former: dict[str, Any] = {"entries": {}}
    if player.name in gone:
        former["name"] = player.name
    if player.user and player.user.username in gone:
        former["username"] = player.user.username
    username = _unused(player, "player{}") if "username" in former else None
    _rename(player, new_name if "name" in former else player.name, username)
    for member in _members(player):
        if is_gone(member.name):
            former["entries"][member.event_id] = member.name
            _rename_entry(member, new_name)
    aliases = set(player.seats.exclude(alias="").values_list("alias", flat=True))
    player.seats.filter(alias__in=list(filter(is_gone, aliases))).update(alias=new_name)
    player.bans.exclude(name="").update(name=new_name)
    is_site_wide = "name" in former or "username" in former
    for event_id in [""] if is_site_wide else former["entries"]:
        replace_former_names(player, new_name, event_id)
    return former


def _rename(player: Player, name: str, username: str | None) -> None:
    if player.user and username:
        player.user.username = username
        player.user.save(update_fields=["username"])
    player.name = name
    player.save(update_fields=["name"])
    _show_at_once(player)


def _show_at_once(player: Player) -> None:
    refresh_pages(LOBBY)
    broadcast(RENAMED_GROUP, {"type": "player.renamed", "player": player.pk})


def _members(player: Player) -> QuerySet[EntryPlayer]:
    """In one order, so that two decisions cannot each wait for the other's event."""
    return player.entered.exclude(name="").order_by("event_id")


def _rename_entry(member: EntryPlayer, name: str) -> None:
    with changing(member.event_id) as event:
        name = distinct(name, taken_names(event, besides=member.player))
        EntryPlayer.objects.filter(pk=member.pk).update(name=name)
        seats = member.player.seats.filter(match__at_table__table__round__stage__event=event)
        seats.exclude(alias="").update(alias=name)
