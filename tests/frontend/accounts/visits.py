"""What people do on the account pages."""

import re

from django.test import Client

from tournaments.players.models import Player, User

PASSWORD = "clover and thyme"
NEW_PASSWORD = {"password1": "sage and borage", "password2": "sage and borage"}


def sign_up(client, username="ann", **more):
    form = {"username": username, "password1": PASSWORD, **more}
    return client.post("/accounts/signup/", form, follow=True)


def sign_in(login="ann", password=PASSWORD):
    return Client().post("/accounts/login/", {"login": login, "password": password})


def signs_in(*credentials):
    return sign_in(*credentials).status_code == 302


def confirm_password(client):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})


def become_guest(client):
    client.post("/games/beesmart/play/")
    return Player.objects.get(pk=client.session["guest_player"])


def operator():
    client = Client()
    client.force_login(User.objects.create_superuser("root", password=PASSWORD))
    return client


def path_in(text):
    return re.search(r"http://cup\.example(/\S+)", text)[1]


def follow_reset_link(path, client=None):
    client = client or Client()
    form = client.get(path, follow=True)
    return client.post(form.request["PATH_INFO"], NEW_PASSWORD, follow=True)
