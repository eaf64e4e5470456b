"""The page on which a moderator decides about one player, or one thing that was published."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from frontend.pages.fair_play.access import for_moderators
from frontend.pages.fair_play.moderation import timings
from frontend.pages.paging import page_of
from frontend.pages.play.matches import find_match
from frontend.pages.ranked.players import history_line
from frontend.route_access import publication_or_404
from games.refusal import Refusal
from tournaments.events.models import EntryPlayer, Event
from tournaments.fair_play import bans, moderators, names, reports, takedowns, voiding, words
from tournaments.fair_play import publications as published
from tournaments.fair_play.models import Report
from tournaments.fair_play.publications import Publication
from tournaments.organizations.roles import STAFF_ROLES
from tournaments.players.models import Player
from tournaments.visibility import may_see_publication

RECENT = 10
TICK_FIELDS = {"match_ids", "names", "parts"}
UNVOID = "unvoid:"
"""The action of a match's own button, with its id after it."""
SUSPENSION_DAYS = (1, 3, 7, 30, 90)

reads_or_posts = require_http_methods(["GET", "HEAD", "POST"])


@reads_or_posts
@for_moderators
def report(request: HttpRequest, actor: Player, report_id: int) -> HttpResponse:
    """Not even a moderator learns who reported them."""
    found = get_object_or_404(reports.reports_for(actor), pk=report_id)
    if found.accused:
        return _player_case(request, actor, found.accused, found)
    subject = published.publication_of(found) or found.organization
    assert subject, "A report is about a player, or about what an organization published."
    return _publication_case(request, actor, subject, found)


@reads_or_posts
@for_moderators
def player(request: HttpRequest, actor: Player, player_id: int) -> HttpResponse:
    others = Player.objects.exclude(pk=actor.pk)
    return _player_case(request, actor, get_object_or_404(others, pk=player_id), None)


@reads_or_posts
@for_moderators
def publication(request: HttpRequest, actor: Player, kind: str, public_key: str) -> HttpResponse:
    return _publication_case(request, actor, publication_or_404(kind, public_key), None)


def _player_case(
    request: HttpRequest, actor: Player, accused: Player, report: Report | None
) -> HttpResponse:
    moderators.require_impartial(actor, accused)
    decide = partial(_decide_on_player, request, actor, accused, report)
    if (refusal := _submit(request, actor, report, decide)) is None and request.method == "POST":
        return _after_deciding(request, request.get_full_path())
    page = page_of(request, voiding.competitive_matches(accused))
    context: dict[str, Any] = {
        "accused": accused,
        "report": report,
        "refusal": refusal,
        "ticked": request.POST.getlist("match_ids") + request.POST.getlist("names"),
        "names": names.names_of(actor, accused),
        "is_renamed": names.replacements_of(accused).exists(),
        "suspension_days": SUSPENSION_DAYS,
        "runs": accused.memberships.filter(role__in=STAFF_ROLES).select_related("organization"),
        "page": page,
        "history": [history_line(match, accused) for match in page],
        "against": reports.reports_for(actor).filter(accused=accused).reverse()[:RECENT],
        "decisions": moderators.read_log(actor).filter(player=accused)[:RECENT],
    }
    if report and report.match_id:
        context |= timings(find_match(report.match_id))
    return render(request, "fair_play/case.html", context)


def _publication_case(
    request: HttpRequest, actor: Player, subject: Publication, report: Report | None
) -> HttpResponse:
    moderators.require_impartial(actor, subject)
    kind, about = published.kind_of(subject), published.about(subject)
    decide = partial(_decide_on_publication, request, actor, subject)
    if (refusal := _submit(request, actor, report, decide)) is None and request.method == "POST":
        subject.refresh_from_db()  # An organization's address goes with its name.
        return _after_deciding(request, report or published.case_path(subject))
    organization = published.organization_of(subject)
    is_in_sight = may_see_publication(actor, subject)
    standing = list(takedowns.takedowns_of(subject))
    entrants = EntryPlayer.objects.none()
    if isinstance(subject, Event) and is_in_sight:
        entrants = EntryPlayer.objects.filter(event=subject, player__bot_level="")
    context = {
        "subject": subject,
        "subject_kind": kind,
        "owner": organization,
        "report": report,
        "refusal": refusal,
        "is_in_sight": is_in_sight,
        "ticked": request.POST.getlist("parts"),
        "texts": words.words_of(subject) if is_in_sight else [],
        "takedowns": standing,
        "can_restore": any(one.kind == kind for one in standing),
        "can_hide": not any(one.kind == kind and one.hides for one in standing),
        "can_cancel": takedowns.can_cancel(subject),
        "staff": organization.memberships.filter(role__in=STAFF_ROLES).select_related("player"),
        "page": page_of(request, entrants.select_related("player").order_by("pk")),
        "against": reports.reports_for(actor).filter(about).reverse()[:RECENT],
        "decisions": published.with_publications(moderators.read_log(actor).filter(about)[:RECENT]),
    }
    return render(request, "fair_play/publication.html", context)


def _submit(
    request: HttpRequest, actor: Player, report: Report | None, decide: Callable[[str], str]
) -> Refusal | None:
    """All of what the form asks for is done, or none of it."""
    if request.method != "POST":
        return None
    reason = request.POST.get("reason", "")
    try:
        with transaction.atomic():
            match request.POST.get("action"):
                case "dismiss" | "uphold" if request.POST.keys() & TICK_FIELDS:
                    message = (
                        "That only closes the report. Untick the boxes, or use another button."
                    )
                    raise Refusal("bad_action", message)
                case "dismiss" if report:
                    reports.dismiss_report(actor, report.pk, reason)
                    done = "The report is dismissed."
                case "uphold" if report:
                    reports.uphold_report(actor, report.pk, reason)
                    done = "The report is closed, and the reporter is thanked."
                case _:
                    done = decide(reason)
    except Refusal as refusal:
        return refusal
    messages.success(request, done)
    return None


def _after_deciding(request: HttpRequest, case: Report | str) -> HttpResponse:
    return redirect("moderation" if request.POST["action"] in ("dismiss", "uphold") else case)


def _decide_on_player(
    request: HttpRequest, actor: Player, accused: Player, report: Report | None, reason: str
) -> str:
    """What is ticked is done too, whichever button is pressed: a tick is never dropped."""
    action, done = request.POST.get("action"), []
    match_ids, ticked_names = request.POST.getlist("match_ids"), request.POST.getlist("names")
    if match_ids or action == "void":
        voiding.void_matches(actor, accused.pk, match_ids, reason)
        done.append("Voided. The players are told, and their ratings are being worked out again.")
    if ticked_names or action == "rename":
        new_name = request.POST.get("new_name", "")
        new_name = names.replace_names(actor, accused.pk, ticked_names, reason, new_name)
        done.append(f"The name is now {new_name}.")
    if action not in ("void", "rename"):
        done.append(_press(request, actor, accused, report, reason))
    return " ".join(done)


def _press(
    request: HttpRequest, actor: Player, accused: Player, report: Report | None, reason: str
) -> str:
    match action := request.POST.get("action", ""):
        case "warn":
            bans.warn_player(actor, accused.pk, reason)
            if report:
                reports.uphold_and_thank(actor, Q(pk=report.pk))
            return "The warning is sent."
        case "suspend":
            days = request.POST.get("days", "")
            is_number = days.isascii() and days.isdigit() and len(days) < 9
            bans.suspend_player(actor, accused.pk, int(days) if is_number else 0, reason)
            return "They are suspended. It ends by itself."
        case "ban":
            bans.ban_from_site(actor, accused.pk, reason)
            return "They are banned."
        case "unban":
            bans.lift_ban(actor, accused.pk, reason)
            return "They can play again."
        case "unrename":
            names.undo_replacement(actor, accused.pk, reason)
            return "They have their old name back."
        case _ if action.startswith(UNVOID):
            voiding.undo_void(actor, accused.pk, action.removeprefix(UNVOID), reason)
            return "The match has its earlier result again."
        case _:
            raise _no_action()


def _decide_on_publication(
    request: HttpRequest, actor: Player, subject: Publication, reason: str
) -> str:
    action, parts, done = request.POST.get("action"), request.POST.getlist("parts"), []
    if parts or action == "erase":
        words.erase_words(actor, subject, parts, reason)
        done.append("The words are removed.")
    match action:
        case "hide":
            takedowns.hide(actor, subject, reason)
            done.append("It is hidden.")
        case "cancel":
            takedowns.cancel(actor, subject, reason, hide="stays_visible" not in request.POST)
            done.append("It is cancelled.")
        case "restore":
            takedowns.restore(actor, subject, reason)
            done.append("It is restored.")
        case "erase":
            pass
        case _:
            raise _no_action()
    return " ".join([*done, "Its staff have been told."])


def _no_action() -> Refusal:
    return Refusal("bad_action", "Choose what to do with one of the buttons.")
