import pytest

from tests.frontend.api.program import Program, error
from tests.support.rated import members
from tournaments.notices.opt_outs import wants_mail
from tournaments.players.bot_accounts import bots_of, create_bot

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "nudges")]


def test_a_name_and_the_mail_choice_change_together_or_not_at_all():
    ann, _ = members("ann", "bob")
    program = Program.of(ann, ["account"])
    assert error(program.patch("me/", {"name": "Bob", "wants_mail": False})) == (400, "bad_name")
    assert wants_mail(ann)
    program.patch("me/", {"name": "Annie", "wants_mail": False})
    me = program.get("me/").json()
    assert (me["player"]["name"], me["wants_mail"]) == ("Annie", False)


def test_only_the_scope_account_reaches_ones_own_data():
    (ann,) = members("ann")
    bot, secret = create_bot(ann, "Buzz")
    for other in (Program.of(ann, ["play", "organize", "moderate"]), Program(secret)):
        tried = [other.get("me/export/"), other.patch("me/", {"name": "X"}), other.delete("me/")]
        tried.append(other.delete(f"me/bots/{bot.pk}/"))
        assert {error(reply) for reply in tried} == {(403, "scope_needed")}
    own = Program.of(ann, ["account"])
    export = own.get("me/export/")
    assert export.json()["account"]["username"] == "ann"
    assert "no-store" in export["Cache-Control"].split(", ")
    assert own.delete(f"me/bots/{bot.pk}/").status_code == 204
    assert Program(secret).get("me/").status_code == 401


def test_a_guest_deletes_themselves_and_an_account_needs_its_password():
    guest, (ann,) = Program.guest(), members("ann")
    assert guest.delete("me/").status_code == 204
    assert guest.get("me/").status_code == 401
    assert error(Program.of(ann).delete("me/")) == (403, "password_needed")


def test_an_old_session_retires_no_bot(client):
    (ann,) = members("ann")
    bot, _ = create_bot(ann, "Buzz")
    ann.user.password = "usable, but never typed"
    ann.user.save()
    client.force_login(ann.user)
    assert error(client.delete(f"/api/v1/me/bots/{bot.pk}/")) == (403, "password_needed")
    assert list(bots_of(ann)) == [bot]
