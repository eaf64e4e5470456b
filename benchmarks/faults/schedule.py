"""The faults. Each strikes at once, and returns at the moment of recovery."""

import time
from collections.abc import Callable
from functools import partial
from random import Random

from benchmarks.faults.cluster import EVERYTHING, WEB
from benchmarks.faults.forms import Form
from benchmarks.faults.scene import Scene
from benchmarks.faults.tap import tapped
from benchmarks.suite import Spoiled

Fault = Callable[[Scene], None]


def kill(name: str, scene: Scene) -> None:
    """Nobody should have to wait for it, so recovery counts from the kill."""
    scene.cluster.kill(name)
    scene.cluster.start(name)


def run_two_beats(scene: Scene) -> None:
    cluster = scene.cluster
    with tapped(cluster.redis) as tap:
        cluster.start("beat-2")
        cluster.wait_for("both beats to send", lambda: len(tap.beats) > 1)
        _play_on(scene, scene.form.calm_s)
    cluster.stop("beat-2")


def restart_redis(scene: Scene) -> None:
    scene.cluster.kill("redis")
    scene.cluster.let_pass(scene.form.crash_s)
    _bring_back(scene, "redis")


def freeze_redis(scene: Scene) -> None:
    """It stays frozen until the pages have answered, and people have seen each other's moves."""
    cluster, form = scene.cluster, scene.form
    with cluster.frozen("redis"):
        thaws_s = time.monotonic() + form.freeze_s
        if failures := list(scene.visit()):
            raise Spoiled(f"While Redis was frozen, {failures[0]}.")
        tables = [one for one in scene.stored.matches() if one.is_between_people]
        patience_s = thaws_s - time.monotonic() if form.is_thorough else None
        goal = "matches between people to go on without Redis"
        cluster.wait_for(goal, lambda: scene.have_moved_on(tables, moves=2), patience_s)
        cluster.let_pass(thaws_s - time.monotonic())


def crash_postgres(scene: Scene) -> None:
    scene.cluster.kill("postgres")
    with scene.site_down():
        scene.cluster.let_pass(scene.form.crash_s)
    _bring_back(scene, "postgres")


def stop_everything(scene: Scene) -> None:
    """As in a power cut. And as after one, nothing starts in any particular order."""
    scene.cluster.kill(*EVERYTHING)
    with scene.site_down():
        scene.cluster.let_pass(scene.form.stop_s)
    _bring_back(scene, *EVERYTHING)


def stop_the_web(scene: Scene) -> None:
    scene.cluster.stop(*WEB)
    with scene.site_down():
        scene.cluster.let_pass(scene.form.stop_s)
    _bring_back(scene, *WEB)


def cut_the_router(scene: Scene) -> None:
    """The site stays up and no socket closes, so only the silence can tell it."""
    cluster, stored = scene.cluster, scene.stored
    with scene.router_cut():
        mended_s = time.monotonic() + scene.form.cut_s
        cluster.wait_for("the event to pause and call its staff", stored.awaits_its_players)
        cluster.let_pass(mended_s - time.monotonic())
        if any(match.status != "paused" and not match.has_ended for match in stored.matches()):
            raise Spoiled("A match went on while the router was cut.")


def replace_the_web(scene: Scene) -> None:
    for web in WEB:
        scene.cluster.stop(web)
        _bring_back(scene, web)


def deliver_tasks_twice(scene: Scene) -> None:
    with tapped(scene.cluster.redis, doubles=True) as tap:
        _play_on(scene, scene.form.calm_s)
        scene.cluster.wait_for("a task to be doubled", lambda: tap.doubled)


def draw_schedule(form: Form, luck: Random) -> dict[str, Fault]:
    faults: dict[str, Fault] = {
        "A web process is killed": partial(kill, luck.choice(WEB)),
        "A worker for bots is killed": partial(kill, "worker-bots-1"),
        "Beat is killed": partial(kill, "beat"),
        "Two beats run": run_two_beats,
        "Redis restarts empty": restart_redis,
        "Redis freezes": freeze_redis,
        "PostgreSQL crashes": crash_postgres,
        "Everything stops": stop_everything,
        "The web processes stop": stop_the_web,
        "The web processes are replaced": replace_the_web,
        "The players' router fails": cut_the_router,
        "Every task comes twice": deliver_tasks_twice,
    }
    if form.is_thorough:
        for queue in ("events", "ratings"):
            faults[f"The worker for {queue} is killed"] = partial(kill, f"worker-{queue}")
    return {name: faults[name] for name in luck.sample(list(faults), len(faults))}


def _bring_back(scene: Scene, *names: str) -> None:
    """The site has recovered once its services answer, and the first of its web processes."""
    cluster = scene.cluster
    cluster.start(*names)
    for service in {"postgres", "redis"}.intersection(names):
        cluster.wait_for(f"{service} to answer", partial(cluster.answers, service))
    if web := [name for name in names if name in WEB]:
        cluster.wait_for("a web process to answer", lambda: any(map(cluster.answers, web)))


def _play_on(scene: Scene, least_s: float) -> None:
    before = scene.stored.matches()
    scene.cluster.let_pass(least_s)
    scene.cluster.wait_for("every match to go on", lambda: scene.have_moved_on(before))
