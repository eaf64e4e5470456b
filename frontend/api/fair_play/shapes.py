"""The shapes of reports and of moderators' decisions."""

from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers

from frontend.api.serializers import PlayerSerializer, ReasonSerializer, Shape
from tournaments.fair_play.bans import MOST_DAYS
from tournaments.fair_play.models import AboutPublication, Decision, Kind, Report

names_a_publication = extend_schema(
    parameters=[
        OpenApiParameter("kind", str, "path", enum=[f"{kind}s" for kind in Kind.values]),
        OpenApiParameter(
            "public_key", str, "path", description="Its id, or an organization's slug."
        ),
    ]
)


class PublicationSerializer(Shape):
    kind = serializers.ChoiceField(Kind.values)
    key = serializers.CharField(source="public_key", help_text="Its id, or an organization's slug.")


class AboutPublicationSerializer(Shape):
    publication = serializers.SerializerMethodField(help_text="Null if it is about a player.")

    @extend_schema_field(PublicationSerializer(allow_null=True))
    def get_publication(self, row: AboutPublication) -> object:
        return PublicationSerializer(row).data if row.kind else None


class NewPageReportSerializer(Shape):
    reason = serializers.ChoiceField(Report.Reason.values)
    comment = serializers.CharField(default="", allow_blank=True)


class NewFairPlayReportSerializer(NewPageReportSerializer):
    accused = serializers.IntegerField()


class FairPlayReportSerializer(AboutPublicationSerializer):
    id = serializers.IntegerField()
    match = serializers.CharField(source="match_id", allow_null=True)
    reporter = PlayerSerializer()
    accused = PlayerSerializer(allow_null=True)
    reason = serializers.ChoiceField(Report.Reason.values)
    comment = serializers.CharField()
    words = serializers.CharField(help_text="What the reporter saw. Empty once it is decided.")
    status = serializers.ChoiceField(Report.Status.values)
    created_at = serializers.DateTimeField()


class FairPlayDismissalSerializer(Shape):
    reason = serializers.CharField(default="", allow_blank=True)


class FairPlayVoidSerializer(ReasonSerializer):
    matches = serializers.ListField(
        source="match_ids", child=serializers.CharField(), min_length=1, max_length=200
    )


class FairPlayUnvoidSerializer(ReasonSerializer):
    match = serializers.CharField(source="match_id")


class NewBanSerializer(ReasonSerializer):
    matches = serializers.ListField(
        child=serializers.CharField(), default=list, max_length=200, help_text="To void as well."
    )


class NewSuspensionSerializer(NewBanSerializer):
    days = serializers.IntegerField(min_value=1, max_value=MOST_DAYS)


class FairPlayBanSerializer(Shape):
    player = PlayerSerializer(source="*")
    name = serializers.CharField(source="own_name", help_text="Which the ban hides from others.")
    reason = serializers.CharField(source="ban_reason")
    banned_at = serializers.DateTimeField()
    until = serializers.DateTimeField(
        source="banned_until", allow_null=True, help_text="The end of a suspension."
    )


class KnownNameSerializer(Shape):
    name = serializers.CharField()
    is_profile = serializers.BooleanField()
    is_username = serializers.BooleanField()
    entries = serializers.IntegerField(help_text="On how many entries in events it stands.")


class NameReplacementSerializer(ReasonSerializer):
    names = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        max_length=50,
        help_text="Those to replace. If left out, the name on their page.",
    )
    new_name = serializers.CharField(default="", allow_blank=True, help_text="Else one is chosen.")


class NewNameSerializer(Shape):
    name = serializers.CharField()


class OwnDecisionSerializer(AboutPublicationSerializer):
    id = serializers.IntegerField()
    action = serializers.ChoiceField(Decision.Action.values)
    player = PlayerSerializer(allow_null=True)
    reason = serializers.CharField()
    until = serializers.DateTimeField(allow_null=True, help_text="The end of a suspension.")
    created_at = serializers.DateTimeField()


class FairPlayDecisionSerializer(OwnDecisionSerializer):
    moderator = PlayerSerializer()
    match = serializers.CharField(source="match_id", allow_null=True)
    words = serializers.CharField(help_text="The name or the words that it took away.")


class TakedownSerializer(AboutPublicationSerializer):
    hides = serializers.BooleanField(help_text="Otherwise it closed something.")
    reason = serializers.CharField()
    created_at = serializers.DateTimeField()


class ModeratorCancellationSerializer(ReasonSerializer):
    hide = serializers.BooleanField(default=True, help_text="Whether to hide it too.")


class PublishedWordsSerializer(Shape):
    part = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    text = serializers.CharField()


class WordsErasureSerializer(ReasonSerializer):
    parts = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=200)


class FairPlayReactionSerializer(Shape):
    seq = serializers.IntegerField()
    seat = serializers.IntegerField()
    action = serializers.DictField()
    reaction_ms = serializers.IntegerField()
    lag_ms = serializers.IntegerField()
    is_forced = serializers.BooleanField()
    is_fast = serializers.BooleanField()
