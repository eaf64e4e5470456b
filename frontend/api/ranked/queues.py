"""The ranked queue: who waits, and the caller's way to a table."""

from functools import partial
from typing import Any

from rest_framework import serializers

from frontend.api.endpoints import Endpoint
from frontend.api.ratings import PointsField
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.ranked.models import Ticket
from tournaments.ranked.queue import listings, ready_checks, tickets
from tournaments.ranked.queue.catalogue import all_queues
from tournaments.ranked.queue.cooldowns import cooldown_of
from tournaments.ranked.queue.penalties import Fault


class QueueWaiterSerializer(Shape):
    player = PlayerSerializer(source="ticket.player")
    rating = PointsField(allow_null=True)
    joined_at = serializers.DateTimeField(source="ticket.joined_at")


class QueueSerializer(Shape):
    key = serializers.CharField(source="queue.key")
    name = serializers.CharField(source="queue.name")
    game = serializers.CharField(source="queue.game.key")
    seat_count = serializers.IntegerField(source="queue.seats")
    has_teams = serializers.BooleanField(source="queue.has_teams")
    options = serializers.DictField(source="queue.options")
    waiting = QueueWaiterSerializer(many=True, help_text="The longest wait first.")


class QueueHourSerializer(Shape):
    starts_at = serializers.DateTimeField()
    ends_at = serializers.DateTimeField()
    note = serializers.CharField()
    is_on = serializers.BooleanField()


class QueueReadyCheckSerializer(Shape):
    id = serializers.IntegerField()
    queue = serializers.CharField()
    expires_at = serializers.DateTimeField()


class QueueTicketSerializer(Shape):
    player = PlayerSerializer()
    queues = serializers.ListField(child=serializers.CharField())
    partner = PlayerSerializer(allow_null=True)
    joined_at = serializers.DateTimeField()
    ready_check = QueueReadyCheckSerializer(allow_null=True, help_text="Confirm it in time.")
    has_confirmed = serializers.BooleanField()


class QueueCooldownSerializer(Shape):
    fault = serializers.ChoiceField([fault.value for fault in Fault], source="offence.fault")
    reason = serializers.CharField()
    until = serializers.DateTimeField()


class QueueStatusSerializer(Shape):
    ticket = QueueTicketSerializer(allow_null=True)
    match = serializers.CharField(allow_null=True, help_text="The queue's table that needs you.")
    invited_by = PlayerSerializer(many=True, help_text="Those who want you as their partner.")
    cooldown = QueueCooldownSerializer(allow_null=True)


class QueueChoiceSerializer(Shape):
    queues = serializers.ListField(child=serializers.ChoiceField(list(all_queues())), min_length=1)


class QueueJoinSerializer(QueueChoiceSerializer):
    partner = serializers.CharField(
        source="partner_name",
        default="",
        allow_blank=True,
        help_text="A name or a username, for teams. Empty takes anyone.",
    )


class QueueLeaveSerializer(Shape):
    queues = serializers.ListField(
        child=serializers.ChoiceField(list(all_queues())), required=False, help_text="Else all."
    )


class QueueAgainSerializer(Shape):
    match = serializers.CharField(source="match_id")


class QueueConfirmationSerializer(Shape):
    ready_check = serializers.IntegerField(source="check_id")


@Endpoint.lists(QueueSerializer)
def list_queues(view: Endpoint) -> Any:
    """Every queue, with those who wait in it."""
    return [{"queue": queue, "waiting": waiting} for queue, waiting in listings.who_waits()]


@Endpoint.lists(QueueHourSerializer)
def list_hours(view: Endpoint) -> Any:
    """The times in the next week at which the site asks people to come. The queue never shuts."""
    return listings.coming_hours()


class InQueue(Endpoint):
    def answer(self, result: object = None) -> dict[str, object]:
        return {
            "ticket": Ticket.objects.filter(player=self.actor).first(),
            "match": listings.table_of(self.actor),
            "invited_by": [one.player for one in listings.invitations_to(self.actor)],
            "cooldown": cooldown_of(self.actor),
        }


@InQueue.gets(QueueStatusSerializer, read_scope="play")
def show_status(view: InQueue) -> dict[str, object]:
    """The caller's ticket, ready check, table, invitations and cooldown.

    Ask every few seconds while you wait: a ticket that nobody asks after lapses.
    """
    tickets.note_presence([view.actor.pk])
    return view.answer()


_step = partial(InQueue.calling, shows=QueueStatusSerializer)
join = _step(
    tickets.join_queues,
    "Adds to the caller's queues, and invites the partner.",
    QueueJoinSerializer,
)
again = _step(
    tickets.queue_again,
    "Joins the queues that led the caller to a match, with the same partner.",
    QueueAgainSerializer,
)
leave = _step(
    tickets.leave_queues,
    "Leaves queues. During a ready check this declines it, at no cost.",
    QueueLeaveSerializer,
)
confirm = _step(
    ready_checks.confirm,
    "Answers a ready check. The table opens when everyone has.",
    QueueConfirmationSerializer,
)
accept = _step(
    tickets.accept_invitation, "Queues as the partner of a player who has invited the caller."
)
decline = _step(tickets.decline_invitation, "Turns down a player's invitation.")
