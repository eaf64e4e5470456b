"""Routes under `/events/<event_id>/`."""

from django.urls import URLPattern, URLResolver, include, path

from frontend.pages.events import joining
from frontend.pages.organize.entrants import person, previewed, tab
from frontend.pages.organize.entrants.tab import button
from tournaments.events.actions.entrants import admissions, attendance, bans, join_codes, seeding
from tournaments.events.decisions.reinstatements import Reinstatement
from tournaments.events.decisions.withdrawals import Withdrawal

on_entries = {
    "check-in": (attendance.check_in_entries, "Checked in"),
    "undo-check-in": (attendance.undo_check_in, "Checked out"),
    "present": (attendance.mark_present, "Marked as here:"),
    "approve": (admissions.approve_entries, "Approved"),
    "decline": (admissions.decline_entries, "Declined"),
}
withdraw = previewed.on_entries(attendance.withdraw_entries, Withdrawal, "Withdrew")
reinstate = previewed.on_entries(attendance.reinstate_entries, Reinstatement, "Reinstated")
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
    button("add/", "event-entrants-add", admissions.add_entrant, tab.added),
    button(
        "uninvite/",
        "event-invitation-withdraw",
        admissions.withdraw_invitation,
        "The invitation is taken back.",
    ),
    button(
        "let-in/",
        "event-entrants-let-in",
        admissions.let_back_in,
        "{result.name} is back in, from the next draw on.",
    ),
    button("fill/", "event-entrants-fill", admissions.fill_with_bots, tab.filled),
    button(
        "seed-by-rating/",
        "event-entrants-seed",
        seeding.seed_by_rating,
        "Everyone is seeded by rating.",
    ),
    button(
        "replace-code/",
        "event-replace-code",
        join_codes.replace_join_code,
        "There is a new code. The old one no longer works.",
    ),
    button("unban/", "event-unban", bans.unban_player, "The ban is lifted."),
    *(
        button(f"{key}/", f"event-entrants-{key}", action, tab.said_of_entries(done))
        for key, (action, done) in on_entries.items()
    ),
    path("withdraw/", withdraw, name="event-entrants-withdraw"),
    path("reinstate/", reinstate, name="event-entrants-reinstate"),
    path("players/<int:player_id>/", include(person_pages)),
]

urlpatterns = [path("manage/entrants/", include(tab_pages))]
