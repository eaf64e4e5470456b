from games.registry import get_game
from tests.support.matches import StoredTable
from tests.tournaments.events.cup import person, refused
from tournaments.core import clock
from tournaments.matches import lobby
from tournaments.matches.referee.state import Kind
from tournaments.notices.models import Notice
from tournaments.notices.sockets import BAD_TOKEN, TRY_AGAIN
from tournaments.players.bot_accounts import create_bot
from tournaments.players.models import Player, Token, User
from tournaments.players.personal_tokens import create_token, revoke_token
from tournaments.players.socket_identity import socket_identity
from tournaments.players.tokens import issue_token, token_for_authorization


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


def test_a_token_without_play_only_watches(web):
    table = StoredTable()
    reader = issue_token(table.players[1], "Reader", ["read", "organize"])
    client = web.open(f"/ws/matches/{table.id}/", **bearer(reader))
    assert client.next("state")["seat"] is None
    assert client.act({"id": "1", "action": {"type": "resign"}})["code"] == "not_seated"
    assert table.kinds == ["opened"]


def test_revoked_and_expired_tokens_lose_their_sockets_on_every_process(start_web, time):
    first, second, ann = start_web(), start_web(), person()
    match = lobby.open_casual_table(ann, get_game("beesmart"), ["me", "open"], {})
    paths = {"state": f"/ws/matches/{match.pk}/", "seated": "/ws/notices/"}
    lasting = {"Revoked": None, "Expired": 1, "Kept": None}
    secrets = {name: create_token(ann, name, ["play"], days) for name, days in lasting.items()}
    clients = {name: [] for name in secrets}
    for name, secret in secrets.items():
        for web, (greeting, path) in zip((first, second), paths.items(), strict=True):
            clients[name].append(web.open(path, **bearer(secret)))
            clients[name][-1].next(greeting)

    Token.objects.filter(name="Expired").update(expires_at=clock.now())
    revoke_token(ann, Token.objects.get(name="Revoked").pk)
    lapsed = clients["Revoked"] + clients["Expired"]
    assert [one.farewell().code for one in lapsed] == [TRY_AGAIN] * 4
    assert first.open("/ws/notices/", **bearer(secrets["Revoked"])).farewell().code == BAD_TOKEN
    assert clients["Kept"][0].act({"id": "1", "action": {"type": "resign"}})["type"] == "ack"


def test_every_connection_is_told_of_every_seat_held_whatever_has_been_seen(web):
    buzz, secret = create_bot(person(), "Buzz")
    client, table = web.open("/ws/notices/", **bearer(secret)), StoredTable(seats="po")
    lobby.join_table(buzz, table.id)
    seated = {"match": table.id, "seat": 2, "game": "hummingbirds", "kind": "casual"}
    assert client.next("seated") == {"type": "seated", **seated}
    assert [(one["is_bot"], one["is_guest"]) for one in table.state()["seats"]] == [
        (False, True),
        (True, False),
    ]

    event_table = StoredTable(kind=Kind.EVENT)
    Notice.objects.update(seen_at=clock.now())
    for _ in range(2):
        told = web.open("/ws/notices/", event_table.players[1]).next("seated")
        assert (told["match"], told["kind"]) == (event_table.id, "event")


def test_a_socket_takes_the_tokens_that_the_api_takes_and_notes_their_use(web, time):
    people = {name: person(name) for name in ("good", "late", "banned", "closed", "owner")}
    bot, bot_secret = create_bot(people.pop("owner"), "Buzz")
    headers = {name: f"Bearer {issue_token(player)}" for name, player in people.items()}
    headers |= {"bot": f"Bearer {bot_secret}", "basic": headers["good"].replace("Bearer", "Basic")}
    people["late"].tokens.update(expires_at=clock.now())
    Player.objects.filter(pk=people["banned"].pk).update(banned_at=clock.now())
    User.objects.filter(player__in=[people["closed"], bot.owner]).update(is_active=False)

    for name, header in headers.items():
        scope = {"headers": [(b"authorization", header.encode())]}
        identity = web.run(socket_identity(scope, web.node.database))
        if name == "good":
            assert identity.player_id == people["good"].pk
        else:
            assert identity is None, name
            assert refused(token_for_authorization, header) in ("bad_token", "banned")
    used = Token.objects.exclude(last_used_at=None)
    assert list(used.values_list("player", "last_used_at")) == [(people["good"].pk, clock.now())]
