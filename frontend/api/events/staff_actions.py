"""The staff's plain actions: their bodies, their replies and their routes under an event."""

from functools import partial

from rest_framework import serializers

from frontend.api.events import draws, messages
from frontend.api.events.access import InEvent
from frontend.api.events.action_routes import Reply, action_route
from frontend.api.events.draws import DrawVersionSerializer
from frontend.api.events.entrant_shapes import LineupSerializer
from frontend.api.events.entrants import JoinCodeSerializer, OrganizationBanSerializer
from frontend.api.events.event_shapes import DatesField, EventSerializer
from frontend.api.events.imports import PersonalLinkSerializer
from frontend.api.serializers import PlayerSerializer, ReasonSerializer, Shape
from games.bots import LEVELS
from tournaments.events.actions.control import announcements, calls, held_draws, pacing, pausing
from tournaments.events.actions.entrants import (
    admissions,
    attendance,
    bans,
    claim_letters,
    claims,
    doubles,
    join_codes,
    seeding,
)
from tournaments.events.actions.setup import drafts, organizing
from tournaments.events.actions.setup.series import Dates
from tournaments.events.decisions import restarts
from tournaments.events.models import Event
from tournaments.events.reads import listings
from tournaments.events.reads.bans import bans_for
from tournaments.events.settings.terms import MOST_ENTRANTS


class EntrantIdsSerializer(Shape):
    entrants = serializers.ListField(
        source="entry_ids",
        child=serializers.IntegerField(),
        max_length=MOST_ENTRANTS,
        help_text="Their ids.",
    )


class SeedSerializer(Shape):
    seed = serializers.IntegerField(allow_null=True, help_text="Null leaves it to the rating.")


class HouseBotsSerializer(Shape):
    level = serializers.ChoiceField(LEVELS)
    count = serializers.IntegerField(help_text="Of entrants, which may be teams.")


class FieldSizeSerializer(Shape):
    level = serializers.ChoiceField(LEVELS)
    size = serializers.IntegerField()


class PausingSerializer(Shape):
    reason = serializers.CharField(default="", allow_blank=True, help_text="Players are shown it.")


class ExtensionSerializer(Shape):
    minutes = serializers.IntegerField(min_value=1, max_value=pacing.MOST_MINUTES)


class ExtendedSerializer(Shape):
    extended_count = serializers.IntegerField(
        source="*", help_text="How many matches now wait longer."
    )


class CloneSerializer(Shape):
    with_entrants = serializers.BooleanField(default=False)


class CancellationSerializer(Shape):
    reason = serializers.CharField(default="", allow_blank=True)
    dates = DatesField(Dates.THIS)


class StopRepeatingSerializer(Shape):
    keep_next = serializers.BooleanField(
        default=False, help_text="Whether a later date that is listed already is still held."
    )


class SwapSerializer(DrawVersionSerializer):
    first = serializers.IntegerField(help_text="An entrant.")
    second = serializers.IntegerField(help_text="Another.")


class OtherEntrySerializer(Shape):
    other = serializers.IntegerField(
        source="other_id", help_text="The player in the same person's other entry."
    )


class LinkAddressSerializer(Shape):
    email = serializers.CharField(allow_blank=True, help_text="Empty removes it.")


class NewLinkSerializer(Shape):
    take_back = serializers.BooleanField(
        default=False, help_text="For a link that the wrong account has used. It loses the place."
    )


class MailingSerializer(Shape):
    mailed_count = serializers.IntegerField(source="*")


class CallAnswerSerializer(Shape):
    answer = serializers.CharField(default="", allow_blank=True)


def _event(view: InEvent, result: object) -> Event:
    return listings.described(view.viewer).get(
        pk=(result if isinstance(result, Event) else view.event).pk
    )


def _call(view: InEvent, result: None) -> object:
    return messages.as_entered(view.event.calls.get(pk=view.kwargs["call_id"]))


def _ban(view: InEvent, result: None) -> object:
    return bans_for(view.event).get(player=view.kwargs["player_id"])


CHANGED = Reply(
    EntrantIdsSerializer,
    lambda view, teams: {"entry_ids": [team.id for team in teams]},
    note="The reply lists those for whom this changed anything.",
)
_EVENT, _CLONE = Reply(EventSerializer, _event), Reply(EventSerializer, _event, 201)
_CODE = Reply(JoinCodeSerializer, _event)
_CALL = Reply(messages.RefereeCallSerializer, _call)
_DRAW = Reply(draws.HeldDrawSerializer, lambda view, _: draws.waiting_draw(view.event))
_LINK = Reply(PersonalLinkSerializer, lambda view, claim: claims.place_of(claim))
_BAN = Reply(OrganizationBanSerializer, _ban)
_PLAYER, _LINEUP = Reply(PlayerSerializer), Reply(LineupSerializer)
_MAILING, _EXTENDED = Reply(MailingSerializer), Reply(ExtendedSerializer)

# Each is named for its part of the reference.
setup, entrant = partial(action_route, "events"), partial(action_route, "entrants")
link, control = partial(action_route, "imports"), partial(action_route, "control")
draw, message = partial(action_route, "draws"), partial(action_route, "messages")
several = partial(entrant, body=EntrantIdsSerializer, reply=CHANGED)

of_entrants = [
    several("approve/", "event-approve", admissions.approve_entries),
    several("decline/", "event-decline", admissions.decline_entries),
    several("check-in/", "event-check-in", attendance.check_in_entries),
    several("undo-check-in/", "event-undo-check-in", attendance.undo_check_in),
    several("mark-present/", "event-mark-present", attendance.mark_present),
    entrant("seed-by-rating/", "event-seed-by-rating", seeding.seed_by_rating),
    entrant("<int:entrant_id>/seed/", "event-seed", seeding.seed_by_hand, SeedSerializer),
]
of_player = [
    entrant("ban/", "event-ban-player", bans.ban_player, ReasonSerializer, _BAN),
    entrant("merge/", "event-merge", doubles.merge_entries, OtherEntrySerializer, _PLAYER),
]
of_link = [
    entrant(
        "address/",
        "event-link-address",
        claim_letters.change_address,
        LinkAddressSerializer,
        _LINK,
        method="put",
    ),
    link("reissue/", "event-link-reissue", claims.reissue_claim, NewLinkSerializer, _LINK),
]
of_call = [
    message("take/", "event-call-take", calls.take_call, reply=_CALL),
    message("answer/", "event-call-answer", calls.answer_call, CallAnswerSerializer, _CALL),
]
of_event = [
    setup("publish/", "event-publish", drafts.publish_event, reply=_EVENT),
    setup("clone/", "event-clone", drafts.clone_event, CloneSerializer, _CLONE),
    setup("start/", "event-start", organizing.start_event, reply=_EVENT),
    setup("cancel/", "event-cancel", organizing.cancel_event, CancellationSerializer, _EVENT),
    setup(
        "stop-repeating/",
        "event-stop-repeating",
        organizing.stop_recurrence,
        StopRepeatingSerializer,
        _EVENT,
    ),
    entrant("bans/<int:player_id>/", "event-ban", bans.unban_player, method="delete"),
    entrant(
        "left-out/<int:player_id>/let-in/", "event-let-in", admissions.let_back_in, reply=_LINEUP
    ),
    entrant("bots/", "event-bots", organizing.add_bots, HouseBotsSerializer),
    entrant("bots/fill/", "event-bots-fill", admissions.fill_with_bots, FieldSizeSerializer),
    entrant(
        "join-code/replace/", "event-join-code-replace", join_codes.replace_join_code, reply=_CODE
    ),
    link("personal-links/mail/", "event-links-mail", claim_letters.mail_claims, reply=_MAILING),
    action_route(
        "invitations",
        "invitations/<int:player_id>/",
        "event-invitation",
        admissions.withdraw_invitation,
        method="delete",
    ),
    control("pause/", "event-pause", pausing.pause_event, PausingSerializer),
    control("resume/", "event-resume", pausing.resume_event),
    control("extend/", "event-extend", pacing.extend_no_show, ExtensionSerializer, _EXTENDED),
    control("end-break/", "event-end-break", pacing.end_break),
    draw("draw/swap/", "event-draw-swap", held_draws.swap_seats, SwapSerializer, _DRAW),
    draw("draw/redraw/", "event-redraw", held_draws.redraw, DrawVersionSerializer),
    draw("draw/publish/", "event-draw-publish", held_draws.publish_draw, DrawVersionSerializer),
    message(
        "announcements/<int:announcement_id>/",
        "event-announcement",
        announcements.remove_announcement,
        method="delete",
    ),
]
of_match = [
    control("pause/", "event-match-pause", pausing.pause_table, PausingSerializer),
    control("resume/", "event-match-resume", pausing.resume_table),
    control(
        "extend/",
        "event-match-extend",
        pacing.extend_no_show,
        ExtensionSerializer,
        summary="Gives one match's latecomers more time.",
    ),
    action_route(
        "corrections", "restart/", "event-match-restart", restarts.restart_match, ReasonSerializer
    ),
]
