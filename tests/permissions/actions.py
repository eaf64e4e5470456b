"""The table's rows for the routes that are built from staff actions.

Who is let in is said here a second time, and is not read from the action. So a right that is
declared wrongly fails the tests, while a new action for organizers needs no line here.
"""

from django.urls import URLResolver, get_resolver

from tests.permissions.rows import ORGANIZERS, STAFF, TO_INVITED, WHY, Row

REFEREES_MAY = {
    *("announce", "remove_announcement", "take_call", "answer_call"),
    *("check_in_entries", "undo_check_in", "mark_present"),
    *("pause_table", "resume_table", "extend_no_show", "end_break"),
    *("enter_scores", "restart_match"),
}
SEEN = {"version": "stale"}
OF_ENTRANT = {"entrant_id": "{entry_id}"}
TRIED_WITH = {
    "event-invitation-withdraw": {"event": "scheduled", "data": {"player": "{invited_id}"}},
    "event-unban": {"event": "scheduled", "data": {"player": "{banned_id}"}},
    "event-entrants-check-in": {"event": "scheduled", "data": {"entry": "{entry_id}"}},
    "event-entrants-undo-check-in": {"event": "scheduled", "data": {"entry": "{guest_entry_id}"}},
    "event-entrants-present": {"data": {"entry": "{away_id}"}},
    "event-entrants-approve": {"event": "scheduled", "data": {"entry": "{pending_id}"}},
    "event-entrants-decline": {"event": "scheduled", "data": {"entry": "{pending_id}"}},
    "event-entrants-let-in": {"data": {"player": "{left_out_id}"}},
    "control-extend": {"data": {"minutes": 1}},
    "control-present": {"at": {"entry_id": "{away_id}"}},
    "announcement-add": {"data": {"text": "Lunch"}},
    "table-resume": {"at": {"match_id": "{paused_id}"}},
    "table-extend": {"data": {"minutes": 1}},
    "api:event-publish": {"event": "scheduled"},
    "api:event-start": {"event": "scheduled"},
    "api:event-invitation": {"event": "scheduled", "at": TO_INVITED},
    "api:event-approve": {"event": "scheduled", "data": {"entrants": ["{pending_id}"]}},
    "api:event-decline": {"event": "scheduled", "data": {"entrants": ["{pending_id}"]}},
    "api:event-check-in": {"event": "scheduled", "data": {"entrants": ["{entry_id}"]}},
    "api:event-undo-check-in": {"event": "scheduled", "data": {"entrants": ["{guest_entry_id}"]}},
    "api:event-mark-present": {"data": {"entrants": ["{away_id}"]}},
    "api:event-seed": {"event": "scheduled", "at": OF_ENTRANT, "data": {"seed": 1}},
    "api:event-seed-by-rating": {"event": "scheduled"},
    "api:event-ban-player": {"event": "scheduled", "data": WHY},
    "api:event-ban": {"event": "scheduled", "at": {"player_id": "{banned_id}"}},
    "api:event-bots": {"event": "scheduled", "data": {"level": "easy", "count": 1}},
    "api:event-bots-fill": {"event": "scheduled", "data": {"level": "easy", "size": 8}},
    "api:event-link-address": {"data": {"email": "ana@example.org"}},
    "api:event-merge": {"event": "scheduled", "data": {"other": "{double_id}"}},
    "api:event-let-in": {"at": {"player_id": "{left_out_id}"}},
    "api:event-match-restart": {"data": WHY},
    "api:event-extend": {"data": {"minutes": 1}},
    "api:event-match-resume": {"at": {"match_id": "{paused_id}"}},
    "api:event-match-extend": {"data": {"minutes": 1}},
    "api:event-draw-swap": {"data": SEEN | {"first": 1, "second": 2}},
    "api:event-redraw": {"data": SEEN},
    "api:event-draw-publish": {"data": SEEN},
}
"""For the routes that would change nothing with an empty body on the running event."""


def who_may(action):
    return STAFF if action.__name__ in REFEREES_MAY else ORGANIZERS


def action_rows(resolver=None, namespace=""):
    for one in (resolver or get_resolver()).url_patterns:
        if isinstance(one, URLResolver):
            yield from action_rows(one, f"{one.namespace}:" if one.namespace else namespace)
        elif action := getattr(one.callback, "action", None):
            key, view = namespace + one.name, getattr(one.callback, "cls", None)
            method = next((way for way in ("put", "patch", "delete") if hasattr(view, way)), "post")
            yield key, Row(**{method: who_may(action)}, **TRIED_WITH.get(key, {}))


ROUTES = dict(action_rows())
