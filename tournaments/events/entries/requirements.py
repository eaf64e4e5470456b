"""Whom an event is for: people, bot accounts or both, and which ratings."""

from collections.abc import Iterable
from math import inf

from games.refusal import Refusal
from tournaments.events.models import Event
from tournaments.players.models import Player
from tournaments.ratings.pools import ratings_of


def require_within_limits(event: Event, player: Player) -> None:
    """Asked on joining only, and of the rating as pages round it.

    Someone without a rating, as every guest is, has yet to show that they reach a minimum. They
    pass a maximum, since an event for beginners is meant for them.
    """
    lowest, highest = event.min_rating, event.max_rating
    if lowest is None and highest is None:
        return
    ratings = ratings_of(
        event.rules, event.options, [player.pk], is_over_the_board=event.is_over_the_board
    )
    rating = ratings.get(player.pk)
    rule = f"This event is for ratings of {limits_in_words(event)}"
    if rating is None:
        if lowest is not None:
            remedy = "Sign up and play" if player.is_guest else "Play"
            message = f"{rule}, and you have none yet. {remedy} a rated match first."
            raise Refusal("rating_needed", message)
    elif not (lowest or -inf) <= round(rating) <= (highest or inf):
        message = f"{rule}, and yours is {round(rating)}. You can still watch."
        raise Refusal("rating_out_of_range", message)


def limits_in_words(event: Event) -> str:
    """Such as "1400 to 1700". Empty if there are none."""
    lowest, highest = event.min_rating, event.max_rating
    if lowest and highest:
        return f"{lowest} to {highest}"
    if lowest:
        return f"{lowest} or more"
    return f"{highest} or less" if highest else ""


def misfits(policy: str, players: Iterable[Player]) -> list[Player]:
    """House bots fit in any event."""
    if policy == Event.BotPolicy.PEOPLE_ONLY:
        return [player for player in players if player.is_bot_account]
    if policy == Event.BotPolicy.BOTS_ONLY:
        return [player for player in players if not player.is_bot]
    return []


def require_admitted(event: Event, players: Iterable[Player]) -> None:
    """It binds organizers too, since the event's page promises it to everyone else."""
    if not misfits(event.bot_policy, players):
        return
    if event.is_for_bots:
        raise Refusal("bots_only", "This event is a contest for programs. Enter a bot account.")
    raise Refusal("people_only", "This event admits no bot accounts. Its organizer can allow them.")
