from django.urls import URLPattern, URLResolver, include, path

from frontend.api.events import (
    bans,
    control,
    corrections,
    decisions,
    draws,
    entering,
    entrants,
    entry_repairs,
    events,
    explanations,
    files,
    imports,
    invitations,
    join_codes,
    messages,
    own_bots,
    results,
    sanctions,
    scores,
    staff_actions,
    withdrawals,
)
from frontend.api.events.deciding import Decides


def decision(route: str, view: type[Decides], name: str, what: str) -> list[URLPattern]:
    """A decision's route, and its preview's."""
    preview = view.as_preview(f"What {what} would do to tables, standings and ratings.")
    return [
        path(route, view.as_view(), name=name),
        path(f"{route}preview/", preview, name=f"{name}-preview"),
    ]


of_entry = [
    path("", entering.OwnEntry.as_view(), name="event-entry"),
    path("check-in/", entering.check_in, name="event-entry-check-in"),
    path("pause/", entering.pause, name="event-entry-pause"),
    path("return/", entering.come_back, name="event-entry-return"),
    path("withdraw/", entering.withdraw, name="event-entry-withdraw"),
    path("call/", messages.OwnCall.as_view(), name="event-entry-call"),
]

of_own_bots = [
    path("", own_bots.OwnBots.as_view(), name="event-own-bots"),
    path("<int:bot_id>/join/", own_bots.join, name="event-own-bot-join"),
    path("<int:bot_id>/check-in/", own_bots.check_in, name="event-own-bot-check-in"),
    path("<int:bot_id>/return/", own_bots.come_back, name="event-own-bot-return"),
    path("<int:bot_id>/withdraw/", own_bots.withdraw, name="event-own-bot-withdraw"),
]

of_entrants = [
    path("", entrants.Entrants.as_view(), name="event-entrants"),
    *decision("withdraw/", withdrawals.Withdraw, "event-withdraw", "withdrawing them"),
    *decision("reinstate/", withdrawals.Reinstate, "event-reinstate", "bringing them back"),
    path("import/", imports.Import.as_view(), name="event-import"),
    path("import/preview/", imports.Preview.as_view(), name="event-import-preview"),
    *decision("<int:entrant_id>/excuse/", sanctions.Excuse, "event-excuse", "excusing them"),
    *decision("<int:entrant_id>/penalize/", sanctions.Penalize, "event-penalize", "a penalty"),
    *decision(
        "<int:entrant_id>/disqualify/",
        sanctions.Disqualify,
        "event-disqualify",
        "a disqualification",
    ),
]

of_invitations = [
    path("", invitations.Sent.as_view(), name="event-invitations"),
    path("<int:player_id>/accept/", invitations.accept, name="event-invitation-accept"),
    path("<int:player_id>/decline/", invitations.decline, name="event-invitation-decline"),
]

of_stage = [
    *decision("rounds/", decisions.ChangeRounds, "event-rounds", "other rounds"),
    path("standings/", results.Standings.as_view(), name="event-standings"),
    path(
        "standings/<int:entrant_id>/explanation/",
        explanations.WhyRank.as_view(),
        name="event-why-rank",
    ),
    path("tables/", results.Tables.as_view(), name="event-tables"),
    path("tables/<slug:key>/explanation/", explanations.WhyTable.as_view(), name="event-why-table"),
]

of_match = [
    path("", scores.EventMatch.as_view(), name="event-match"),
    path("scores/", scores.Enter.as_view(), name="event-scores"),
    path("reports/", scores.Report.as_view(), name="event-report"),
    path("reports/<int:report_id>/confirm/", scores.confirm, name="event-report-confirm"),
    path("reports/<int:report_id>/dispute/", scores.dispute, name="event-report-dispute"),
    *decision("correct/", corrections.Correct, "event-correct", "a new result"),
    *staff_actions.of_match,
]

of_event: list[URLPattern | URLResolver] = [
    path("", events.OneEvent.as_view(), name="event"),
    path("rehearsal/", events.Rehearsal.as_view(), name="event-rehearsal"),
    path("join/", entering.Join.as_view(), name="event-join"),
    path("registrations/", entrants.Registrations.as_view(), name="event-registrations"),
    path("players/<int:player_id>/", entrants.EnteredPlayer.as_view(), name="event-player"),
    *decision(
        "players/<int:player_id>/substitute/",
        withdrawals.Substitute,
        "event-substitute",
        "a substitution",
    ),
    path("left-out/", entry_repairs.LeftOutList.as_view(), name="event-left-out"),
    path("bans/", bans.Bans.as_view(), name="event-bans"),
    path("join-code/", join_codes.JoinCode.as_view(), name="event-join-code"),
    path("personal-links/", imports.Links.as_view(), name="event-links"),
    path("personal-links/erase/", imports.EraseEveryone.as_view(), name="event-links-erase"),
    path("personal-links/<int:player_id>/erase/", imports.Erase.as_view(), name="event-link-erase"),
    path("stages/", results.Stages.as_view(), name="event-stages"),
    path("export/<str:file>", files.Export.as_view(), name="event-export"),
    path("calendar.ics", files.Calendar.as_view(), name="event-calendar"),
    path("log/", results.EventLog.as_view(), name="event-log"),
    path("corrections/", corrections.Corrections.as_view(), name="event-corrections"),
    *decision(
        "corrections/<int:correction_id>/undo/",
        corrections.Undo,
        "event-undo",
        "undoing a correction",
    ),
    path("decisions/", decisions.Decisions.as_view(), name="event-decisions"),
    *decision(
        "decisions/<int:decision_id>/undo/",
        decisions.UndoDecision,
        "event-decision-undo",
        "undoing a decision",
    ),
    *decision("finish/", decisions.FinishNow, "event-finish", "finishing now"),
    path("progress/", control.Progress.as_view(), name="event-progress"),
    path("live-tables/", control.LiveTables.as_view(), name="event-live-tables"),
    path("draw/", draws.Draw.as_view(), name="event-draw"),
    path("calls/", messages.Calls.as_view(), name="event-calls"),
    path("announcements/", messages.Announcements.as_view(), name="event-announcements"),
    path("sanctions/", sanctions.Sanctions.as_view(), name="event-sanctions"),
    *decision(
        "sanctions/<int:sanction_id>/revoke/",
        sanctions.Revoke,
        "event-sanction-revoke",
        "revoking it",
    ),
    *staff_actions.of_event,
    path("stages/<int:number>/", include(of_stage)),
    path("entry/", include(of_entry)),
    path("invitations/", include(of_invitations)),
    path("own-bots/", include(of_own_bots)),
    path("entrants/", include(of_entrants)),
    path("matches/<match:match_id>/", include(of_match)),
]

urlpatterns = [
    path("events/", events.Events.as_view(), name="events"),
    path("me/event-invitations/", invitations.Received.as_view(), name="my-event-invitations"),
    path("event-presets/", events.Presets.as_view(), name="event-presets"),
    path("join-codes/<slug:code>/", entering.JoinCode.as_view(), name="join-code"),
    path("join-codes/<slug:code>/join/", entering.JoinByCode.as_view(), name="join-by-code"),
    path("personal-links/<slug:secret>/", entering.Claim.as_view(), name="claim"),
    path(
        "personal-links/<slug:secret>/accept/", entering.AcceptClaim.as_view(), name="claim-accept"
    ),
    path("events/<slug:event_id>/", include(of_event)),
]
