"""What moderators do about a player."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from frontend.api.fair_play import shapes
from frontend.api.fair_play.access import ForModerators
from frontend.api.match_shapes import MatchSerializer
from frontend.api.serializers import ReasonSerializer
from tournaments.fair_play import bans, names, voiding
from tournaments.matches.models import Match
from tournaments.players.models import Player


@ForModerators.lists(shapes.FairPlayBanSerializer)
def list_bans(view: ForModerators) -> QuerySet[Player]:
    """Those who are banned from the site or suspended, the latest first."""
    return bans.bans_for(view.actor)


class OfPlayer(ForModerators):
    def subjects(self) -> list[object]:
        return [self.accused().pk]


@ForModerators.posts(shapes.NewSuspensionSerializer)
def suspend(view: ForModerators, player_id: int) -> None:
    """Keeps a player off the site for some days, and upholds the open reports about them."""
    accused, given = view.accused(), view.given()
    with transaction.atomic():
        if given["matches"]:
            voiding.void_matches(view.actor, accused.pk, given["matches"], given["reason"])
        bans.suspend_player(view.actor, accused.pk, given["days"], given["reason"])


@ForModerators.posts(shapes.NewBanSerializer)
def ban(view: ForModerators, player_id: int) -> None:
    """Bans a player, takes down what only they ran, and upholds the open reports about them."""
    accused, given = view.accused(), view.given()
    with transaction.atomic():
        if given["matches"]:
            voiding.void_matches(view.actor, accused.pk, given["matches"], given["reason"])
        bans.ban_from_site(view.actor, accused.pk, given["reason"])


@ForModerators.lists(shapes.KnownNameSerializer)
def list_names(view: ForModerators, player_id: int) -> Any:
    """The names that a player goes by."""
    return names.names_of(view.actor, view.accused())


@ForModerators.posts(shapes.NameReplacementSerializer, shapes.NewNameSerializer)
def rename(view: ForModerators, player_id: int) -> dict[str, str]:
    """Replaces names of a player wherever they stand. Nobody can take them again."""
    accused, given = view.accused(), view.given()
    chosen = given.pop("names", [accused.own_name])
    return {"name": names.replace_names(view.actor, accused.pk, chosen, **given)}


@ForModerators.lists(MatchSerializer)
def list_matches(view: ForModerators, player_id: int) -> QuerySet[Match]:
    """A player's ended matches in events and ranked play, private ones too, the latest first."""
    return voiding.competitive_matches(view.accused())


warn = OfPlayer.calling(bans.warn_player, "Gives a player a warning.", ReasonSerializer)
unban = OfPlayer.calling(
    bans.lift_ban, "Lifts a ban, or ends a suspension. Voided matches stay void.", ReasonSerializer
)
unrename = OfPlayer.calling(
    names.undo_replacement, "Undoes the latest replacement of a player's names.", ReasonSerializer
)
void = OfPlayer.calling(
    voiding.void_matches,
    "Strikes out matches of a player, all or none, and refunds the others' ratings.",
    shapes.FairPlayVoidSerializer,
)
unvoid = OfPlayer.calling(
    voiding.undo_void,
    "Undoes the void of a player's match in an event.",
    shapes.FairPlayUnvoidSerializer,
)
