"""An event's terms as they are sent, and an event as it is shown."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from frontend.api.organizations.shapes import OrganizationNameSerializer
from frontend.api.serializers import Shape, example
from frontend.api.times import LocalTimeField
from frontend.links import absolute
from games.registry import all_games, get_game
from tournaments.events.actions.setup.series import Dates
from tournaments.events.actions.setup.stored_terms import terms_of
from tournaments.events.models import Event, Recurrence
from tournaments.events.settings.presets import PRESETS
from tournaments.events.settings.terms import SETTINGS
from tournaments.formats.registry import FORMATS
from tournaments.formats.settings import FIELDS, Field

TERMS = list(SETTINGS)


def _schema_of(setting: Field) -> dict[str, Any]:
    choice = {"type": "string", "enum": list(setting.choices)}
    kinds: dict[str, dict[str, Any]] = {
        "number": {"type": "integer", "minimum": setting.low, "maximum": setting.high},
        "switch": {"type": "boolean"},
        "choice": choice,
        "ordered-choices": {"type": "array", "items": choice},
    }
    about = {"description": f"{setting.label}. {setting.help}", "nullable": setting.optional}
    return kinds[setting.kind] | about


@extend_schema_field(
    {
        "type": "object",
        "required": ["format"],
        "properties": {"format": {"type": "string", "enum": list(FORMATS)}}
        | {key: _schema_of(setting) for key, setting in FIELDS.items()},
    },
    component_name="StageSettings",
)
class StageSettingsField(serializers.DictField):
    """The format checks them, and its refusal says what would work."""


class GameField(serializers.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__([game.key for game in all_games()], **options)

    def to_internal_value(self, data: Any) -> Any:
        return get_game(super().to_internal_value(data))

    def to_representation(self, value: Any) -> str:
        return str(value.key)


class EventTermsSerializer(Shape, serializers.ModelSerializer[Any]):
    """Reads and writes the fields of `Terms`."""

    game = GameField()
    starts_at = LocalTimeField(required=False)
    options = serializers.DictField(required=False, help_text="The game's own.")
    stages = serializers.ListField(child=StageSettingsField())
    repeats = serializers.ChoiceField(Recurrence.Rule.values, allow_blank=True, required=False)

    class Meta:
        model = Event
        fields = TERMS
        extra_kwargs = {name: {"required": False} for name in TERMS}


class DatesField(serializers.ChoiceField):
    def __init__(self, default: Dates) -> None:
        help_text = "For a repeating event: `this` date only, or this and all `later` ones."
        super().__init__([one.value for one in Dates], default=default.value, help_text=help_text)

    def to_internal_value(self, data: Any) -> Dates:
        return Dates(super().to_internal_value(data))


class EventChangesSerializer(EventTermsSerializer):
    dates = DatesField(Dates.LATER)

    class Meta(EventTermsSerializer.Meta):
        fields = [*TERMS, "dates"]


@example(game="beesmart", preset="club-night", name="Friday cup", is_draft=True)
class NewEventSerializer(EventTermsSerializer):
    organization = serializers.SlugField(required=False, help_text="Else the caller's own.")
    preset = serializers.ChoiceField(
        list(PRESETS), required=False, help_text="Gives the terms that are left out."
    )
    is_draft = serializers.BooleanField(default=False)
    stages = serializers.ListField(child=StageSettingsField(), required=False)

    class Meta(EventTermsSerializer.Meta):
        fields = ["organization", "preset", "is_draft", *TERMS]


class EventPresetSerializer(Shape):
    key = serializers.CharField()
    name = serializers.CharField()
    description = serializers.CharField()
    terms = EventTermsSerializer()


class EventSerializer(serializers.ModelSerializer[Event]):
    """For an event from `listings.described`."""

    url = serializers.SerializerMethodField()
    organization = OrganizationNameSerializer()
    options = serializers.DictField()
    stages = serializers.SerializerMethodField()
    repeats = serializers.SerializerMethodField()
    rotation = serializers.SerializerMethodField(help_text="The games that it plays next.")
    entrant_count = serializers.IntegerField(source="entrants", help_text="Who have a place.")
    is_joined = serializers.BooleanField(help_text="Whether the caller has entered.")
    team_size = serializers.IntegerField()
    opens_at = serializers.DateTimeField(allow_null=True, help_text="Registration.")
    closes_at = serializers.DateTimeField(allow_null=True, help_text="Registration.")
    check_in_at = serializers.DateTimeField(allow_null=True)

    class Meta:
        model = Event
        fields = read_only_fields = [
            "id",
            "url",
            "organization",
            "status",
            *TERMS,
            "entrant_count",
            "is_joined",
            "team_size",
            "opens_at",
            "closes_at",
            "check_in_at",
            "started_at",
            "ended_at",
            "cancel_reason",
            "hidden_at",
        ]

    def get_url(self, event: Event) -> str:
        return absolute(event.get_absolute_url())

    @extend_schema_field(serializers.ListField(child=StageSettingsField()))
    def get_stages(self, event: Event) -> object:
        return terms_of(event).stages

    def get_repeats(self, event: Event) -> str:
        return terms_of(event).repeats

    def get_rotation(self, event: Event) -> list[str]:
        return list(terms_of(event).rotation)
