"""The event in play, as a fault finds it: the processes, the players and what is stored."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from benchmarks.faults.clocks import Span
from benchmarks.faults.cluster import WEB, Cluster
from benchmarks.faults.crowd import Crowd
from benchmarks.faults.forms import Form
from benchmarks.faults.router import Router
from benchmarks.faults.stored import Stored, StoredMatch


@dataclass(slots=True)
class Scene:
    form: Form
    cluster: Cluster
    crowd: Crowd
    router: Router
    stored: Stored
    luck: Random
    downs: list[Span] = field(default_factory=list)
    """When no player could possibly reach the site."""
    cuts: list[Span] = field(default_factory=list)
    """When they could not either, although the site was up."""
    answers_s: list[float] = field(default_factory=list)
    """How long each visit has taken."""

    @contextmanager
    def site_down(self) -> Iterator[None]:
        since_at = time.time() * 1000
        self.stored.close()
        yield
        self.downs.append(Span(since_at, time.time() * 1000))

    @contextmanager
    def router_cut(self) -> Iterator[None]:
        with self.router.cut():
            since_at = time.time() * 1000
            yield
            self.cuts.append(Span(since_at, time.time() * 1000))

    def split_tables(self) -> list[StoredMatch]:
        """Those in play between people. None, unless every seat is on its own web process."""
        clients = self.crowd.clients
        playing = [one for one in self.stored.matches() if one.status == "playing" and one.people]
        seated = [clients.get((one.id, seat)) for one in playing for seat in one.people]
        if not all(client and client.connection.is_at_home for client in seated):
            return []
        return [one for one in playing if one.is_between_people and one.last_move]

    def clients_have_seen(self, matches: Iterable[StoredMatch]) -> bool:
        clients = self.crowd.clients
        return all(
            (match.id, seat) in clients and clients[match.id, seat].seen_seq >= match.head
            for match in matches
            for seat in match.people
        )

    def have_moved_on(self, before: Iterable[StoredMatch], moves: int = 1) -> bool:
        now = {match.id: match for match in self.stored.matches()}
        return all(
            now[match.id].has_ended or (now[match.id].last_move or 0) >= match.head + moves
            for match in before
        )

    def visit(self) -> Iterator[str]:
        """Asks each web process for a page and for the API. Gives what went wrong."""
        for web in WEB:
            for path, token in (("/", ""), ("/api/v1/me/", self.crowd.tokens[0])):
                asked_s = time.monotonic()
                status = self.cluster.status_of(web, path, token)
                self.answers_s.append(time.monotonic() - asked_s)
                if status != 200:
                    yield f"{web} answered {path} with {status}"
