"""Makes places, ranks, points and trophies follow a ban from the site, and its lifting."""

from tournaments.events.decisions import striking_off
from tournaments.organizations.roles import role_of
from tournaments.players.models import Player
from tournaments.ranked.circuits import podiums
from tournaments.ranked.ladders import joining, places
from tournaments.ranked.ladders.changes import changing
from tournaments.ranked.ladders.history import true_place
from tournaments.ranked.models import Ladder, Move
from tournaments.ranked.seasons import archives


def follow_ban(player: Player) -> None:
    """It goes by how the player stands now, so it is safe to repeat."""
    _follow_on_ladders(player)
    archives.follow_ban(player)
    striking_off.follow_ban(player)
    podiums.review_podiums_of(player)


def _follow_on_ladders(player: Player) -> None:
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
