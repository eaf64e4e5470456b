"""The API's rows of the table: accounts, tokens and bots."""

from tests.permissions.rows import ENTRANT, PLAYERS, Row, button, page

ROUTES = {
    "api:me": page(PLAYERS),
    "api:my-bots": page(PLAYERS),
    "api:my-notices": page(PLAYERS),
    "api:my-notice-see": button(ENTRANT),
    "api:my-tokens": page(PLAYERS),
    "api:my-token": Row(delete=ENTRANT),
}
