"""Who gets the moderators' routes, and what they are about."""

from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from frontend.api.endpoints import Endpoint
from frontend.route_access import publication_or_404
from tournaments.fair_play import moderators
from tournaments.fair_play.publications import Publication
from tournaments.players.models import Player


class ForModerators(Endpoint):
    scope = read_scope = "moderate"

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        moderators.require_moderator(self.actor)

    def accused(self) -> Player:
        others = Player.objects.exclude(pk=self.actor.pk)
        found = get_object_or_404(others, pk=self.kwargs["player_id"])
        moderators.require_impartial(self.actor, found)
        return found

    def publication(self) -> Publication:
        found = publication_or_404(self.kwargs["kind"], self.kwargs["public_key"])
        moderators.require_impartial(self.actor, found)
        return found
