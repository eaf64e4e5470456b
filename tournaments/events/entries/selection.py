"""The people whom an organizer's action is aimed at, and word to them of what was done."""

from collections.abc import Collection, Iterable

from games.refusal import Refusal
from tournaments.events import news
from tournaments.events.models import Event
from tournaments.events.news import News
from tournaments.events.reads.bans import require_not_banned
from tournaments.events.reads.lineups import Lineup, lineup_of, read_lineups
from tournaments.messages import Message
from tournaments.players.finding import account_named
from tournaments.players.models import Player
from tournaments.players.names import clean_name

_GONE = "They are no longer in this event. Look at the list again."


def chosen_teams(event: Event, entry_ids: Collection[int]) -> list[Lineup]:
    """Those who have left since the list was read are passed over."""
    if not entry_ids:
        raise Refusal("no_entrant", "Tick at least one entrant first.")
    if not (teams := read_lineups(event, entry_ids).values()):
        raise Refusal("no_entrant", _GONE)
    return sorted(teams, key=lambda team: (team.entry.is_waiting, team.entry.is_pending))


def chosen_player(event: Event, player_id: int) -> tuple[Lineup, Player]:
    player = Player.objects.filter(pk=player_id).first()
    team = lineup_of(player, event) if player else None
    if player is None or team is None:
        raise Refusal("no_entrant", _GONE)
    return team, team.players[team.players.index(player)]


def players_of(teams: Iterable[Lineup]) -> list[Player]:
    return [player for team in teams for player in team.players]


def names_an_account(who: str) -> bool:
    return who.strip().startswith("@")


def find_account(event: Event, who: str) -> Player:
    username = clean_name(who).removeprefix("@")
    bots = Player.objects.filter(owner__isnull=False, deleted_at=None)
    player = account_named(username) or bots.filter(name__iexact=username).first()
    if player is None:
        advice = "Check the spelling, or leave out the @ to add a guest."
        raise Refusal(
            "unknown_account",
            f"Nobody has the username {username}, or an account by that name. {advice}",
        )
    require_not_banned(event, [player])
    return player


def inform(
    event: Event,
    teams: Iterable[Lineup],
    word: Message,
    kind: str = "event-entry",
    *,
    by_mail: bool = False,
    is_aside: bool = False,
) -> None:
    """An aside leaves earlier news standing."""
    news.tell_all(event, teams, News(kind, word, by_mail=by_mail), [kind] if is_aside else ())
