"""Who gets in at each of the site's routes. A route that is not here fails `test_routes.py`.

A row is keyed by the route's name, or by its pattern if it has none. Its arguments come from
`World.values`, by their names. The rows of plain staff actions are made in `actions.py`.
"""

from tests.permissions import actions
from tests.permissions.api import accounts, events, play
from tests.permissions.rows import (
    ACCOUNTS,
    AN_EVENT,
    ENDED_TABLE,
    ENTRANT,
    EVERYONE,
    INVITED,
    INVITEE,
    MEMBERS,
    NOBODY,
    OPEN_TABLE,
    OPERATOR,
    ORGANIZERS,
    OWNER,
    PLAYERS,
    STAFF,
    TO_INVITED,
    WHY,
    Row,
    button,
    form,
    page,
)

SITE = {
    "home": page(EVERYONE),
    "healthz": page(EVERYONE),
    "healthz-web": page(EVERYONE),
    "metrics": page(NOBODY),  # It takes the token in the settings, and no account.
    "robots": page(EVERYONE),
    "watch": page(EVERYONE),
    "leaderboards": page(EVERYONE),
    "leaderboard": page(EVERYONE),
    "leaderboard-overall": page(EVERYONE),
    "player": page(EVERYONE, at={"player_id": "{suspect_id}"}),
    "rules": page(EVERYONE),
    "play-bot": button(EVERYONE),
    "practice": button(EVERYONE),
    "new-table": form(EVERYONE),
    "match": page(EVERYONE),
    "match-result": page(EVERYONE, at=ENDED_TABLE),
    "match-replay": page(EVERYONE, at=ENDED_TABLE),
    "match-dice": page(EVERYONE),
    "match-join": button(EVERYONE, at=OPEN_TABLE),
    "match-fill": button(ENTRANT, at=OPEN_TABLE),
    "match-reopen": button(ENTRANT, at=OPEN_TABLE, data={"player": "{suspect_id}"}),
    "match-rematch": button(ENTRANT, at=ENDED_TABLE),
    "match-decline": button(PLAYERS, at=ENDED_TABLE),
    "admin:*": form(OPERATOR),
}

ACCOUNT = {
    "account": form(PLAYERS),
    "account-export": page(PLAYERS),
    "account-delete": form(PLAYERS),
    "account-banned-export": button(NOBODY),
    "account-banned-delete": button(NOBODY),
    "account-tokens": page(ACCOUNTS),
    "account-token-new": form(ACCOUNTS),
    "account-token-revoke": button(ENTRANT),
    "account-bots": page(ACCOUNTS),
    "account-bot-new": form(ACCOUNTS),
    "account-bot-token": form(ENTRANT),
    "account-bot-retire": form(ENTRANT),
    "first-administrator": form(NOBODY),
    "mail-choice": page(ACCOUNTS),
    "mail-choice-by-key": form(EVERYONE, at={"key": "{mail_key}"}),
    "account_login": form(EVERYONE),
    "account_logout": form(EVERYONE),
    "account_signup": form(EVERYONE),
    "account_inactive": page(EVERYONE),
    "account_reauthenticate": form(ACCOUNTS),
    "account_email": form(ACCOUNTS),
    "account_email_verification_sent": page(EVERYONE),
    "account_confirm_email": Row(get=EVERYONE, post=NOBODY),
    "account_change_password": form(ACCOUNTS),
    "account_set_password": form(ACCOUNTS),
    "account_reset_password": form(EVERYONE),
    "account_reset_password_done": page(EVERYONE),
    "account_reset_password_from_key": form(EVERYONE),
    "account_reset_password_from_key_done": page(EVERYONE),
    # Codes by mail are turned off, so the first leads to the lobby and the others are shut.
    "account_confirm_login_code": form(ACCOUNTS),
    "account_request_reauthentication_code": form(NOBODY),
    "account_confirm_reauthentication_code": form(NOBODY),
}

API = accounts.ROUTES | events.ROUTES | play.ROUTES

ORGANIZATIONS = {
    "organize": page(EVERYONE),
    "organizations": page(EVERYONE),
    "organization-create": form(ACCOUNTS),
    "organization": page(EVERYONE),
    "organization-join": button(ACCOUNTS),
    "organization-leave": form(MEMBERS),
    "organization-edit": form(OWNER, data={"name": "Renamed"}),
    "organization-log": page(STAFF),
    "organization-people": page(STAFF),
    "organization-invite": form(OWNER, data={"role": "owner"}),
    "organization-role": button(OWNER, at={"player_id": "{staff_id}"}, data={"role": "owner"}),
    "organization-remove": form(OWNER, at={"player_id": "{staff_id}"}),
    "organization-revoke": button(OWNER),
    "invitation": form(INVITEE),
    "invitation-link": Row(get=EVERYONE, post=ACCOUNTS, at={"secret": "{invitation_secret}"}),
}

EVENTS = {
    "events": page(EVERYONE),
    "event": page(EVERYONE),
    "event-table": page(EVERYONE),
    "event-rank": page(EVERYONE),
    "event-next-table": page(EVERYONE),  # It leads to the event, unless a script asks.
    "event-calendar": page(EVERYONE),
    "event-join": button(EVERYONE, event="scheduled"),
    "event-withdraw": Row(get=EVERYONE, post=PLAYERS),  # Twice is as good as once.
    "event-invitation-accept": button(INVITED, event="scheduled", at=TO_INVITED),
    "event-invitation-decline": button(INVITED, event="scheduled", at=TO_INVITED),
    "event-return": button(ENTRANT),
    "event-check-in": button(ENTRANT, event="scheduled"),
    "event-own-bot": button(ENTRANT, event="scheduled", data={"step": "join"}),
    "event-pause": button(ENTRANT),
}

SETUP = {
    "event-choose-game": page(EVERYONE),
    "event-create": form(ACCOUNTS),
    "event-manage": page(STAFF),
    "event-rehearsal": page(STAFF, event="scheduled"),
    "event-publish": button(ORGANIZERS, event="scheduled"),
    "event-clone": form(ORGANIZERS),
    "event-delete": form(ORGANIZERS),
    "event-edit": form(ORGANIZERS, event="scheduled"),
    "event-start": form(ORGANIZERS, event="scheduled"),
    "event-stop-repeating": form(ORGANIZERS, event="scheduled"),
    "event-cancel": form(ORGANIZERS),
}

ENTRANTS = {
    "join": page(EVERYONE),
    "join-by-code": form(EVERYONE, event="scheduled"),
    "event-entrants": page(STAFF),
    "event-join-screen": page(STAFF),
    "event-entrants-withdraw": button(ORGANIZERS, event="scheduled", data={"entry": "{entry_id}"}),
    "event-entrants-reinstate": button(
        ORGANIZERS, data={"entry": "{withdrawn_id}", "step": "apply", "token": "{return_token}"}
    ),
    "event-entrant": page(ORGANIZERS),
    "event-entrant-rename": button(ORGANIZERS, data={"name": "Renamed"}),
    "event-entrant-seed": button(ORGANIZERS, event="scheduled", data={"seed": 1}),
    "event-entrant-substitute": button(ORGANIZERS, event="scheduled", data={"who": "Other"}),
    "event-entrant-merge": button(ORGANIZERS, event="scheduled", data={"other": "entrant"}),
    "event-entrant-ban": button(ORGANIZERS, event="scheduled", data=WHY),
}

IMPORTS = {
    "event-import": form(ORGANIZERS, event="scheduled"),
    "event-import-confirm": button(ORGANIZERS, event="scheduled"),
    "event-claims": page(ORGANIZERS),
    "event-claim-cards": page(ORGANIZERS),
    "event-claims-erase": form(ORGANIZERS),
    "event-claim-erase": form(ORGANIZERS),
    "event-claim-link": page(ORGANIZERS),
    "event-claim-address": button(ORGANIZERS, data={"email": "ana@example.org"}),
    "event-claim-reissue": button(ORGANIZERS),
    "claim": form(EVERYONE, event="scheduled", at={"secret": "{claim_secret}"}),
}

CONTROL = {
    "event-control": page(STAFF),
    "table-why-paused": page(EVERYONE, at={"match_id": "{paused_id}"}),
    "event-conduct": form(STAFF, data={"do": "disqualify", **WHY}),
    "event-draw": form(ORGANIZERS),
    "event-call": Row(get=EVERYONE, post=ENTRANT),
}

SCORES = {"score_1_1": 2, "score_2_1": 1}
RESULTS = {
    "event-results": page(STAFF),
    "event-sheet": page(STAFF),
    "event-audit": page(STAFF),
    "event-log": page(EVERYONE),
    "result-edit": form(STAFF, event="board", data={"step": "save", "revision": 0, **SCORES}),
    "decision-undo": form(STAFF),
    "event-length": form(ORGANIZERS, data={"stage": 1, "rounds": 3}),
    "result-restart": form(STAFF, data=WHY),
    "result-report": Row(get=EVERYONE, post=ENTRANT, event="board", data=SCORES),
    "result-confirm": button(ENTRANT, event="board", data={"report": "{report_id}"}),
    "result-dispute": button(ENTRANT, event="board", data={"report": "{report_id}"}),
}

SHARING = {
    "event-share": page(STAFF),
    "event-export": page(EVERYONE, at={"file": "standings.csv"}),
    "event-projector": page(EVERYONE),
    "event-embed": page(EVERYONE),
}

RANKED = {
    "ranked": page(EVERYONE),
    "queue-join": button(ACCOUNTS, data={"queue": "beesmart-2"}),
    "queue-leave": button(ACCOUNTS),
    "queue-status": page(EVERYONE),
    "queue-confirm": button(ACCOUNTS, at={"check_id": "1"}),
    "queue-invitation": button(ACCOUNTS),
    # Nobody in the world has queued for a match.
    "queue-again": button(NOBODY, at=ENDED_TABLE),
}

FAIR_PLAY = {
    "match-report": form(ENTRANT, at={"match_id": "{reported_match}"}),
    "moderation": page(OPERATOR),
    "report-player": form(EVERYONE, at={"player_id": "{suspect_id}"}, data={"reason": "name"}),
    "report-publication": form(EVERYONE - STAFF, at=AN_EVENT, data={"reason": "name"}),
    "account-record": page(PLAYERS),
    "moderation-bans": page(OPERATOR),
    "moderation-takedowns": page(OPERATOR),
    "moderation-publication": form(OPERATOR, at=AN_EVENT, data={"action": "hide", **WHY}),
    "moderation-log": page(OPERATOR),
    "moderation-report": form(
        OPERATOR, at={"report_id": "{fair_play_report}"}, data={"action": "dismiss"}
    ),
    "moderation-player": form(OPERATOR, data={"action": "ban", **WHY}),
    "moderation-replay": page(OPERATOR, at=ENDED_TABLE),
}

SEASONS = {
    "seasons": page(EVERYONE),
    "season": page(EVERYONE, at={"number": "1"}),
    "season-table": page(EVERYONE, at={"number": "1"}),
    "circuit": page(EVERYONE),
    "circuit-create": form(ORGANIZERS, data={"name": "Spring"}),
    "circuit-edit": form(ORGANIZERS, data={"name": "Summer"}),
    "circuit-close": form(ORGANIZERS),
    "circuit-reopen": button(ORGANIZERS),
    "circuit-add-event": button(ORGANIZERS, data={"event": "{event_id}"}),
    "circuit-remove-event": button(ORGANIZERS, event="scheduled", data={"event": "{event_id}"}),
}

ON_A_RUNG = {"player_id": "{defender_id}"}
LADDERS = {
    "ladders": page(EVERYONE),
    "ladder": page(EVERYONE),
    "ladder-history": page(EVERYONE),
    "ladder-join": button(ACCOUNTS),
    "ladder-decline": button(INVITED),
    "ladder-uninvite": button(ORGANIZERS, at=TO_INVITED),
    "ladder-leave": form(ENTRANT),
    "ladder-vacation": form(ENTRANT),
    "ladder-vacation-end": button(ENTRANT),
    "ladder-create": form(ORGANIZERS, query={"game": "{game}"}),
    "ladder-edit": form(ORGANIZERS),
    "ladder-close": form(ORGANIZERS),
    "ladder-manage": form(ORGANIZERS),
    "ladder-player": form(ORGANIZERS, at=ON_A_RUNG, data={"place": 2, **WHY}),
    "challenge": page(EVERYONE),
    "challenge-calendar": page(EVERYONE),
    "challenge-send": form(ENTRANT),
    "challenge-offer": form(ENTRANT, data={"now": "on", "time_zone": "UTC"}),
    "challenge-accept": button(ENTRANT, data={"time": "now"}),
    "challenge-concede": form(ENTRANT),
    "challenge-settle": form(ORGANIZERS, data=WHY),
}

ROUTES = SITE | ACCOUNT | API | ORGANIZATIONS | EVENTS
ROUTES |= SETUP | ENTRANTS | IMPORTS | CONTROL | RESULTS | SHARING | FAIR_PLAY | RANKED
ROUTES |= SEASONS
ROUTES |= LADDERS | actions.ROUTES

SOCKETS = {
    "MatchConsumer": {"watches": EVERYONE, "plays": ENTRANT},
    "NoticeConsumer": {
        "event:{running}": EVERYONE,
        "event:{invited}": STAFF | ENTRANT,
        "event:{draft}": STAFF,
        "control:{running}": STAFF,
    },
    "NoSuchRoute": {},
}
"""Keyed by consumer. For notices: who hears that a subject has changed."""
