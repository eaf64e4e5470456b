"""The API's rows of the table: accounts, tokens and bots."""

from tests.permissions.rows import ENTRANT, GUEST, PLAYERS, Row, button, page

ROUTES = {
    "api:me": Row(get=PLAYERS, patch=PLAYERS, delete=GUEST, data={"wants_mail": False}),
    "api:my-export": page(PLAYERS),
    "api:my-bot": Row(delete=ENTRANT),
    "api:my-bots": page(PLAYERS),
    "api:my-notices": page(PLAYERS),
    "api:my-notice-see": button(ENTRANT),
    "api:my-tokens": page(PLAYERS),
    "api:my-token": Row(delete=ENTRANT),
}
