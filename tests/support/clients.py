"""Django's test client, signed in."""

from django.test import Client


def browser_of(player):
    client = Client()
    client.force_login(player.user)
    return client
