import pytest

from tests.frontend.api.program import Program, error
from tests.support.matches import StoredTable
from tests.support.rated import correct, finish, members, recount_all
from tournaments.matches.referee.state import Kind
from tournaments.players.models import User

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "nudges")]
anyone = Program()


def test_the_options_that_a_game_lists_open_a_table():
    me = Program.guest()
    for game in anyone.listed("games/"):
        options = {one["key"]: one["default"] for one in game["options"]}
        seats = ["me", f"bot:{game['bot_levels'][0]}"]
        opened = me.post("matches/", {"game": game["key"], "seats": seats, "options": options})
        assert opened.json()["options"] == options


def test_ratings_agree_wherever_they_are_shown_and_follow_a_correction():
    ann, bob = members("ann", "bob")
    match = finish([ann, bob])
    correct(match, [2, 1])
    recount_all()
    assert anyone.listed(f"matches/{match.pk}/results/", "places") == [[2, 1], [1, 2]]
    lost, won = anyone.listed(f"matches/{match.pk}/rating-changes/")
    assert lost["change"] < 0 < won["change"] == won["rating"] - won["rating_before"]
    assert anyone.listed(f"players/{bob.pk}/rating-changes/") == [won | {"match": match.pk}]
    first, second = anyone.listed("leaderboards/beesmart/")
    assert (first["rank"], first["rating"], second["player"]["name"]) == (1, won["rating"], "ann")
    assert anyone.listed(f"players/{bob.pk}/ratings/") == [first]
    assert anyone.listed("leaderboards/overall/?page_size=1&page=2", "rank") == [2]
    assert anyone.listed(f"players/{bob.pk}/rivalries/?opponent={ann.pk}", "ahead") == [1]
    assert anyone.listed("players/?name=BOB", "id") == [bob.pk]


def test_a_private_table_is_named_only_to_those_who_sat_at_it(time):
    ann, bob, cy = members("ann", "bob", "cy")
    public = finish([ann, cy]).pk
    time.run(1000)
    private = finish([ann, bob], listed=False).pk
    history, changes = f"players/{ann.pk}/matches/", f"players/{ann.pk}/rating-changes/"
    for outsider in (anyone, Program.of(cy)):
        assert outsider.listed("matches/?status=finished", "id") == [public]
        assert outsider.listed(history, "id") == [public]
        assert outsider.listed(changes, "match") == [None, public]
    assert Program.of(bob).listed(changes, "match") == [private, public]
    assert Program.of(bob).listed(f"{history}?player={bob.pk}", "id") == [private]


def test_the_lobby_lists_open_tables_and_no_practice_or_guest():
    me, table = Program.guest(), {"game": "beesmart", "seats": ["me", "open"]}
    listed = me.post("matches/", table).json()["id"]
    me.post("matches/", table | {"listed": False})
    practice = me.post("games/beesmart/practice/").json()["id"]
    assert me.get(f"matches/{practice}/").json()["status"] == "playing"
    assert me.listed("matches/?status=waiting", "id") == [listed]
    assert me.listed("matches/?status=waiting&game=hummingbirds") == me.listed("matches/") == []
    assert me.listed("players/?name=Ana") == []
    assert error(me.get("matches/?game=chess")) == (400, "invalid")


def test_a_token_that_may_not_play_only_watches(time):
    table = StoredTable().start(time)
    reader, path = Program.of(table.players[1], ["read"]), f"matches/{table.id}/"
    assert reader.get(path).json()["seat"] is None
    resign = {"id": "a", "action": {"type": "resign"}}
    assert error(reader.post(f"{path}actions/", resign)) == (403, "scope_needed")


def test_declining_a_rematch_frees_the_seat():
    ann, bob = members("ann", "bob")
    path = f"matches/{finish([ann, bob], kind=Kind.CASUAL).pk}/rematch/"
    rematch = Program.of(ann).post(path).json()["id"]
    assert Program.of(bob).post(f"{path}decline/").status_code == 204
    assert "bob" not in [one["name"] for one in anyone.get(f"matches/{rematch}/").json()["seats"]]


def test_a_report_leads_to_a_void_and_a_ban():
    ann, bob, staff = members("ann", "bob", "staff")
    User.objects.filter(username="staff").update(is_superuser=True)
    match, moderator, cheat = finish([bob, ann]).pk, Program.of(staff), Program.of(bob)
    report = {"accused": bob.pk, "reason": "assistance"}
    assert Program.of(ann).post(f"matches/{match}/reports/", report).status_code == 201
    assert cheat.listed(f"matches/{match}/reports/") == []
    assert error(cheat.get("moderation/reports/")) == (403, "not_moderator")
    assert error(Program.of(staff, ["play"]).get("moderation/reports/")) == (403, "scope_needed")
    assert moderator.listed("moderation/reports/?status=open", "match") == [match]

    case, why = f"moderation/players/{bob.pk}/", {"reason": "A script"}
    assert moderator.post(f"{case}void/", {"matches": [match], **why}).status_code == 204
    assert anyone.listed(f"matches/{match}/results/", "source")[0] == "void"
    moderator.post(f"{case}ban/", why)
    assert error(cheat.get("games/")) == (401, "banned")
    moderator.post(f"{case}unban/", why)
    assert moderator.listed("moderation/decisions/", "action") == ["unban", "ban", "void"]
    assert moderator.listed("moderation/reports/", "status") == ["upheld"]


@pytest.mark.parametrize(
    ("since", "status"), [("2020-01-01T00:00:00-17:03", 200), ("9999-12-31T23:59:59-17:03", 400)]
)
def test_a_filter_takes_any_offset_that_leaves_a_time(since, status):
    (ann,) = members("ann")
    assert (
        anyone.get(f"players/{ann.pk}/rating-changes/?played_after={since}").status_code == status
    )
