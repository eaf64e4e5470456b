"""A client of the API, which holds each reply to the schema.

Generated requests never get as far as a correction or a held draw, and these do.
"""

from functools import cache

import requests
import schemathesis
from django.test import Client

from frontend.api.reference import openapi
from tournaments.players.models import Scope
from tournaments.players.tokens import issue_token


@cache
def _schema():
    return schemathesis.openapi.from_dict(openapi())


class CheckingClient(Client):
    def request(self, **environ):
        reply = super().request(**environ)
        method, path = environ["REQUEST_METHOD"], environ["PATH_INFO"]
        operation = _schema().find_operation_by_path(method, path)
        if operation and reply.status_code < 300:
            declared = openapi()["paths"][operation.path][method.lower()]["responses"]
            assert str(reply.status_code) in declared, f"{operation.label}: {reply.status_code}"
            if reply.get("Content-Type") == "application/json":
                operation.validate_response(_converted(reply, method, path))
        return reply


def _converted(reply, method, path):
    request = requests.Request(method, f"http://testserver{path}").prepare()
    headers = {name: [value] for name, value in reply.items()}
    return schemathesis.Response(reply.status_code, headers, reply.content, request, 0, False)


class Program:
    def __init__(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._client = CheckingClient(enforce_csrf_checks=True, headers=headers)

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
