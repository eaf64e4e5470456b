from django.urls import URLPattern, URLResolver, include, path

from frontend.api.events import (
    control,
    corrections,
    decisions,
    draws,
    entering,
    entrants,
    events,
    explanations,
    files,
    imports,
    invitations,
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
    path("", entering.show_entry, name="event-entry"),
    path("check-in/", entering.check_in, name="event-entry-check-in"),
    path("pause/", entering.pause, name="event-entry-pause"),
    path("return/", entering.come_back, name="event-entry-return"),
    path("withdraw/", entering.withdraw, name="event-entry-withdraw"),
    path("call/", messages.OwnCall.as_view(), name="event-entry-call"),
]

of_own_bots = [
    path("", own_bots.list_own_bots, name="event-own-bots"),
    path("<int:bot_id>/join/", own_bots.join, name="event-own-bot-join"),
    path("<int:bot_id>/check-in/", own_bots.check_in, name="event-own-bot-check-in"),
    path("<int:bot_id>/return/", own_bots.come_back, name="event-own-bot-return"),
    path("<int:bot_id>/withdraw/", own_bots.withdraw, name="event-own-bot-withdraw"),
]

of_entrant = [
    *decision("excuse/", sanctions.Excuse, "event-excuse", "excusing them"),
    *decision("penalize/", sanctions.Penalize, "event-penalize", "a penalty"),
    *decision("disqualify/", sanctions.Disqualify, "event-disqualify", "a disqualification"),
]

of_entrants: list[URLPattern | URLResolver] = [
    path("", entrants.Entrants.as_view(), name="event-entrants"),
    *decision("withdraw/", withdrawals.Withdraw, "event-withdraw", "withdrawing them"),
    *decision("reinstate/", withdrawals.Reinstate, "event-reinstate", "bringing them back"),
    path("import/", imports.import_list, name="event-import"),
    path("import/preview/", imports.preview, name="event-import-preview"),
    path("<int:entrant_id>/", include(of_entrant)),
    *staff_actions.of_entrants,
]

of_player = [
    path("", entrants.EnteredPlayer.as_view(), name="event-player"),
    *decision("substitute/", withdrawals.Substitute, "event-substitute", "a substitution"),
    *staff_actions.of_player,
]

of_corrections = [
    path("", corrections.list_corrections, name="event-corrections"),
    *decision("<int:correction_id>/undo/", corrections.Undo, "event-undo", "undoing a correction"),
]

of_decision = decision("undo/", decisions.UndoDecision, "event-decision-undo", "undoing a decision")
of_sanction = decision("revoke/", sanctions.Revoke, "event-sanction-revoke", "revoking it")

of_invitations = [
    path("", invitations.list_sent, name="event-invitations"),
    path("<int:player_id>/accept/", invitations.accept, name="event-invitation-accept"),
    path("<int:player_id>/decline/", invitations.decline, name="event-invitation-decline"),
]

of_stage = [
    *decision("rounds/", decisions.ChangeRounds, "event-rounds", "other rounds"),
    path("standings/", results.list_standings, name="event-standings"),
    path("standings/<int:entrant_id>/explanation/", explanations.why_rank, name="event-why-rank"),
    path("tables/", results.list_tables, name="event-tables"),
    path("tables/<slug:key>/explanation/", explanations.why_table, name="event-why-table"),
]

of_match = [
    path("", scores.show_match, name="event-match"),
    path("scores/", scores.enter, name="event-scores"),
    path("reports/", scores.report, name="event-report"),
    path("reports/<int:report_id>/confirm/", scores.confirm, name="event-report-confirm"),
    path("reports/<int:report_id>/dispute/", scores.dispute, name="event-report-dispute"),
    *decision("correct/", corrections.Correct, "event-correct", "a new result"),
    *staff_actions.of_match,
]

of_event: list[URLPattern | URLResolver] = [
    path("", events.OneEvent.as_view(), name="event"),
    path("rehearsal/", events.show_rehearsal, name="event-rehearsal"),
    path("join/", entering.Join.as_view(), name="event-join"),
    path("registrations/", entrants.list_registrations, name="event-registrations"),
    path("players/<int:player_id>/", include(of_player)),
    path("left-out/", entrants.list_left_out, name="event-left-out"),
    path("bans/", entrants.list_bans, name="event-bans"),
    path("join-code/", entrants.show_join_code, name="event-join-code"),
    path("personal-links/", imports.list_links, name="event-links"),
    path("personal-links/erase/", imports.erase_everyone, name="event-links-erase"),
    path("personal-links/<int:player_id>/erase/", imports.erase, name="event-link-erase"),
    path("stages/", results.list_stages, name="event-stages"),
    path("export/<str:file>", files.Export.as_view(), name="event-export"),
    path("calendar.ics", files.Calendar.as_view(), name="event-calendar"),
    path("log/", results.EventLog.as_view(), name="event-log"),
    path("corrections/", include(of_corrections)),
    path("decisions/", decisions.list_decisions, name="event-decisions"),
    path("decisions/<int:decision_id>/", include(of_decision)),
    *decision("finish/", decisions.FinishNow, "event-finish", "finishing now"),
    path("progress/", control.show_progress, name="event-progress"),
    path("live-tables/", control.list_live_tables, name="event-live-tables"),
    path("draw/", draws.show_draw, name="event-draw"),
    path("calls/", messages.Calls.as_view(), name="event-calls"),
    path("announcements/", messages.Announcements.as_view(), name="event-announcements"),
    path("sanctions/", sanctions.list_sanctions, name="event-sanctions"),
    path("sanctions/<int:sanction_id>/", include(of_sanction)),
    *staff_actions.of_event,
    path("personal-links/<int:player_id>/", include(staff_actions.of_link)),
    path("calls/<int:call_id>/", include(staff_actions.of_call)),
    path("stages/<int:number>/", include(of_stage)),
    path("entry/", include(of_entry)),
    path("invitations/", include(of_invitations)),
    path("own-bots/", include(of_own_bots)),
    path("entrants/", include(of_entrants)),
    path("matches/<match:match_id>/", include(of_match)),
]

urlpatterns = [
    path("events/", events.Events.as_view(), name="events"),
    path("me/event-invitations/", invitations.list_received, name="my-event-invitations"),
    path("event-presets/", events.list_presets, name="event-presets"),
    path("join-codes/<slug:code>/", entering.find_by_code, name="join-code"),
    path("join-codes/<slug:code>/join/", entering.join_by_code, name="join-by-code"),
    path("personal-links/<slug:secret>/", entering.show_claim, name="claim"),
    path("personal-links/<slug:secret>/accept/", entering.accept_claim, name="claim-accept"),
    path("events/<slug:event_id>/", include(of_event)),
]
