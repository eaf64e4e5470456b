"""The API's rows of the table: games, matches, players and ranked play."""

from tests.permissions.rows import (
    ACCOUNTS,
    ENDED_TABLE,
    ENTRANT,
    EVERYONE,
    INVITED,
    NOBODY,
    OPEN_TABLE,
    OPERATOR,
    ORGANIZERS,
    PLAYERS,
    TO_INVITED,
    WHY,
    Row,
    button,
    form,
    page,
)

SUSPECT = {"player_id": "{suspect_id}"}
PLAY = {
    "api:schema": page(EVERYONE),
    "api:docs": page(EVERYONE),
    "api:guests": button(EVERYONE),
    "api:matches": Row(get=EVERYONE, post=PLAYERS),
    "api:match": page(EVERYONE),
    "api:join": button(PLAYERS, at=OPEN_TABLE),
    "api:fill": button(ENTRANT, at=OPEN_TABLE, data={"level": "easy"}),
    "api:act": button(ENTRANT, data={"id": "once", "action": {"type": "resign"}}),
    "api:reopen": button(ENTRANT, at=OPEN_TABLE, data={"player": "{suspect_id}"}),
    "api:host": page(PLAYERS, at=OPEN_TABLE),
    "api:rematch": form(ENTRANT, at=ENDED_TABLE),
    "api:log": page(EVERYONE, at=ENDED_TABLE),
    "api:replay": page(EVERYONE, at=ENDED_TABLE),
    "api:rematch-decline": button(PLAYERS, at=ENDED_TABLE),
    "api:match-results": page(EVERYONE, at=ENDED_TABLE),
    "api:match-rating-changes": page(EVERYONE),
    "api:why-rating": page(EVERYONE, at={"match_id": "{rated_match}", "player_id": "{rated_id}"}),
    "api:review": page(EVERYONE, at=ENDED_TABLE),
    "api:games": page(EVERYONE),
    "api:game": page(EVERYONE),
    "api:practice": button(PLAYERS),
    "api:players": page(EVERYONE),
    "api:player": page(EVERYONE, at=SUSPECT),
    "api:player-ratings": page(EVERYONE, at=SUSPECT),
    "api:player-rating-changes": page(EVERYONE, at=SUSPECT),
    "api:player-matches": page(EVERYONE, at=SUSPECT),
    "api:player-rivalries": page(EVERYONE, at=SUSPECT),
    "api:player-trophies": page(EVERYONE, at=SUSPECT),
    "api:leaderboards": page(EVERYONE),
    "api:leaderboard": page(EVERYONE),
    "api:leaderboard-overall": page(EVERYONE),
    "api/v1/": form(NOBODY),
}

REPORT = {"report_id": "{fair_play_report}"}
FAIR_PLAY = {
    "api:match-reports": Row(
        get=PLAYERS,
        post=ENTRANT,
        at={"match_id": "{reported_match}"},
        data={"accused": "{suspect_id}", "reason": "name"},
    ),
    "api:moderation-reports": page(OPERATOR),
    "api:moderation-report": page(OPERATOR, at=REPORT),
    "api:moderation-dismiss": button(OPERATOR, at=REPORT),
    "api:moderation-bans": page(OPERATOR),
    "api:moderation-ban": button(OPERATOR, at=SUSPECT, data=WHY),
    "api:moderation-unban": button(OPERATOR, at=SUSPECT, data=WHY),
    "api:moderation-matches": page(OPERATOR, at=SUSPECT),
    "api:moderation-void": button(OPERATOR, at=SUSPECT),
    "api:moderation-reaction-times": page(OPERATOR, at=ENDED_TABLE),
    "api:moderation-decisions": page(OPERATOR),
}

QUEUE = {
    "api:queues": page(EVERYONE),
    "api:queue-hours": page(EVERYONE),
    "api:queue-status": page(PLAYERS),
    "api:queue-join": button(ACCOUNTS, data={"queues": ["beesmart-2"]}),
    # Nobody in the world has queued for a match.
    "api:queue-again": button(NOBODY, data={"match": "{ended_match}"}),
    "api:queue-leave": button(PLAYERS),
    "api:queue-confirm": button(PLAYERS, data={"ready_check": 1}),
    "api:queue-accept": button(PLAYERS),
    "api:queue-decline": button(PLAYERS),
    "api:seasons": page(EVERYONE),
    "api:season": page(EVERYONE, at={"number": "1"}),
    "api:season-standings": page(EVERYONE, at={"number": "1"}),
    "api:player-seasons": page(EVERYONE, at=SUSPECT),
}

ON_A_RUNG = {"player_id": "{defender_id}"}
LADDERS = {
    "api:ladders": Row(
        get=EVERYONE,
        post=ORGANIZERS,
        data={"organization": "{slug}", "game": "{game}", "name": "Second"},
    ),
    "api:ladder": Row(get=EVERYONE, patch=ORGANIZERS, data={"name": "Renamed"}),
    "api:ladder-close": button(ORGANIZERS),
    "api:ladder-join": button(ACCOUNTS),
    "api:ladder-decline": button(INVITED),
    "api:ladder-invitations": page(ORGANIZERS),
    "api:ladder-invitation": Row(delete=ORGANIZERS, at=TO_INVITED),
    "api:my-ladder-invitations": page(PLAYERS),
    "api:ladder-leave": button(ENTRANT),
    "api:ladder-vacation": Row(get=ENTRANT, post=ENTRANT, delete=ENTRANT, data={"days": 1}),
    "api:ladder-moves": page(EVERYONE),
    "api:rungs": Row(get=EVERYONE, post=ORGANIZERS, data={"username": "member"}),
    "api:rung-move": button(ORGANIZERS, at=ON_A_RUNG, data={"place": 2, **WHY}),
    "api:rung-remove": button(ORGANIZERS, at=ON_A_RUNG, data=WHY),
    "api:challenges": Row(
        get=EVERYONE, post=ENTRANT, data={"defender": "{defender_id}", "now": True}
    ),
    "api:challenge": page(EVERYONE),
    "api:challenge-calendar": page(EVERYONE),
    "api:challenge-offer": button(ENTRANT, data={"now": True}),
    "api:challenge-accept": button(ENTRANT, data={"time": None}),
    "api:challenge-concede": button(ENTRANT),
    "api:challenge-settle": button(ORGANIZERS, data={"winner": None, **WHY}),
}

CIRCUITS = {
    "api:circuits": Row(get=EVERYONE, post=ORGANIZERS, data={"name": "Spring"}),
    "api:circuit": Row(get=EVERYONE, patch=ORGANIZERS, data={"name": "Summer"}),
    "api:circuit-close": button(ORGANIZERS),
    "api:circuit-reopen": button(ORGANIZERS),
    "api:circuit-standings": page(EVERYONE),
    "api:circuit-events": page(EVERYONE),
    "api:circuit-add-event": button(ORGANIZERS, data={"event": "{event_id}"}),
    "api:circuit-remove-event": button(ORGANIZERS, event="scheduled", data={"event": "{event_id}"}),
}

ROUTES = PLAY | FAIR_PLAY | QUEUE | LADDERS | CIRCUITS
