"""A report, from its making to its close."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games.refusal import Refusal
from tournaments import clock
from tournaments.events.wording import one_line
from tournaments.fair_play import moderators
from tournaments.fair_play.models import Decision, Report
from tournaments.matches.models import Match, Seat
from tournaments.notices.models import Notice
from tournaments.notices.outbox import send_notices
from tournaments.players.conduct import require_good_standing
from tournaments.players.models import Player

NOTICE = "fair-play"
NOTICE_LASTS = timedelta(days=30)


def reportable_seats(player: Player | None, match: Match) -> list[Seat]:
    """The other people at an ended match that the player sat at. Prefetch its seats' players."""
    seats = match.seats.all()
    if player is None or match.is_live or all(seat.player_id != player.pk for seat in seats):
        return []
    return [
        seat
        for seat in seats
        if seat.player not in (None, player)
        and not (seat.player.is_house_bot or seat.player.deleted_at)
    ]


@transaction.atomic
def report_player(
    actor: Player, match: Match, accused_id: int, reason: str, comment: str = ""
) -> Report:
    # The lock makes one player's reports take turns, so that none slips past the checks.
    Player.objects.select_for_update(no_key=True).get(pk=actor.pk)
    require_good_standing(actor)
    if accused_id not in (seat.player_id for seat in reportable_seats(actor, match)):
        raise Refusal("not_seated", "You can report only a person you played, after the match.")
    if reason not in Report.Reason.values:
        raise Refusal("bad_reason", f"Choose from {', '.join(Report.Reason.values)}.")
    comment, now = one_line(comment), clock.now()
    if reason == Report.Reason.OTHER and not comment:
        raise Refusal("comment_needed", "Say in a few words what happened.")
    if actor.reports_made.filter(match=match, accused=accused_id).exists():
        raise Refusal("already_reported", "You have reported them for this match. Once is enough.")
    most = settings.LIMITS.reports_a_day
    if actor.reports_made.filter(created_at__gt=now - timedelta(days=1)).count() >= most:
        raise Refusal(
            "too_many_reports", f"You can send {most} reports a day. Send this one tomorrow."
        )
    return actor.reports_made.create(
        match=match, accused_id=accused_id, reason=reason, comment=comment, created_at=now
    )


def open_reports() -> QuerySet[Report]:
    """The oldest first."""
    waiting = Report.objects.filter(status=Report.Status.OPEN)
    return waiting.select_related("match", "reporter", "accused").order_by("pk")


@transaction.atomic
def dismiss_report(actor: Player, report_id: int, reason: str = "") -> None:
    moderators.require_moderator(actor)
    reason = one_line(reason)
    report = open_reports().select_for_update(of=["self"]).filter(pk=report_id).first()
    if report is None:
        raise Refusal("report_closed", "This report has been dealt with already.")
    if report.accused == actor:
        raise Refusal("own_case", "This report is about you. Leave it to another moderator.")
    report.status = Report.Status.DISMISSED
    report.save(update_fields=["status"])
    moderators.record(actor, Decision.Action.DISMISS, report.accused, reason, report.match)
    text = "A moderator has looked into your report, and found nothing to act on."
    tell([report.reporter_id], text, report.match.get_absolute_url())


def uphold(reports: QuerySet[Report]) -> set[int]:
    """Closes those that are open. Returns their reporters, for the caller to tell."""
    waiting = reports.filter(status=Report.Status.OPEN).select_for_update().order_by("pk")
    reporters = dict(waiting.values_list("pk", "reporter"))
    Report.objects.filter(pk__in=reporters).update(status=Report.Status.UPHELD)
    return set(reporters.values())


def tell(player_ids: Iterable[int], text: str, path: str = "", *, by_mail: bool = False) -> None:
    people = Player.objects.filter(pk__in=player_ids, bot_level="", deleted_at=None)
    letter, expires_at = text if by_mail else "", clock.now() + NOTICE_LASTS
    send_notices(
        Notice(player=one, kind=NOTICE, text=text, path=path, letter=letter, expires_at=expires_at)
        for one in people.order_by("pk")
    )


def fair_play_of(player: Player) -> dict[str, Any]:
    """For their own export. Reports about them are left out, as those would name the reporter."""
    made = player.reports_made.order_by("pk")
    decided = player.decisions.exclude(action=Decision.Action.DISMISS).order_by("pk")
    as_moderator = Decision.objects.filter(moderator=player).order_by("pk")
    return {
        "reports": list(made.values("match", "reason", "comment", "status", "created_at")),
        "decisions": list(decided.values("action", "match", "reason", "created_at")),
        "as_moderator": list(as_moderator.values("action", "created_at")),
    }


def forget_words(player: Player) -> None:
    """For a deleted account. Reports and decisions stay, since others' ratings hang on them."""
    player.reports_made.update(comment="")
    player.reports_against.update(comment="")
    player.decisions.update(reason="")
    Player.objects.filter(pk=player.pk).update(ban_reason="")
