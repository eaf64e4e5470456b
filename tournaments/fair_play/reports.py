"""A report, from its making to its close."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events.wording import one_line
from tournaments.fair_play import moderators, news
from tournaments.fair_play.models import Decision, Report
from tournaments.fair_play.own_cases import OwnCases, own_case
from tournaments.fair_play.publications import Publication, columns_for, organization_of
from tournaments.matches.models import Match, Seat
from tournaments.messages import Message, Wording
from tournaments.notices.outbox import retract_notices
from tournaments.organizations.roles import STAFF_ROLES, role_of
from tournaments.players.conduct import require_good_standing
from tournaments.players.models import Player

Reason = Report.Reason
MATCH_REASONS = (Reason.ASSISTANCE, Reason.COLLUSION, Reason.STALLING, Reason.NAME, Reason.OTHER)
PROFILE_REASONS = (Reason.NAME, Reason.IMPOSTOR, Reason.PRIVACY, Reason.SPAM, Reason.OTHER)
PUBLICATION_REASONS = (Reason.NAME, Reason.WORDS, *PROFILE_REASONS[1:])

NEW_REPORT = "new-report"

_WAITING = Wording("report.waiting", "A new report is waiting for a moderator.")
_STRANDED = Wording(
    "report.stranded",
    "Your report is kept, but this site has no moderator who may decide it yet. "
    "Ask whoever runs the site to appoint one.",
)
_DISMISSED = Wording(
    "report.dismissed", "A moderator has looked into your report, and found nothing to act on."
)
_UPHELD = Wording("report.upheld", "A moderator has acted on your report. Thank you.")


def reportable_seats(player: Player | None, match: Match) -> list[Seat]:
    """The other people at an ended match that the player sat at. Prefetch its seats' players.

    Deleting an account does not put its matches out of reach.
    """
    seats = match.seats.all()
    if player is None or match.is_live or all(seat.player_id != player.pk for seat in seats):
        return []
    return [
        seat for seat in seats if seat.player not in (None, player) and not seat.player.is_house_bot
    ]


def may_report(reporter: Player | None, subject: Player | Publication) -> bool:
    """Anyone who can see it may, even before they have played, unless it is their own."""
    if isinstance(subject, Player):
        is_own = reporter is not None and reporter.pk in (subject.pk, subject.owner_id)
        return not (is_own or subject.is_house_bot or subject.deleted_at)
    return role_of(reporter, organization_of(subject).pk) not in STAFF_ROLES


def report_player(
    actor: Player, match: Match, accused_id: int, reason: str, comment: str = ""
) -> Report:
    """For what they did at a match that both sat at."""
    seats = {seat.player_id: seat for seat in reportable_seats(actor, match)}
    if accused_id not in seats:
        raise Refusal("not_seated", "You can report only a person you played, after the match.")
    subject = {"match": match, "accused_id": accused_id}
    name = seats[accused_id].name if reason == Reason.NAME else ""
    return _file(actor, subject, name or "", MATCH_REASONS, reason, comment)


def report_page(
    actor: Player, subject: Player | Publication, reason: str, comment: str = ""
) -> Report:
    """For what a profile or a publication shows. The caller checks that the actor can see it."""
    if not may_report(actor, subject):
        raise Refusal("not_reportable", "You cannot report a house bot, or what is your own.")
    if isinstance(subject, Player):
        columns, words = {"match": None, "accused": subject}, subject.name
    else:
        columns, words = columns_for(subject), f"{subject.name}\n{subject.description}".strip()
    return _file(actor, columns, words, reasons_for(subject), reason, comment)


def reasons_for(subject: Player | Publication) -> tuple[Reason, ...]:
    return PROFILE_REASONS if isinstance(subject, Player) else PUBLICATION_REASONS


def reports_for(moderator: Player) -> QuerySet[Report]:
    """All that this moderator may read, the oldest first."""
    others = OwnCases(moderator).other_reports()
    return others.select_related("match", "reporter", "accused", "organization").order_by("pk")


def open_reports(moderator: Player) -> QuerySet[Report]:
    return reports_for(moderator).filter(status=Report.Status.OPEN)


def has_stranded_reports() -> bool:
    """Whether a report waits in which every moderator has a part."""
    waiting = Report.objects.filter(status=Report.Status.OPEN)
    for moderator in moderators.all_moderators():
        waiting = waiting.exclude(pk__in=OwnCases(moderator).other_reports().values("pk"))
    return waiting.exists()


def dismiss_report(actor: Player, report_id: int, reason: str = "") -> None:
    _decide(
        actor, report_id, reason, Decision.Action.DISMISS, Report.Status.DISMISSED, _DISMISSED()
    )


def uphold_report(actor: Player, report_id: int, reason: str = "") -> None:
    """For one that is right, but that no other decision has closed."""
    _decide(actor, report_id, reason, Decision.Action.UPHOLD, Report.Status.UPHELD, _UPHELD())


def uphold(actor: Player, which: Q) -> set[int]:
    """Closes the open reports that a decision answers. Returns the reporters, to be told."""
    return _close(open_reports(actor).filter(which), Report.Status.UPHELD)


def uphold_and_thank(actor: Player, which: Q) -> None:
    news.tell(uphold(actor, which), _UPHELD())


def fair_play_of(player: Player) -> dict[str, Any]:
    """For their own export. Reports about them are left out, as those would name the reporter."""
    made = player.reports_made.order_by("pk")
    decided = player.decisions.filter(report=None).exclude(action=Decision.Action.DISMISS)
    as_moderator = Decision.objects.filter(moderator=player).order_by("pk")
    return {
        "reports": list(made.values("match", "reason", "comment", "status", "created_at")),
        "decisions": list(decided.order_by("pk").values("action", "match", "reason", "created_at")),
        "as_moderator": list(as_moderator.values("action", "created_at")),
    }


def forget_words(player: Player) -> None:
    """For a deleted account. Reports and decisions stay, since others' ratings hang on them.

    An open case about them keeps the reporter's words until it is decided.
    """
    player.reports_made.update(comment="")
    player.reports_against.update(words="")
    player.reports_against.exclude(status=Report.Status.OPEN).update(comment="")
    player.decisions.update(reason="", words="", former=None)
    Player.objects.filter(pk=player.pk).update(ban_reason="")


@transaction.atomic
def _file(
    actor: Player,
    subject: dict[str, Any],
    words: str,
    reasons: tuple[Reason, ...],
    reason: str,
    comment: str,
) -> Report:
    # The lock makes one player's reports take turns, so that none slips past the checks.
    Player.objects.select_for_update(no_key=True).get(pk=actor.pk)
    require_good_standing(actor)
    if reason not in reasons:
        raise Refusal("bad_reason", f"Choose from {', '.join(reasons)}.")
    comment, now = one_line(comment), clock.now()
    if reason == Reason.OTHER and not comment:
        raise Refusal("comment_needed", "Say in a few words what is wrong.")
    same = Report.objects.filter(**subject)
    waiting = same.filter(status=Report.Status.OPEN)
    # A page can change after a decision, and a match cannot.
    if (same if subject.get("match") else waiting).filter(reporter=actor).exists():
        raise Refusal("already_reported", "You have reported this already. Once is enough.")
    most = settings.LIMITS.reports_a_day
    if actor.reports_made.filter(created_at__gt=now - timedelta(days=1)).count() >= most:
        raise Refusal(
            "too_many_reports", f"You can send {most} reports a day. Send this one tomorrow."
        )
    report = actor.reports_made.create(
        reason=reason, comment=comment, words=words, created_at=now, **subject
    )
    _call_moderators(report)
    return report


def _call_moderators(report: Report) -> None:
    """Each is mailed once an hour at most, so that a flood of reports is not one of mail."""
    able = [
        moderator
        for moderator in moderators.all_moderators()
        if OwnCases(moderator).other_reports().filter(pk=report.pk).exists()
    ]
    if not able:
        news.tell([report.reporter_id], _STRANDED(), kind="report-waits")
    an_hour_ago = clock.now() - timedelta(hours=1)
    for moderator in able:
        mailed = moderator.notices.filter(kind=NEW_REPORT, letter__isnull=False)
        is_quiet = not mailed.filter(expires_at__gt=an_hour_ago + news.NOTICE_LASTS).exists()
        path = report.get_absolute_url()
        news.tell([moderator.pk], _WAITING(), path, by_mail=is_quiet, kind=NEW_REPORT)


@transaction.atomic
def _decide(
    actor: Player,
    report_id: int,
    reason: str,
    action: Decision.Action,
    status: Report.Status,
    answer: Message,
) -> None:
    moderators.require_moderator(actor)
    reason = one_line(reason)
    chosen = reports_for(actor).filter(pk=report_id)
    if (report := chosen.first()) is None:
        raise own_case()
    if not _close(chosen.filter(status=Report.Status.OPEN), status):
        raise Refusal("report_closed", "This report has been dealt with already.")
    moderators.record(actor, action, report, reason)
    news.tell([report.reporter_id], answer, report.match.get_absolute_url() if report.match else "")


def _close(waiting: QuerySet[Report], status: Report.Status) -> set[int]:
    reports = list(waiting.select_for_update(of=["self"]))
    closed = Report.objects.filter(pk__in=[report.pk for report in reports])
    closed.update(status=status, words="")
    closed.filter(accused__deleted_at__isnull=False).update(comment="")
    for report in reports:
        retract_notices(moderators.all_moderators(), path=report.get_absolute_url())
    return {report.reporter_id for report in reports}
