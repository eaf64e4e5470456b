"""What moderators do about an event, an organization, a ladder or a circuit."""

from typing import Any

from django.db.models import QuerySet

from frontend.api.fair_play import shapes
from frontend.api.fair_play.access import ForModerators
from frontend.api.serializers import ReasonSerializer
from tournaments.fair_play import takedowns, words
from tournaments.fair_play.models import Takedown
from tournaments.visibility import may_see_publication


@ForModerators.lists(shapes.TakedownSerializer)
def list_takedowns(view: ForModerators) -> QuerySet[Takedown]:
    """What is hidden or closed by a moderator now, the latest first."""
    return takedowns.standing_takedowns(view.actor)


@shapes.names_a_publication
class OfPublication(ForModerators):
    def subjects(self) -> list[object]:
        return [self.publication()]


@OfPublication.lists(shapes.PublishedWordsSerializer)
def list_words(view: OfPublication, kind: str, public_key: str) -> Any:
    """What its staff have typed for others to read. Empty if it is private and not reported."""
    found = view.publication()
    return words.words_of(found) if may_see_publication(view.actor, found) else []


hide = OfPublication.calling(
    takedowns.hide,
    "Hides it: an event on all its dates, an organization with all that it has.",
    ReasonSerializer,
)
cancel = OfPublication.calling(
    takedowns.cancel,
    "Cancels an event and its repeats, or closes an organization, a ladder or a circuit.",
    shapes.ModeratorCancellationSerializer,
)
restore = OfPublication.calling(
    takedowns.restore,
    "Shows it again, and reopens what was closed. Cancelled events stay cancelled.",
    ReasonSerializer,
)
erase = OfPublication.calling(
    words.erase_words,
    "Removes some of its words, each named by its `part`. The rest stays.",
    shapes.WordsErasureSerializer,
)
