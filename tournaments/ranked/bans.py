"""Makes places, ranks, points and trophies follow a ban from the site, and its lifting."""

from tournaments.events.decisions import striking_off
from tournaments.players.models import Player
from tournaments.ranked.circuits import podiums
from tournaments.ranked.ladders import bans as on_ladders
from tournaments.ranked.seasons import archives


def follow_ban(player: Player) -> None:
    """It goes by how the player stands now, so it is safe to repeat."""
    on_ladders.follow_ban(player)
    archives.follow_ban(player)
    striking_off.follow_ban(player)
    podiums.review_podiums_of(player)
