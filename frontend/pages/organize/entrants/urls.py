"""Routes under `/events/<event_id>/`."""

from django.urls import URLPattern, URLResolver, include, path

from frontend.pages.events import joining
from frontend.pages.events.access import for_organizers, for_referees
from frontend.pages.organize.entrants import person, previewed, tab
from tournaments.events.actions.entrants import admissions, attendance
from tournaments.events.decisions.reinstatements import Reinstatement
from tournaments.events.decisions.withdrawals import Withdrawal

on_entries = {
    "check-in": tab.on_entries(attendance.check_in_entries, "Checked in", for_referees),
    "undo-check-in": tab.on_entries(attendance.undo_check_in, "Checked out", for_referees),
    "present": tab.on_entries(attendance.mark_present, "Marked as here:", for_referees),
    "approve": tab.on_entries(admissions.approve_entries, "Approved", for_organizers),
    "decline": tab.on_entries(admissions.decline_entries, "Declined", for_organizers),
    "withdraw": previewed.on_entries(attendance.withdraw_entries, Withdrawal, "Withdrew"),
    "reinstate": previewed.on_entries(attendance.reinstate_entries, Reinstatement, "Reinstated"),
}
person_pages = [
    path("", person.entrant, name="event-entrant"),
    path("rename/", person.rename, name="event-entrant-rename"),
    path("seed/", person.seed, name="event-entrant-seed"),
    path("substitute/", person.substitute, name="event-entrant-substitute"),
    path("merge/", person.merge, name="event-entrant-merge"),
    path("ban/", person.ban, name="event-entrant-ban"),
]
tab_pages: list[URLPattern | URLResolver] = [
    path("", tab.entrants, name="event-entrants"),
    path("screen/", joining.join_screen, name="event-join-screen"),
    path("add/", tab.add, name="event-entrants-add"),
    path("uninvite/", tab.uninvite, name="event-invitation-withdraw"),
    path("let-in/", tab.let_in, name="event-entrants-let-in"),
    path("fill/", tab.fill, name="event-entrants-fill"),
    path("seed-by-rating/", tab.seed_by_rating, name="event-entrants-seed"),
    path("replace-code/", tab.replace_code, name="event-replace-code"),
    path("unban/", tab.unban, name="event-unban"),
    *(path(f"{key}/", view, name=f"event-entrants-{key}") for key, view in on_entries.items()),
    path("players/<int:player_id>/", include(person_pages)),
]

urlpatterns = [path("manage/entrants/", include(tab_pages))]
