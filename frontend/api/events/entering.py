"""What a player does about their own entry."""

from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import APIException, NotFound, Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Endpoint
from frontend.api.events.access import InEvent
from frontend.api.events.entrant_shapes import LineupSerializer
from frontend.api.events.event_shapes import EventSerializer
from frontend.api.serializers import Shape
from frontend.join_codes import LOCKOUT_S, PROBLEMS, look_up
from tournaments.events.actions.entrants import claims, doubles, entering
from tournaments.events.actions.entrants.join_codes import read_code
from tournaments.events.entries import left_out
from tournaments.events.models import EntryPlayer, Event, LeftOut
from tournaments.events.reads import listings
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


def _own_entry(view: Endpoint, event: Event) -> dict[str, object]:
    team = lineup_of(view.actor, event)
    if team is None:
        why = left_out.reason_for(view.actor, event)
        raise NotFound(why or "You are not in this event. Join it first.", "not_entered")
    is_alone = event.is_scheduled and len(team.players) < event.team_size
    status, match = team.entry.status, None
    if event.started_at:
        own = Excerpt(event, entries=[team.id])
        status = own.status_of(team).value
        match = next((one.match_id for one in own.running() if team.id in one.sides), None)
    # Whoever holds the invitation can join the team, which is more than reading.
    may_invite = is_alone and view.caller.has_scope("play")
    invitation = team.entry.invitation if may_invite else None
    return {"team": team, "status": status, "invitation": invitation, "match": match}


@InEvent.gets(OwnEntrySerializer, read_scope="read")
def show_entry(view: InEvent, event_id: str) -> dict[str, object]:
    """The caller's entry, with the match that they are to play."""
    return _own_entry(view, view.event)


class Join(InEvent):
    serializer_class = OwnEntrySerializer

    def invitation(self) -> str:
        try:
            return str(self.given(JoiningSerializer)["invitation"])
        except APIException:  # A 400 would tell an outsider that the event exists.
            return ""

    @extend_schema(request=JoiningSerializer)
    def post(self, request: Request, event_id: str) -> Response:
        """Enters the caller, alone or as a partner. In a full event they go on the waitlist."""
        entering.join_event(self.actor, event_id, codes=self.codes, **self.given(JoiningSerializer))
        return self.reply(_own_entry(self, self.event))


class OnEntry(InEvent):
    def answer(self, result: object) -> dict[str, object]:
        return _own_entry(self, self.event)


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


def _event_with(view: Endpoint, code: str) -> Event:
    found = look_up(view.request._request, read_code(code), guesser=f"player:{view.actor.pk}")
    if isinstance(found, Event):
        return found
    message, status = PROBLEMS[found]
    raise Throttled(LOCKOUT_S, message, found) if status == 429 else NotFound(message, found)


@Endpoint.gets(EventSerializer, read_scope="read", tag="entering")
def find_by_code(view: Endpoint, code: str) -> Event:
    """The event that has this join code, even if it is by invitation."""
    return listings.described(view.viewer).get(pk=_event_with(view, code).pk)


@Endpoint.posts(NameInEventSerializer, OwnEntrySerializer, read_scope="read", tag="entering")
def join_by_code(view: Endpoint, code: str) -> dict[str, object]:
    """Enters the caller in the event that has this join code."""
    event = _event_with(view, code)
    entering.join_event(view.actor, event.pk, codes=[event.join_code], **view.given())
    return _own_entry(view, event)


class HeldPlaceSerializer(Shape):
    event = serializers.CharField(source="event_id")
    event_name = serializers.CharField(source="event.name")
    name = serializers.CharField(help_text="Whom the place is held for.")


@Endpoint.gets(HeldPlaceSerializer, tag="entering")
def show_claim(view: Endpoint, secret: str) -> EntryPlayer | LeftOut:
    """The place that a personal link holds. `secret` is the link's last part."""
    claim, member = claims.find_place(secret)
    if doubles.own_entry_beside(view.viewer, claim):
        claims.require_usable(view.viewer, claim)
    else:
        claims.require_claimable(view.viewer, claim)
    return member


class AcceptingPlaceSerializer(Shape):
    is_same_person = serializers.BooleanField(
        default=False,
        help_text="For a caller who has joined under another name: makes the two entries one.",
    )


@Endpoint.posts(AcceptingPlaceSerializer, OwnEntrySerializer, tag="entering")
def accept_claim(view: Endpoint, secret: str) -> dict[str, object]:
    """Gives the caller the place, and uses the link up."""
    doubles.use_card(view.actor, secret, **view.given())
    return _own_entry(view, claims.find_place(secret)[0].event)
