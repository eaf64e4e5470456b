"""Strikes out an offender's matches. The ledger refunds ratings as after any new result."""

from collections.abc import Collection
from dataclasses import replace

from django.db import transaction
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from games.refusal import Refusal
from tournaments.events import models as events
from tournaments.events.decisions.foul_play import forfeit_for_foul_play, undo_foul_play
from tournaments.events.models import TableMatch
from tournaments.events.reads.scoresheets import void_outcome
from tournaments.fair_play import bans, moderators, news, reports
from tournaments.fair_play.models import Decision
from tournaments.fair_play.own_cases import OwnCases
from tournaments.matches.listings import with_players
from tournaments.matches.models import Match
from tournaments.matches.participation import Part, part_of
from tournaments.matches.referee.state import Kind
from tournaments.matches.rulings import rule_result
from tournaments.messages import Wording, sentences
from tournaments.players.models import Player
from tournaments.ratings.models import LedgerRow

PUBLIC_REASON = "A moderator found unfair play in this match."
"""The moderator's own words are for the moderators' log alone."""
PUBLIC_UNDOING = "A moderator has taken back their decision about this match."

_VOIDED = Wording(
    "conduct.voided",
    "A moderator found unfair play in your {game} match. Its effect on ratings is undone.",
)
_THANKS = Wording("report.thanks", "Thank you for your report.")


def competitive_matches(player: Player) -> QuerySet[Match]:
    """Those that have ended, the latest first, with the player's `ledger_rows`.

    An unrated one can win a trophy too: against guests, or by a ruling on one's own table.
    """
    rows = LedgerRow.objects.filter(player=player)
    voids = player.decisions.filter(action=Decision.Action.VOID, match=OuterRef("pk"))
    matches = Match.objects.filter(seats__player=player).annotate(
        is_voided=Exists(voids),
        can_unvoid=Exists(_fouls_of(player).filter(table_match__match=OuterRef("pk"))),
    )
    kinds = [kind for kind in Kind if kind.is_competitive]
    ended = matches.filter(kind__in=kinds, revision__gt=0)
    return with_players(ended.order_by("-ended_at", "pk")).prefetch_related(
        Prefetch("ledger_rows", rows)
    )


@transaction.atomic
def void_matches(actor: Player, player_id: int, match_ids: Collection[str], reason: str) -> None:
    """All of them or none. Open reports about the player in these matches are upheld."""
    moderators.require_moderator(actor)
    theirs = Match.objects.filter(seats__player=player_id, ended_at__isnull=False)
    # In one order, so that two moderators cannot each wait for the other's event.
    in_order = theirs.order_by("at_table__table__round__stage__event_id", "-ended_at", "pk")
    chosen = list(in_order.filter(pk__in=filter(str.isalnum, match_ids)).values_list("pk"))
    if not chosen or len(chosen) != len(set(match_ids)):
        raise Refusal("no_such_match", "Choose one or more of this player's finished matches.")
    reason, player = moderators.require_reason(reason), moderators.lock_player(actor, player_id)
    for (match_id,) in chosen:
        _void(actor, player, with_players(Match.objects.all()).get(pk=match_id), reason)
    if player.banned_at:
        bans.expel(player)  # A correction can open a finished event again.


@transaction.atomic
def undo_void(actor: Player, player_id: int, match_id: str, reason: str) -> None:
    """For an event's match, which its own staff may no longer touch."""
    moderators.require_moderator(actor)
    reason, player = moderators.require_reason(reason), moderators.lock_player(actor, player_id)
    fouls = _fouls_of(player).filter(table_match__match=match_id)
    foul = fouls.last() if match_id.isalnum() else None
    if foul is None:
        raise Refusal("not_void", "No void of an event's match stands there. Look again.")
    _require_not_own(actor, match_id)
    undo_foul_play(actor, foul, PUBLIC_UNDOING)
    moderators.record(
        actor, Decision.Action.UNVOID, player, reason, match=Match.objects.get(pk=match_id)
    )


def _fouls_of(player: Player) -> QuerySet[events.Decision]:
    return events.Decision.objects.filter(offender=player, undone_by=None)


def _require_not_own(actor: Player, match_id: str) -> None:
    if OwnCases(actor).has_match(match_id):
        raise Refusal("own_case", "You played in one of these. Leave it to another moderator.")


def _void(actor: Player, player: Player, match: Match, reason: str) -> None:
    seats, result = match.seats.all(), match.result
    assert result, "A match that has ended has a result."
    _require_not_own(actor, match.pk)
    own = next(seat.number for seat in seats if seat.player_id == player.pk)
    is_rated = LedgerRow.objects.filter(match=match, player=player).exists()
    is_ours = player.decisions.filter(action=Decision.Action.VOID, match=match).exists()
    # An organizer's ruling on their own table leaves its ratings standing.
    if part_of(result, own) in (Part.VOID, Part.ABSENT) and (is_ours or not is_rated):
        raise Refusal("already_void", "One of these is void already. Look at the list again.")
    if played := TableMatch.objects.filter(match=match).first():
        event_id = played.table.round.stage.event_id
        forfeit_for_foul_play(actor, event_id, match.pk, player, PUBLIC_REASON)
    else:
        void = replace(void_outcome(match), decided_by=actor.pk, reason=PUBLIC_REASON)
        rule_result(match.pk, void, replaces=match.revision)
    moderators.record(actor, Decision.Action.VOID, player, reason, match=match)

    reporters = reports.uphold(actor, Q(match=match, accused=player))
    seated = {seat.player_id for seat in seats if seat.player_id}
    # Not the table's own path, whose notices are withdrawn when the new result is settled.
    word, path = _VOIDED(game=match.rules.name), f"{match.get_absolute_url()}replay/"
    news.tell(seated - reporters, word, path)
    news.tell(reporters, sentences(word, _THANKS()), path)
