"""What a ban from the site, and lifting it, does to a player's places on ladders."""

from tournaments.organizations.roles import role_of
from tournaments.players.models import Player
from tournaments.ranked.ladders import joining, places
from tournaments.ranked.ladders.changes import changing
from tournaments.ranked.ladders.history import true_place
from tournaments.ranked.models import Ladder, Move


def follow_ban(player: Player) -> None:
    """A suspension keeps its places, and only calls off the challenges that it could not play."""
    ever_on = Move.objects.filter(player=player).values_list("ladder", flat=True)
    for ladder_id in ever_on.order_by("ladder_id").distinct():
        with changing(ladder_id) as ladder:
            rung = ladder.rungs.filter(player=player).first()
            if rung and player.is_banned_for_good:
                joining.drop(rung, Move.Kind.BANNED)
            elif rung and player.banned_at:
                joining.call_off_challenges(rung)
            elif not rung and not player.is_banned_for_good and _may_return(player, ladder):
                places.put_back(ladder, player, true_place(ladder, player))


def _may_return(player: Player, ladder: Ladder) -> bool:
    last = ladder.moves.filter(player=player).latest("pk")
    if last.kind != Move.Kind.BANNED or player.deleted_at:
        return False
    is_for_members = ladder.admission == Ladder.Admission.MEMBERS
    if is_for_members and not role_of(player, ladder.organization_id):
        return False
    return not ladder.organization.bans.filter(player=player).exists()
