"""The costly things that one visitor can ask of an event, as requests that are ready to send."""

import asyncio
import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from benchmarks.delay_proxy import LOOPBACK
from benchmarks.suite import Spoiled

FILES = ("results.xlsx", "results.json", "results.csv", "standings.csv")


class Subject(NamedTuple):
    """The event that is asked about."""

    event_id: str
    entrants: int
    ended_matches: Sequence[str]
    token: str
    session: str
    """Both are the organizer's."""


class Costly(NamedTuple):
    request: Callable[[int], bytes]
    """Given how many have been sent before it."""
    keeps_changing: bool = False


def request(path: str, *headers: str, body: object = None) -> bytes:
    method, content = ("GET", "") if body is None else ("POST", json.dumps(body))
    usual = [f"Host: {LOOPBACK}", "Connection: close", "Accept-Encoding: gzip"]
    sent = ["Content-Type: application/json", f"Content-Length: {len(content)}"] if content else []
    return "\r\n".join([f"{method} {path} HTTP/1.1", *usual, *sent, *headers, "", content]).encode()


async def fetch(port: int, asked: bytes) -> None:
    """It drops the answer unread. A full client would take a core from the site."""
    reader, writer = await asyncio.open_connection(LOOPBACK, port, limit=2**20)
    try:
        writer.write(asked)
        if not (status := await reader.readline()).startswith(b"HTTP/1.1 200"):
            answer = status + await reader.read(1000)
            raise Spoiled(f"{asked.splitlines()[0]!r} was answered with {answer!r}.")
        while await reader.read(2**20):
            pass
    finally:
        writer.close()


def costly_things(subject: Subject) -> dict[str, Costly]:
    """The files are asked for with no account. The rest differ each time, wherever they can."""
    page, api = f"/events/{subject.event_id}/", f"/api/v1/events/{subject.event_id}/"
    token, cookie = f"Authorization: Bearer {subject.token}", f"Cookie: sessionid={subject.session}"

    def correction(number: int) -> bytes:
        match_id = subject.ended_matches[number % len(subject.ended_matches)]
        void = {"revision": 1, "sides": None}
        return request(f"{api}matches/{match_id}/correct/preview/", token, body=void)

    def entrant_list(number: int) -> bytes:
        names = (f"Anna {_word(number)} {_word(line)}" for line in range(subject.entrants))
        listed = {"text": "\n".join(["Name", *names])}
        return request(f"{api}entrants/import/preview/", token, body=listed)

    return {
        "workbook": Costly(lambda _: request(f"{page}export/results.xlsx")),
        "changing files": Costly(lambda n: request(f"{page}export/{FILES[n % 4]}"), True),
        "corrections": Costly(correction),
        "entrant lists": Costly(entrant_list),
        "rehearsals": Costly(
            lambda n: request(f"{api}rehearsal/?entrant_count={256 - n % 99}", token)
        ),
        "round sheet": Costly(lambda _: request(f"{page}manage/results/sheet/", cookie)),
        "cards": Costly(lambda _: request(f"{page}manage/entrants/links/cards/", cookie)),
    }


def _word(number: int) -> str:
    return "".join("bdfgklmnrs"[int(digit)] + "a" for digit in str(number)).title()
