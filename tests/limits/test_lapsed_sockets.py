"""A socket lasts no longer than the right by which it was opened."""

from django.test import Client
from django.utils import timezone

from tests.support.matches import StoredTable
from tournaments.notices import socket_admission
from tournaments.notices.sockets import TRY_AGAIN
from tournaments.players.accounts import delete_player
from tournaments.players.identity import GUEST_KEY, player_of_user
from tournaments.players.models import Player, User


class Browser(Client):
    def __init__(self, username=None):
        super().__init__()
        if username:
            self.user, _ = User.objects.get_or_create(username=username, password="!old")
            self.player = player_of_user(self.user)
            self.force_login(self.user)
        else:
            self.player, session = Player.objects.create(name="Guest"), self.session
            session[GUEST_KEY] = self.player.pk
            session.save()

    def connect(self, webs, table):
        paths = (f"/ws/matches/{table.id}/", "/ws/notices/")
        cookie = f"sessionid={self.session.session_key}"
        self.sockets = [
            web.open(path, Cookie=cookie, Origin=f"http://{web.host}")
            for web, path in zip(webs, paths, strict=True)
        ]
        assert self.is_heard()
        return self

    def is_heard(self):
        return all(socket.act({})["type"] == "refused" for socket in self.sockets)

    def is_closed(self):
        return [socket.farewell().code for socket in self.sockets] == [TRY_AGAIN] * 2


def test_signing_out_or_leaving_closes_sockets_at_once_on_every_process(start_web, monkeypatch):
    monkeypatch.setattr(socket_admission, "LOOK_EVERY_S", 3600)
    webs, table = (start_web(), start_web()), StoredTable()
    phone, laptop, guest = (Browser(name).connect(webs, table) for name in ("ann", "ann", None))
    phone.post("/accounts/logout/")
    assert phone.is_closed()
    delete_player(guest.player)
    assert guest.is_closed()
    assert laptop.is_heard()


def test_what_no_broadcast_announces_closes_them_too(start_web, monkeypatch):
    monkeypatch.setattr(socket_admission, "LOOK_EVERY_S", 0.05)
    webs, table = (start_web(), start_web()), StoredTable()
    banned, closed, changed, expired, kept = (Browser(one).connect(webs, table) for one in "abcde")
    Player.objects.filter(pk=banned.player.pk).update(banned_at=timezone.now())
    User.objects.filter(pk=closed.user.pk).update(is_active=False)
    User.objects.filter(pk=changed.user.pk).update(password="!new")
    session = expired.session
    session.set_expiry(-1)
    session.save()
    assert all(browser.is_closed() for browser in (banned, closed, changed, expired))
    assert kept.is_heard()
