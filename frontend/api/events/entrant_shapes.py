"""An entrant as anyone sees them, as they see themselves, and as the staff do."""

from rest_framework import serializers

from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.events.reads.entrants import STATES
from tournaments.formats.contract import Tier
from tournaments.formats.facts import Status


class EntrantSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    rank = serializers.IntegerField(allow_null=True, help_text="Across all stages.")
    status = serializers.ChoiceField([status.value for status in Status])
    players = PlayerSerializer(many=True)
    tier = serializers.ChoiceField([tier.key for tier in Tier], allow_null=True)
    former_players = PlayerSerializer(many=True, help_text="Those who played and were replaced.")


class LineupSerializer(Shape):
    id = serializers.IntegerField(help_text="What other routes call `entrant`.")
    name = serializers.CharField()
    players = PlayerSerializer(many=True)
    is_waiting = serializers.BooleanField(source="entry.is_waiting", help_text="For a place.")
    is_pending = serializers.BooleanField(source="entry.is_pending", help_text="Not approved yet.")
    is_checked_in = serializers.BooleanField()
    joined_at = serializers.DateTimeField(source="entry.joined_at")


class RegistrationSerializer(Shape):
    entrant = LineupSerializer(source="team")
    states = serializers.ListField(child=serializers.ChoiceField(list(STATES)))
    number = serializers.IntegerField(
        allow_null=True, help_text="The seed, or the place on the waitlist."
    )
    hand_seed = serializers.IntegerField(source="team.entry.hand_seed", allow_null=True)
    rating = serializers.IntegerField(allow_null=True)


class EntryInvitationSerializer(Shape):
    event = serializers.CharField(source="event_id")
    event_name = serializers.CharField(source="event.name")
    player = PlayerSerializer()
    invited_by = PlayerSerializer()
    replaces = serializers.IntegerField(
        source="replaces_id", allow_null=True, help_text="The player whose place they would take."
    )
    status = serializers.CharField(help_text="`open`, `declined`, or `lapsed` once it is too late.")
    changed_at = serializers.DateTimeField()
