"""The API's rows of the table: organizations and events."""

from tests.permissions.rows import (
    ACCOUNTS,
    ENTRANT,
    EVERYONE,
    INVITED,
    INVITEE,
    NOBODY,
    ORGANIZERS,
    OWNER,
    PLAYERS,
    STAFF,
    TO_INVITED,
    WHY,
    Row,
    button,
    page,
)

BY_LINK = {"secret": "{invitation_secret}"}
ORGANIZATIONS = {
    "api:organizations": Row(get=EVERYONE, post=ACCOUNTS, data={"name": "Another club"}),
    "api:organization": Row(get=EVERYONE, patch=OWNER, data={"name": "Renamed"}),
    "api:organization-log": page(STAFF),
    "api:organization-join": button(ACCOUNTS),
    "api:organization-leave": button(PLAYERS),  # Twice is as good as once.
    "api:organization-members": page(STAFF),
    "api:organization-member": Row(
        patch=OWNER, delete=OWNER, at={"player_id": "{staff_id}"}, data={"role": "owner"}
    ),
    "api:organization-invitations": Row(get=STAFF, post=OWNER, data={"role": "referee"}),
    "api:organization-invitation": Row(delete=OWNER),
    "api:my-memberships": page(PLAYERS),
    "api:my-invitations": page(PLAYERS),
    "api:my-invitation-accept": button(INVITEE),
    "api:my-invitation-decline": button(INVITEE),
    "api:invitation-link": page(EVERYONE, at=BY_LINK),
    "api:invitation-link-accept": button(ACCOUNTS, at=BY_LINK),
}

NEW_EVENT = {"game": "{game}", "name": "Cup", "stages": [{"format": "swiss"}]}
EVENTS = {
    "api:events": Row(get=EVERYONE, post=ACCOUNTS, data=NEW_EVENT),
    "api:event-presets": page(EVERYONE, query={"game": "{game}"}),
    "api:event": Row(get=EVERYONE, patch=ORGANIZERS, delete=ORGANIZERS, data={"name": "Renamed"}),
    "api:event-rehearsal": page(STAFF, event="scheduled"),
}

BY_CLAIM = {"secret": "{claim_secret}"}
ENTERING = {
    "api:event-join": button(PLAYERS, event="scheduled"),
    "api:event-entry": page(ENTRANT),
    "api:event-entry-check-in": button(ENTRANT, event="scheduled"),
    "api:event-entry-pause": button(ENTRANT),
    "api:event-entry-return": button(ENTRANT),
    "api:event-entry-withdraw": button(PLAYERS),
    "api:event-entry-call": Row(get=ENTRANT, post=ENTRANT, delete=PLAYERS),
    "api:event-own-bots": page(PLAYERS),
    "api:event-own-bot-join": button(ENTRANT, event="scheduled"),
    # The world's bot has entered nothing, so even its owner is turned away.
    "api:event-own-bot-check-in": button(NOBODY, event="scheduled"),
    "api:event-own-bot-return": button(NOBODY),
    "api:event-own-bot-withdraw": button(ENTRANT),
    "api:join-code": page(PLAYERS),
    "api:join-by-code": button(PLAYERS, event="scheduled"),
    "api:claim": page(EVERYONE, event="scheduled", at=BY_CLAIM),
    "api:claim-accept": button(PLAYERS, event="scheduled", at=BY_CLAIM),
}


def on_entrant(who, entrant, event="scheduled"):
    return button(who, event=event, data={"entrants": [entrant]})


OF_ENTRANT = {"entrant_id": "{entry_id}"}
ENTRANTS = {
    "api:event-entrants": Row(get=EVERYONE, post=ORGANIZERS, data={"who": "Other"}),
    "api:event-registrations": page(STAFF, event="scheduled"),
    "api:event-invitations": page(STAFF, event="scheduled"),
    "api:event-invitation-accept": button(INVITED, event="scheduled", at=TO_INVITED),
    "api:event-invitation-decline": button(INVITED, event="scheduled", at=TO_INVITED),
    "api:my-event-invitations": page(PLAYERS),
    "api:event-withdraw": on_entrant(ORGANIZERS, "{entry_id}"),
    "api:event-reinstate": on_entrant(ORGANIZERS, "{withdrawn_id}", "running"),
    "api:event-player": Row(patch=ORGANIZERS, data={"name": "Renamed"}),
    "api:event-substitute": button(ORGANIZERS, event="scheduled", data={"who": "Other"}),
    "api:event-bans": page(ORGANIZERS),
    "api:event-join-code": page(STAFF),
    "api:event-import": button(ORGANIZERS, data={"text": "Ana", "token": "stale"}),
    "api:event-import-preview": button(ORGANIZERS, data={"text": "Ana"}),
    "api:event-links": page(ORGANIZERS),
    "api:event-links-erase": button(ORGANIZERS),
    "api:event-link-erase": button(ORGANIZERS),
    "api:event-left-out": page(STAFF),
}

SHEET = {
    "sides": [
        {"entrant": "{entry_id}", "scores": [2]},
        {"entrant": "{guest_entry_id}", "scores": [1]},
    ]
}
VOID = {"revision": 0, "sides": None}
RESULTS = {
    "api:event-stages": page(EVERYONE),
    "api:event-standings": page(EVERYONE),
    "api:event-tables": page(EVERYONE),
    "api:event-why-rank": page(EVERYONE, at=OF_ENTRANT),
    "api:event-why-table": page(EVERYONE),
    "api:event-export": page(EVERYONE, at={"file": "standings.csv"}),
    "api:event-calendar": page(EVERYONE),
    "api:event-log": page(EVERYONE),
    "api:event-match": page(EVERYONE, event="board"),
    "api:event-scores": button(STAFF, event="board", data=SHEET),
    "api:event-report": button(ENTRANT, event="board", data=SHEET),
    "api:event-report-confirm": button(ENTRANT, event="board"),
    "api:event-report-dispute": button(ENTRANT, event="board"),
    "api:event-corrections": page(STAFF),
    "api:event-correct": button(STAFF, data=VOID | WHY | {"token": "{void_token}"}),
    "api:event-correct-preview": button(STAFF, data=VOID),
    "api:event-undo": button(STAFF, data=WHY | {"token": "{undo_token}"}),
    "api:event-undo-preview": button(STAFF),
}

CONTROL = {
    "api:event-progress": page(EVERYONE),
    "api:event-live-tables": page(STAFF),
    "api:event-draw": page(ORGANIZERS),
    "api:event-calls": page(STAFF),
    "api:event-announcements": Row(get=EVERYONE, post=STAFF, data={"text": "Lunch"}),
    "api:event-sanctions": page(EVERYONE),
    "api:event-penalize": button(STAFF, at=OF_ENTRANT, data={"points": 0.5, **WHY}),
    "api:event-disqualify": button(STAFF, at=OF_ENTRANT, data=WHY),
    "api:event-sanction-revoke": button(STAFF, data=WHY),
    "api:event-excuse": button(STAFF, at=OF_ENTRANT, data={"round": 2}),
}

DECISIONS = {
    "api:event-decisions": page(STAFF),
    "api:event-decision-undo": button(STAFF, data=WHY),
    "api:event-decision-undo-preview": button(STAFF),
    "api:event-rounds": button(ORGANIZERS, data={"rounds": 3}),
    "api:event-rounds-preview": button(ORGANIZERS, data={"rounds": 3}),
    "api:event-finish": button(ORGANIZERS),
    "api:event-finish-preview": button(ORGANIZERS),
    "api:event-withdraw-preview": on_entrant(ORGANIZERS, "{entry_id}", "running"),
    "api:event-reinstate-preview": on_entrant(ORGANIZERS, "{withdrawn_id}", "running"),
    "api:event-substitute-preview": button(ORGANIZERS, data={"who": "Other"}),
    "api:event-penalize-preview": button(STAFF, at=OF_ENTRANT, data={"points": 0.5}),
    "api:event-disqualify-preview": button(STAFF, at=OF_ENTRANT),
    "api:event-sanction-revoke-preview": button(STAFF),
    "api:event-excuse-preview": button(STAFF, at=OF_ENTRANT, data={"round": 2}),
}

ROUTES = ORGANIZATIONS | EVENTS | ENTERING | ENTRANTS | RESULTS | CONTROL | DECISIONS
