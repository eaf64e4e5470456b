"""What an organization's organizers do to its ladders. All of it goes into its log."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import transaction

from games.contract import Game
from games.refusal import Refusal
from tournaments.core import clock
from tournaments.messages import Wording
from tournaments.organizations import audit
from tournaments.organizations.roles import ORGANIZING_ROLES, choose_organization, role_of
from tournaments.players.finding import HOW_TO_NAME, account_named
from tournaments.players.models import Player
from tournaments.ranked.ladders import endings, invitations, joining, news, places
from tournaments.ranked.ladders.changes import (
    changing,
    changing_challenge,
    chosen_rung,
    involving,
    locked_challenges,
    require_open,
)
from tournaments.ranked.ladders.terms import Terms, settle_terms
from tournaments.ranked.models import Challenge, Ladder, Move, Rung

_CLOSED = Wording("ladder.closed", "The ladder has closed. Its order is final.")
_CLOSING = Wording(
    "ladder.closing",
    "The ladder has closed. The matches that are being played still count. "
    "After them, its order is final.",
)
_MOVED = Wording(
    "ladder.moved", "An organizer has moved you to place {place}. The reason given: {reason}"
)
_REMOVED = Wording("ladder.removed", "An organizer has removed you. The reason given: {reason}")


def may_organize(player: Player | None, ladder: Ladder) -> bool:
    return role_of(player, ladder.organization_id) in ORGANIZING_ROLES


@transaction.atomic
def create_ladder(actor: Player, slug: str, game: Game[Any], terms: Terms) -> Ladder:
    audit.require_quota(actor, settings.LIMITS.ladders_a_day, "ladders", "ladder-created")
    ladder = Ladder.objects.create(
        organization=choose_organization(actor, slug),
        game=game.key,
        created_at=clock.now(),
        **settle_terms(game, terms),
    )
    _record(actor, ladder, "ladder-created", "Created the ladder {ladder}.")
    return ladder


def edit_ladder(actor: Player, ladder_id: str, terms: Terms) -> None:
    """Deadlines and vacations that are running keep their ends."""
    with _organizing(actor, ladder_id) as ladder:
        settled = settle_terms(ladder.rules, terms)
        changed = [term for term, value in settled.items() if getattr(ladder, term) != value]
        if not changed:
            return
        Ladder.objects.filter(pk=ladder_id).update(**settled)
        what = ", ".join(changed).replace("_", " ")
        _record(actor, ladder, "ladder-edited", "Edited the ladder {ladder}: {what}.", what=what)


def close_ladder(actor: Player, ladder_id: str) -> None:
    with _organizing(actor, ladder_id) as ladder:
        finish_ladder(ladder)
        _record(actor, ladder, "ladder-closed", "Closed the ladder {ladder}.")


def finish_ladder(ladder: Ladder) -> None:
    """The caller holds its lock."""
    for challenge in locked_challenges(ladder).filter(ended_at=None):
        endings.cut_short(challenge)
    ladder.closed_at = clock.now()
    ladder.save(update_fields=["closed_at"])
    if not ladder.is_hidden:  # The news would name it, and lead to a page that is gone.
        players = [rung.player for rung in ladder.rungs.select_related("player")]
        word = _CLOSING if ladder.challenges.filter(ended_at=None).exists() else _CLOSED
        news.tell(ladder, players, "ladder-closed", word())


def invite_player(actor: Player, ladder_id: str, username: str) -> Player:
    """They are on the ladder once they accept. An organizer who names themself joins at once."""
    with _organizing(actor, ladder_id) as ladder:
        player = account_named(username)
        if player is None:
            raise Refusal("bad_username", f"No account has that name. {HOW_TO_NAME}")
        if ladder.rungs.filter(player=player).exists():
            raise Refusal("bad_username", f"{player} is on the ladder already.")
        joining.require_welcome(player, ladder)
        if player == actor:
            joining.take_on(ladder, actor)
            _record(actor, ladder, "ladder-added", "Added {who} to the ladder {ladder}.", who=actor)
        else:
            invitations.invite(actor, ladder, player)
        return player


def withdraw_invitation(actor: Player, ladder_id: str, player_id: int) -> None:
    with _organizing(actor, ladder_id) as ladder:
        player = invitations.close(ladder, player_id, invitations.Status.WITHDRAWN)
        if player is None:
            raise Refusal("invitation_gone", "That invitation has been answered or withdrawn.")
        text = "Withdrew the invitation of {who} to the ladder {ladder}."
        _record(actor, ladder, "ladder-uninvited", text, who=player)


def move_player(actor: Player, ladder_id: str, player_id: int, place: int, reason: str) -> None:
    with _organizing(actor, ladder_id) as ladder:
        rung, size = chosen_rung(ladder, player_id), ladder.rungs.count()
        if not 1 <= place <= size or place == rung.place:
            raise Refusal("bad_place", f"Choose another place, from 1 to {size}.")
        _require_no_gain(actor, rung, place)
        reason = audit.require_reason(reason)
        places.move(rung, place, Move.Kind.PLACED)
        told = _MOVED(place=place, reason=reason)
        news.tell(ladder, [rung.player], "ladder-place", told, by_mail=True)
        text = "Moved {who} to place {place} of the ladder {ladder}."
        _record(actor, ladder, "ladder-moved", text, reason, who=rung.player, place=place)


def remove_player(actor: Player, ladder_id: str, player_id: int, reason: str) -> None:
    """Only an invitation lets them back."""
    with _organizing(actor, ladder_id) as ladder:
        rung, reason = chosen_rung(ladder, player_id), audit.require_reason(reason)
        player = rung.player
        _require_no_challenge(actor, rung)
        joining.drop(rung, Move.Kind.REMOVED)
        told = _REMOVED(reason=reason)
        news.tell(ladder, [player], "ladder-place", told, by_mail=True)
        text = "Removed {who} from the ladder {ladder}."
        _record(actor, ladder, "ladder-removed", text, reason, who=player)


def settle_challenge(actor: Player, challenge_id: int, winner_id: int | None, reason: str) -> None:
    """Without a winner it is called off. A table that is open ends by itself."""
    with changing_challenge(challenge_id) as challenge:
        ladder = challenge.ladder
        require_organizer(actor, ladder)
        if actor in challenge.players:
            raise Refusal(
                "own_case",
                "This is your own challenge. Play it, concede it, or ask another organizer.",
            )
        if not challenge.awaits_match:
            raise Refusal("too_late", "This challenge has begun or ended. Move players if need be.")
        winner = next((one for one in challenge.players if one.pk == winner_id), None)
        if winner_id is not None and winner is None:
            raise Refusal("bad_winner", "Choose one of the two players, or call it off.")
        challenge.reason = audit.require_reason(reason)
        if winner:
            endings.end(challenge, Challenge.Ending.RULED, winner)
            text = "Awarded the challenge of {pair} on the ladder {ladder} to {who}."
        else:
            endings.end(challenge, Challenge.Ending.CALLED_OFF)
            text = "Called off the challenge of {pair} on the ladder {ladder}."
        named = {"pair": challenge.players, "who": [winner] if winner else []}
        _record(actor, ladder, "challenge-settled", text, challenge.reason, **named)


@contextmanager
def _organizing(actor: Player, ladder_id: str) -> Iterator[Ladder]:
    with changing(ladder_id) as ladder:
        require_organizer(actor, ladder)
        require_open(ladder)
        yield ladder


def require_organizer(actor: Player, ladder: Ladder) -> None:
    if not may_organize(actor, ladder):
        raise Refusal("not_organizer", "Only this ladder's organizers can do that.")


def _require_no_gain(actor: Player, rung: Rung, place: int) -> None:
    """Moving another player down past oneself is moving oneself up."""
    own = rung.ladder.rungs.filter(player=actor).first()
    if own and (place < own.place if own == rung else rung.place < own.place <= place):
        raise Refusal("own_case", "That would move you up the ladder. Ask another organizer.")
    _require_no_challenge(actor, rung)


def _require_no_challenge(actor: Player, rung: Rung) -> None:
    mine = rung.ladder.challenges.filter(involving(actor), ended_at=None)
    if rung.player != actor and mine.filter(involving(rung.player)).exists():
        raise Refusal(
            "own_case",
            f"You have an open challenge with {rung.player}. Finish it, or ask another organizer.",
        )


def _record(
    actor: Player, where: Ladder, action: str, text: str, reason: str = "", /, **details: Any
) -> None:
    audit.record(
        actor, where.organization, action, text, reason=reason, ladder=where.name, **details
    )
