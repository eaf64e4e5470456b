"""Names that were given for an event stay on its entries, and leave the players and the lists."""

import secrets
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Q, Subquery

MOODS = ("Breezy", "Bright", "Busy", "Dapper", "Gentle", "Jolly", "Nimble", "Plucky", "Sunny")
VISITORS = ("Beetle", "Cricket", "Finch", "Firefly", "Ladybird", "Moth", "Robin", "Swift", "Wren")
NAME_LENGTH = 40
IS_PRIVATE = ~Q(event__visibility="public") | Q(event__status="draft")
RENAME = """
UPDATE players_player AS player SET name = made_up.name
FROM unnest(%s::bigint[], %s::text[]) AS made_up(id, name) WHERE player.id = made_up.id
"""


def keep_names_inside(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("players", "Player").objects.filter(deleted_at=None)
    guests = players.filter(user=None, bot_level="", owner=None)
    their_name = Subquery(guests.filter(pk=OuterRef("player")).values("name"))
    apps.get_model("events", "Ban").objects.filter(player__in=guests).update(name=their_name)

    exposed = guests.filter(_has_given_name(apps) | _has_lost_entry(apps) | _has_lost_place(apps))
    renamed = list(exposed.values_list("pk", flat=True))
    names = [f"{secrets.choice(MOODS)} {secrets.choice(VISITORS)}" for _ in renamed]
    schema_editor.execute(RENAME, [renamed, names])
    for player in _signed_up_under_given_name(apps, players):
        players.filter(pk=player.pk).update(name=player.user.username[:NAME_LENGTH])
    _unlist(apps, guests, renamed)
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def _has_given_name(apps: Any) -> Q:
    """A guest who played before joining, or is a program, chose their name for themself."""
    claims = apps.get_model("events", "Claim").objects
    entered = apps.get_model("events", "EntryPlayer").objects.filter(player=OuterRef("pk"))
    earlier = apps.get_model("matches", "Seat").objects.filter(
        player=OuterRef("player"), match__created_at__lt=OuterRef("entry__joined_at")
    )
    by_organizer = apps.get_model("events", "AuditEntry").objects.filter(
        action="entry-renamed", event=OuterRef("event")
    )
    # An entry's name can have a number after it, or have been corrected since.
    is_same = Q(name__startswith=OuterRef("name")) | Q(Exists(by_organizer))
    is_claimed = Exists(claims.filter(event=OuterRef("event"), player=OuterRef("player")))
    tokens = apps.get_model("players", "Token").objects.filter(player=OuterRef("player"))
    has_typed_it = IS_PRIVATE & Q(~Exists(earlier), ~Exists(tokens))
    given = entered.filter(is_same, Q(is_claimed) | has_typed_it)
    return Q(Exists(claims.filter(placeholder=OuterRef("pk")))) | Q(Exists(given))


def _has_lost_entry(apps: Any) -> Q:
    """A guest with no entry, seat or token is what a deleted draft or a withdrawal left behind."""
    holds = (("events", "EntryPlayer"), ("matches", "Seat"), ("players", "Token"))
    rows = (apps.get_model(*model).objects.filter(player=OuterRef("pk")) for model in holds)
    hosted = apps.get_model("matches", "Match").objects.filter(host=OuterRef("pk"))
    return Q(*(~Exists(one) for one in (*rows, hosted)))


def _has_lost_place(apps: Any) -> Q:
    """One who used a link or sat in a private event, and then gave way to a substitute, a newer
    link or a withdrawal. One who had played before that chose their name for themself."""
    seats = apps.get_model("matches", "Seat").objects
    entered = apps.get_model("events", "EntryPlayer").objects
    earlier = seats.filter(
        player=OuterRef("who"), match__at_table=None, match__created_at__lt=OuterRef("since")
    )
    is_lost = Q(
        ~Exists(entered.filter(player=OuterRef("who"), event=OuterRef("place"))), ~Exists(earlier)
    )
    claimed = apps.get_model("events", "AuditEntry").objects.filter(action="place-claimed")
    claimed = claimed.annotate(who=F("actor"), place=F("event"), since=F("created_at"))
    private = apps.get_model("events", "Event").objects.exclude(visibility="public")
    event = F("match__at_table__table__round__stage__event")
    seated = seats.annotate(who=F("player"), place=event, since=F("match__created_at"))
    seated = seated.filter(place__in=private.values("pk"))
    return Q(pk__in=claimed.filter(is_lost).values("who")) | Q(
        pk__in=seated.filter(is_lost).values("who")
    )


def _signed_up_under_given_name(apps: Any, players: Any) -> Any:
    """Signing up used to keep the name of the place that a guest had claimed."""
    claims = apps.get_model("events", "Claim").objects
    entered = apps.get_model("events", "EntryPlayer").objects.filter(
        IS_PRIVATE,
        Exists(claims.filter(event=OuterRef("event"), player=OuterRef("player"), placeholder=None)),
        player=OuterRef("pk"),
        name=OuterRef("name"),
    )
    adopted = players.filter(Exists(entered), created_at__lt=F("user__date_joined"))
    return adopted.select_related("user")


def _unlist(apps: Any, guests: Any, renamed: list[int]) -> None:
    """Matches of events that were made private later, and those that a guest never made public."""
    listed = apps.get_model("matches", "Match").objects.filter(listed=True)
    private = apps.get_model("events", "Event").objects.exclude(visibility="public")
    listed.filter(at_table__table__round__stage__event__in=private).update(listed=False)
    listed.filter(host__in=renamed).update(listed=False)
    for_others = apps.get_model("matches", "Seat").objects.filter(
        Q(player=None) | Q(player__bot_level=""), match=OuterRef("pk")
    )
    against_bots = listed.filter(~Exists(for_others.exclude(player=OuterRef("host"))))
    against_bots.filter(host__in=guests).update(listed=False)


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0004_ban_name"),
        ("matches", "0001_initial"),
        ("players", "0004_moderation"),
    ]
    run_before = [("players", "0006_name_keys")]  # So that no key is made from such a name.
    operations = [migrations.RunPython(keep_names_inside, migrations.RunPython.noop)]
