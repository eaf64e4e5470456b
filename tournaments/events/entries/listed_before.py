"""Which people of a list an event has already, also under another name, or has banned.

It goes by names, and by addresses from the organization's own lists. Comparing with accounts'
addresses would let an organizer test guesses at whose they are.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from tournaments.entrant_lists.entrants import EntrantList
from tournaments.entrant_lists.lines import Entrant
from tournaments.events.models import Ban, Claim, EntryPlayer, Event
from tournaments.players.lookalikes import NameSet
from tournaments.players.models import FormerName, Player
from tournaments.players.names import unaccented

_IF_ANOTHER = "If this is someone else, such as a brother or sister, tick this line."
_NEARLY_THE_SAME = 0.85
_MOST_SIBLINGS = 10


@dataclass(frozen=True, slots=True)
class Known:
    message: str
    outcome: str = "entered"
    is_certain: bool = False
    """Otherwise the organizer can tick the line to say that it is someone else."""
    player_id: int | None = None


def recognize(event: Event, listed: EntrantList) -> dict[Entrant, Known]:
    entrants = [one for one in listed.entrants if not one.is_account]
    members = EntryPlayer.objects.filter(event=event)
    name_of = dict(members.values_list("player", "name"))
    former = FormerName.objects.filter(event=event.pk, player__in=members.values("player"))
    holder_of = dict(former.values_list("name", "player")) | {n: p for p, n in name_of.items()}
    names, all_names = NameSet(name_of.values()), NameSet(holder_of)
    known = {}
    for one in entrants:
        if name := names.find(one.name):
            advice = "For another person of this name, add an initial."
            known[one] = Known(advice, is_certain=True, player_id=holder_of[name])
        elif (name := all_names.find(one.name)) and not one.is_ticked:
            now = name_of[holder_of[name]]
            known[one] = Known(
                f"They are now called {now}. {_IF_ANOTHER}", player_id=holder_of[name]
            )
    unticked = (problem.entrant for problem in listed.problems if problem.entrant)
    on_list = {one.player_id for one in known.values()} | {
        holder_of[name] for one in unticked if (name := all_names.find(one.name))
    }
    missing = {player: name for player, name in name_of.items() if player not in on_list}
    unknown = [one for one in entrants if one not in known and not one.is_ticked]
    respelled = _by_address(event, unknown, missing, is_repeat=bool(known))
    return _left_out(event, entrants) | known | respelled | _banned(event, entrants)


def _by_address(
    event: Event, entrants: Sequence[Entrant], missing: dict[int, str], *, is_repeat: bool
) -> dict[Entrant, Known]:
    """A name that was corrected in the file still has its address, but so has a sibling's.

    So it is the same person only if the first is missing from this list, and either the names are
    nearly the same or the list is one that was imported before.
    """
    at_address = defaultdict(list)
    for player, email in (
        event.claims.exclude(email="").order_by("pk").values_list("player", "email")
    ):
        if player in missing:
            at_address[email].append(player)
    known = {}
    for must_resemble in (True, False) if is_repeat else (True,):
        for one in (one for one in entrants if one not in known):
            players = at_address.get(one.email or "", [])
            for player in players[:_MOST_SIBLINGS]:
                if not must_resemble or _resemble(one.name, missing[player]):
                    message = f"{missing[player]} was imported with this address. {_IF_ANOTHER}"
                    known[one] = Known(message, player_id=player)
                    players.remove(player)
                    break
    return known


def _resemble(one: str, other: str) -> bool:
    one, other = unaccented(one), unaccented(other)
    words, other_words = (name.replace(",", " ").split() for name in (one, other))
    if words[:1] == other_words[:1] and "," not in one + other:
        return True
    is_reordered = set(words) <= set(other_words) or set(other_words) <= set(words)
    return is_reordered or SequenceMatcher(None, one, other).ratio() >= _NEARLY_THE_SAME


def _left_out(event: Event, entrants: Sequence[Entrant]) -> dict[Entrant, Known]:
    """They still have their card, which a second entry would not answer to."""
    names = NameSet(event.left_out.values_list("name", flat=True))
    message = "They got no place at the start. To add them, press “Let back in” under Entrants."
    return {
        one: Known(message, "problem", is_certain=True) for one in entrants if one.name in names
    }


def _banned(event: Event, entrants: Sequence[Entrant]) -> dict[Entrant, Known]:
    banned = Player.objects.filter(bans__organization=event.organization_id)
    theirs = {"player__in": banned, "event__organization": event.organization_id}
    entered_as = EntryPlayer.objects.filter(**theirs).values_list("name", flat=True)
    bans = Ban.objects.filter(organization=event.organization_id).select_related("player")
    names = NameSet([*(ban.as_banned().name for ban in bans), *entered_as])
    emails = set(Claim.objects.filter(**theirs).values_list("email", flat=True))
    known = {}
    for one in entrants:
        if one.name in names:
            message = "Someone of this name is banned. For another, add an initial."
            known[one] = Known(message, "banned", is_certain=True)
        elif one.email in emails and not one.is_ticked:
            message = f"This address is that of someone who is banned. {_IF_ANOTHER}"
            known[one] = Known(message, "banned")
    return known
