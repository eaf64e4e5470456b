"""A client of the API."""

from django.test import Client

from tournaments.players.models import Scope
from tournaments.players.tokens import issue_token


class Program:
    def __init__(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._client = Client(enforce_csrf_checks=True, headers=headers)

    @classmethod
    def guest(cls, name="Ana"):
        reply = cls().post("guests/", {"name": name})
        assert (reply.status_code, reply.json()["player"]["name"]) == (201, name)
        return cls(reply.json()["token"])

    @classmethod
    def of(cls, player, scopes=Scope.values):
        return cls(issue_token(player, scopes=scopes))

    def listed(self, path, field=None):
        """The first page's rows, or one field of each."""
        reply = self.get(path)
        assert reply.status_code == 200, reply.text
        return [row[field] if field else row for row in reply.json()["results"]]

    def get(self, path, **headers):
        return self._client.get(f"/api/v1/{path}", headers=headers)

    def post(self, path, body=""):
        return self._client.post(f"/api/v1/{path}", body, content_type="application/json")

    def put(self, path, body=""):
        return self._client.put(f"/api/v1/{path}", body, content_type="application/json")

    def patch(self, path, body=""):
        return self._client.patch(f"/api/v1/{path}", body, content_type="application/json")

    def delete(self, path, body=""):
        return self._client.delete(f"/api/v1/{path}", body, content_type="application/json")


def error(reply):
    assert set(reply.json()) == {"code", "message"}
    return reply.status_code, reply.json()["code"]
