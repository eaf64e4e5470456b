"""Plays the event, strikes with each fault in turn, and checks what it has left."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from random import Random
from typing import Any

from benchmarks.faults import audit, clocks
from benchmarks.faults.client import THINKING_S
from benchmarks.faults.cluster import WEB, Cluster
from benchmarks.faults.crowd import Crowd
from benchmarks.faults.forms import Form
from benchmarks.faults.invariants import MOST_CONVERGENCE_S, MOST_SAND_MS
from benchmarks.faults.router import running_router
from benchmarks.faults.safeguards import SAFEGUARDS
from benchmarks.faults.scene import Scene
from benchmarks.faults.schedule import Fault, draw_schedule
from benchmarks.faults.stored import Stored, StoredMatch
from benchmarks.faults.tap import tapped
from benchmarks.suite import Spoiled

Figures = dict[str, Any]

FEWEST_TABLES = 2
"""No table is told to end while so few are left."""
ENDGAME_PATIENCE_S = 900


def run_trial(cluster: Cluster, form: Form, seed: int, without: str | None = None) -> Figures:
    """Raises `Spoiled` at the first fault that breaks an invariant.

    `without` names a safeguard to remove, and then only the fault that needs it strikes.
    """
    with _event_in_play(cluster, form, seed) as scene:
        schedule = draw_schedule(form, scene.luck)
        if without:
            remove, needed_for = SAFEGUARDS[without]
            cluster.wait_for("the first round", scene.stored.matches)
            remove(scene.stored)
            schedule = {needed_for: schedule[needed_for]}
        faults = {}
        for name, fault in schedule.items():
            with _during(name):
                faults[name] = _withstand(scene, fault)
            print(f"{name}: {faults[name]}", file=sys.stderr, flush=True)
        with _during("The event is played out"):
            return {"seed": seed, "faults": faults, **_play_out(scene)}


@contextmanager
def _event_in_play(cluster: Cluster, form: Form, seed: int) -> Iterator[Scene]:
    terms = {"people": form.people, "bots": form.bots, "rounds": form.swiss_rounds}
    made = _organize(cluster, "start", **terms, round_cap_s=form.round_cap_s)
    with (
        running_router(list(cluster.ports.values())) as router,
        closing(Stored(cluster.database_url, made["event"])) as stored,
    ):
        crowd = Crowd(router.ports, made["tokens"], seed)
        _await_health(cluster)
        with crowd.playing():
            yield Scene(form, cluster, crowd, router, stored, Random(seed))


def _organize(cluster: Cluster, deed: str, **arguments: object) -> Any:
    command = [sys.executable, "-m", f"{__package__}.event", deed, json.dumps(arguments)]
    return json.loads(cluster.output_of(command))


@contextmanager
def _during(what: str) -> Iterator[None]:
    try:
        yield
    except Spoiled as breach:
        raise Spoiled(f"{what}:\n{breach}") from None


def _withstand(scene: Scene, fault: Fault) -> Figures:
    cluster = scene.cluster
    playing = _prepare_strike(scene)
    struck_at, resent = time.time() * 1000, _count_resent(scene)
    scene.answers_s.clear()
    fault(scene)
    recovered_s, before = time.monotonic(), scene.stored.matches()
    _await_convergence(scene, before)
    converged_s = time.monotonic() - recovered_s
    cluster.wait_for("every match to go on", lambda: scene.have_moved_on(before))
    playing_again_s = time.monotonic() - recovered_s
    _await_health(cluster)
    audit.require_none(scene.visit())
    _audit_ratings(scene)
    logs = audit.with_people(audit.audit_play(scene)).values()
    downs = [down for down in (*scene.downs, *scene.cuts) if down.since_at >= struck_at]
    sand_ms = [clocks.sand_ms(log, down) for log in logs for down in downs]
    waits_ms = [wait for log in logs for wait in clocks.waits_for_bots_ms(log, struck_at)]
    figures = {
        "matches_playing": playing,
        "moves_resent": _count_resent(scene) - resent,
        "converged_s": round(converged_s, 1),
        "playing_again_s": round(playing_again_s, 1),
        "sand_s": round(max(sand_ms, default=0) / 1000, 1),
        "bot_late_s": round(max(waits_ms, default=0) / 1000, 1),
        "slowest_page_s": round(max(scene.answers_s), 1),
    }
    if scene.form.is_thorough:
        audit.verify(scene)
        if converged_s > MOST_CONVERGENCE_S or max(waits_ms, default=0) > MOST_SAND_MS:
            raise Spoiled(f"Clients converged too late, or waited too long for a bot: {figures}")
    return figures


def _await_convergence(scene: Scene, matches: list[StoredMatch]) -> None:
    patience_s = MOST_CONVERGENCE_S if scene.form.is_thorough else None
    try:
        goal = "every client to converge"
        scene.cluster.wait_for(goal, lambda: scene.clients_have_seen(matches), patience_s)
    except Spoiled:
        audit.audit_play(scene)  # Which may name the cause.
        raise


def _prepare_strike(scene: Scene) -> int:
    """Has moves on their way, and a result about to come. Gives the matches that are in play."""
    cluster, orders = scene.cluster, scene.crowd.orders

    def is_ready() -> bool:
        scene.crowd.spread_out()
        return bool(scene.split_tables())

    cluster.let_pass(scene.form.calm_s)
    while True:
        cluster.wait_for("people to play each other across web processes", is_ready)
        orders.flurry_until_s = time.monotonic() + THINKING_S[1] + 0.2
        cluster.let_pass(THINKING_S[1])
        if tables := scene.split_tables():
            break
    lasting = [table.id for table in tables if table.id not in orders.resign_at]
    if len(lasting) > FEWEST_TABLES:
        orders.resign_at.add(scene.luck.choice(lasting))
    return sum(match.status == "playing" for match in scene.stored.matches())


def _play_out(scene: Scene) -> Figures:
    """With every task doubled, since only now do the last draws and the final ranks come."""
    cluster, stored = scene.cluster, scene.stored
    with tapped(cluster.redis, doubles=True) as tap:
        if scene.form.bots > 1:
            _organize(cluster, "withdraw_bots", event_id=stored.event_id)
        scene.crowd.orders.resign_everywhere = True
        cluster.wait_for("the end", lambda: stored.event_status() != "running", ENDGAME_PATIENCE_S)
        _audit_ratings(scene)
    matches = stored.matches()
    _await_convergence(scene, matches)
    audit.audit_play(scene)
    audit.verify(scene)
    status, winners = stored.event_status(), stored.winners()
    if (status, winners) != ("finished", 1) or not all(match.has_ended for match in matches):
        raise Spoiled(f"The event is {status} with {winners} winners, or a match is still on.")
    return {
        "entrants": scene.form.people + scene.form.bots,
        "matches": len(matches),
        "moves_acknowledged": sum(len(set(one.acks)) for one in scene.crowd.clients.values()),
        "tasks_doubled": dict(tap.doubled),
        "processes_that_died": cluster.deaths,
    }


def _await_health(cluster: Cluster) -> None:
    with tapped(cluster.redis) as tap:
        cluster.wait_for("beat to send", lambda: tap.beats)
    cluster.wait_for("every worker to take tasks", cluster.every_worker_listens)
    cluster.wait_for("/healthz", lambda: all(cluster.status_of(w, "/healthz") == 200 for w in WEB))


def _audit_ratings(scene: Scene) -> None:
    ended = {match.id for match in scene.stored.matches() if match.has_ended}
    scene.cluster.wait_for(
        "every result to be rated", lambda: not scene.stored.has_results_to_rate()
    )
    audit.audit_ratings(match for match in scene.stored.matches() if match.id in ended)


def _count_resent(scene: Scene) -> int:
    return sum(client.resent for client in scene.crowd.clients.values())
