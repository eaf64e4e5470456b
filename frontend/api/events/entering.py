"""What a player does about their own entry."""

from functools import partial
from typing import cast

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import APIException, NotFound, Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.authentication import Caller
from frontend.api.endpoints import Endpoint
from frontend.api.events.access import InEvent, TaggedByModule
from frontend.api.events.entrant_shapes import LineupSerializer
from frontend.api.events.events import ShowsEvent
from frontend.api.serializers import Shape
from frontend.join_codes import LOCKOUT_S, PROBLEMS, look_up
from tournaments.events.actions.entrants import claims, doubles, entering
from tournaments.events.actions.entrants.join_codes import read_code
from tournaments.events.entries import left_out
from tournaments.events.models import Event
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.lineups import lineup_of
from tournaments.formats.facts import Status


class OwnEntrySerializer(Shape):
    event = serializers.CharField(source="team.entry.event_id")
    entrant = LineupSerializer(source="team")
    status = serializers.ChoiceField([status.value for status in Status])
    invitation = serializers.CharField(
        allow_null=True,
        help_text="For a partner to join with, while the team lacks one. It needs `play`.",
    )
    match = serializers.CharField(allow_null=True, help_text="The id of the one to play now.")


class NameInEventSerializer(Shape):
    name = serializers.CharField(required=False, help_text="In this event. Else the caller's own.")


class JoiningSerializer(NameInEventSerializer):
    invitation = serializers.CharField(default="", allow_blank=True, help_text="From a partner.")


class ShowsEntry(Endpoint):
    schema = TaggedByModule()
    serializer_class = OwnEntrySerializer

    def show(self, event: Event) -> Response:
        team = lineup_of(self.actor, event)
        if team is None:
            why = left_out.reason_for(self.actor, event)
            raise NotFound(why or "You are not in this event. Join it first.", "not_entered")
        is_alone = event.is_scheduled and len(team.players) < event.team_size
        status, match = team.entry.status, None
        if event.started_at:
            own = Excerpt(event, entries=[team.id])
            status = own.status_of(team).value
            match = next((one.match_id for one in own.running() if team.id in one.sides), None)
        # Whoever holds the invitation can join the team, which is more than reading.
        may_invite = is_alone and cast(Caller, self.request.auth).has_scope("play")
        invitation = team.entry.invitation if may_invite else None
        return self.reply(
            {"team": team, "status": status, "invitation": invitation, "match": match}
        )


class OwnEntry(ShowsEntry, InEvent):
    read_scope = "read"

    def get(self, request: Request, event_id: str) -> Response:
        """The caller's entry, with the match that they are to play."""
        return self.show(self.event)


class Join(ShowsEntry, InEvent):
    def invitation(self) -> str:
        try:
            return str(self.given(JoiningSerializer)["invitation"])
        except APIException:  # A 400 would tell an outsider that the event exists.
            return ""

    @extend_schema(request=JoiningSerializer)
    def post(self, request: Request, event_id: str) -> Response:
        """Enters the caller, alone or as a partner. In a full event they go on the waitlist."""
        entering.join_event(self.actor, event_id, codes=self.codes, **self.given(JoiningSerializer))
        return self.show(self.event)


class OnEntry(ShowsEntry, InEvent):
    def answer(self, result: object) -> Response:
        return self.show(self.event)


_step = partial(OnEntry.calling, shows=OwnEntrySerializer)
check_in = _step(entering.check_in, "Checks the caller's entry in.")
pause = _step(entering.pause_entry, "Takes a rest from an arena. A match that is on is played out.")
come_back = _step(
    entering.return_to_event,
    "Goes back into the draws after a missed table, a pause or a withdrawal.",
)
withdraw = OnEntry.calling(
    entering.withdraw_from_event,
    "Leaves. After the start it takes the whole team out, and forfeits a match that is on.",
)


class ByCode(Endpoint):
    schema = TaggedByModule()
    read_scope = "read"

    def find(self, code: str) -> Event:
        found = look_up(self.request._request, read_code(code), guesser=f"player:{self.actor.pk}")
        if isinstance(found, Event):
            return found
        message, status = PROBLEMS[found]
        raise Throttled(LOCKOUT_S, message, found) if status == 429 else NotFound(message, found)


class JoinCode(ShowsEvent, ByCode):
    def get(self, request: Request, code: str) -> Response:
        """The event that has this join code, even if it is by invitation."""
        return self.show(self.find(code).pk)


class JoinByCode(ShowsEntry, ByCode):
    @extend_schema(request=NameInEventSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Enters the caller in the event that has this join code."""
        event, given = self.find(code), self.given(NameInEventSerializer)
        entering.join_event(self.actor, event.pk, codes=[event.join_code], **given)
        return self.show(event)


class HeldPlaceSerializer(Shape):
    event = serializers.CharField(source="event_id")
    event_name = serializers.CharField(source="event.name")
    name = serializers.CharField(help_text="Whom the place is held for.")


class Claim(Endpoint):
    schema = TaggedByModule()
    serializer_class = HeldPlaceSerializer

    def get(self, request: Request, secret: str) -> Response:
        """The place that a personal link holds. `secret` is the link's last part."""
        claim, member = claims.find_place(secret)
        if doubles.own_entry_beside(self.viewer, claim):
            claims.require_usable(self.viewer, claim)
        else:
            claims.require_claimable(self.viewer, claim)
        return self.reply(member)


class AcceptingPlaceSerializer(Shape):
    is_same_person = serializers.BooleanField(
        default=False,
        help_text="For a caller who has joined under another name: makes the two entries one.",
    )


class AcceptClaim(ShowsEntry):
    @extend_schema(request=AcceptingPlaceSerializer)
    def post(self, request: Request, secret: str) -> Response:
        """Gives the caller the place, and uses the link up."""
        doubles.use_card(self.actor, secret, **self.given(AcceptingPlaceSerializer))
        return self.show(claims.find_place(secret)[0].event)
