"""Routes under `/events/<event_id>/`."""

from django.urls import include, path

from frontend.pages.organize.buttons import Buttons
from frontend.pages.organize.imports import erasing, links, lists
from tournaments.events.actions.entrants import claim_letters

button = Buttons(back="event-claims")
pages = [
    path("import/", lists.give_list, name="event-import"),
    path("import/confirm/", lists.confirm, name="event-import-confirm"),
    path("links/", links.overview, name="event-claims"),
    path("links/cards/", links.cards, name="event-claim-cards"),
    button("links/mail/", "event-claims-mail", claim_letters.mail_claims, links.mailed),
    path("links/erase/", erasing.erase, name="event-claims-erase"),
    path("links/<int:player_id>/erase/", erasing.erase, name="event-claim-erase"),
    path("links/<int:player_id>/", links.one_link, name="event-claim-link"),
    path("links/<int:player_id>/reissue/", links.reissue, name="event-claim-reissue"),
    path("links/<int:player_id>/address/", links.readdress, name="event-claim-address"),
]

urlpatterns = [path("manage/entrants/", include(pages))]
