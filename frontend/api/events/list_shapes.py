"""A list of entrants, the choices by which it is read, and what importing it does."""

from base64 import b64decode
from typing import Any

from rest_framework import serializers

from frontend.api.serializers import Shape
from tournaments.entrant_lists.choices import SEPARATORS, Choices, Role
from tournaments.entrant_lists.limits import HEAD_ROWS, MOST_COLUMNS, MOST_ROWS
from tournaments.events.actions.entrants.import_plan import Outcome

_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


class LinesField(serializers.ListField):
    def __init__(self, help_text: str) -> None:
        line = serializers.IntegerField(min_value=1)
        most = MOST_ROWS + HEAD_ROWS
        super().__init__(child=line, required=False, max_length=most, help_text=help_text)

    def to_representation(self, data: Any) -> list[Any]:
        return sorted(data)


class ListChoicesSerializer(Shape):
    """Whatever is left out or null is guessed."""

    sheet = serializers.CharField(
        **_OPTIONAL,
        trim_whitespace=False,
        help_text="Of a workbook. Default: the one that was open.",
    )
    encoding = serializers.CharField(**_OPTIONAL, help_text="Of a text file, such as `cp1250`.")
    separator = serializers.CharField(
        **_OPTIONAL,
        trim_whitespace=False,
        help_text=f"One character, or one of: {', '.join(SEPARATORS)}.",
    )
    heading_line = serializers.IntegerField(
        **_OPTIONAL, min_value=0, help_text="The line that holds the headings, or 0 for none."
    )
    columns = serializers.ListField(
        **_OPTIONAL,
        child=serializers.ChoiceField([role.value for role in Role]),
        max_length=MOST_COLUMNS,
        help_text="Each column's role, from the left.",
    )
    untick = LinesField("Lines to leave out.")
    tick = LinesField("Lines to enter although a preview left them out, with `can_tick`.")


class EntrantListSerializer(ListChoicesSerializer):
    text = serializers.CharField(
        required=False, trim_whitespace=False, help_text="A name on each line, or CSV."
    )
    file = serializers.CharField(
        required=False, help_text="Instead of `text`: an .xlsx, CSV or text file in Base64."
    )
    by_mail = serializers.BooleanField(
        default=False, help_text="Whether the import mails each their personal link."
    )

    def validate_file(self, encoded: str) -> bytes:
        try:
            return b64decode(encoded)
        except ValueError:
            raise serializers.ValidationError("Encode the file in Base64.") from None

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        text, file = given.pop("text", None), given.pop("file", None)
        if (text is None) == (file is None):
            raise serializers.ValidationError("Give either 'text' or 'file'.")
        columns = given.pop("columns", None)
        choices = Choices(
            **{n: given.pop(n, None) for n in ("sheet", "encoding", "separator", "heading_line")},
            columns=None if columns is None else tuple(map(Role, columns)),
            untick=frozenset(given.pop("untick", ())),
            tick=frozenset(given.pop("tick", ())),
        )
        return given | {"source": text if file is None else file, "choices": choices}


class ImportSerializer(EntrantListSerializer):
    token = serializers.CharField(
        source="seen", help_text="From the preview of the same list, with the same choices."
    )


class ListedEntrantSerializer(Shape):
    name = serializers.CharField()
    email = serializers.CharField(allow_null=True)
    seed = serializers.IntegerField(allow_null=True, help_text="As given, or else by `rating`.")
    team = serializers.CharField(allow_null=True)
    rating = serializers.IntegerField(allow_null=True)


class ImportLineSerializer(Shape):
    line = serializers.IntegerField()
    outcome = serializers.ChoiceField(Outcome.values)
    message = serializers.CharField(allow_blank=True)
    entrant = ListedEntrantSerializer(allow_null=True)
    can_tick = serializers.BooleanField(help_text="It is left out, and `tick` would change that.")


class ImportPlanSerializer(Shape):
    token = serializers.CharField(source="plan.digest")
    entered_count = serializers.IntegerField(source="plan.headcount")
    invited_count = serializers.IntegerField(
        source="plan.invited_count", help_text="Accounts named as `@name`."
    )
    left_out_count = serializers.IntegerField(source="plan.left_out")
    lines = ImportLineSerializer(source="plan.verdicts", many=True)
    notes = serializers.ListField(source="plan.notes", child=serializers.CharField())
    choices = ListChoicesSerializer(source="reading.choices", help_text="As made or guessed.")
    sheets = serializers.ListField(source="reading.sheets", child=serializers.CharField())
