"""compose.yaml, and the process commands run as it runs them."""

import json
import os
import re
import subprocess
import threading
from contextlib import ExitStack, suppress

import httpx
import pytest
import yaml
from django.db import ProgrammingError, connection, transaction

from config.launcher.errors import LaunchError
from config.launcher.locks import wait_until
from config.migrating import explaining_the_database, sole_migrator
from tests.support.environment import TESTS
from tests.support.site import NECTARCUP, PATIENCE_S, free_port
from tournaments.nudges import courier
from workers.schedule import QUEUES

COMPOSE = (TESTS.parent / "compose.yaml").read_text()
SERVICES = yaml.safe_load(COMPOSE)["services"]
PROXY = "127.0.0.2"


def test_every_queue_has_a_worker_and_every_lasting_service_a_check():
    for queue in QUEUES:
        assert SERVICES[f"worker-{queue}"]["command"] == ["nectarcup", "worker", queue]
    assert [name for name, service in SERVICES.items() if "healthcheck" not in service] == [
        "migrate"
    ]


def test_only_the_proxy_is_published_and_no_secret_has_a_default():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
    uses = re.findall(r"\$\{\w*(?:PASSWORD|KEY)(..)", COMPOSE)
    assert set(uses) == {":?"}
    example = (TESTS.parent / "deploy/example.env").read_text()
    assert set(re.findall(r"^\w+=(.*)", example, re.MULTILINE)) == {""}


def test_a_second_migration_waits_for_the_first(transactional_db):
    order = []

    def migrate():
        with sole_migrator():
            order.append("second")

    def someone_waits():
        with connection.cursor() as cursor:
            cursor.execute("SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")
            return cursor.rowcount > 0

    second = threading.Thread(target=migrate)
    with sole_migrator():
        second.start()
        assert wait_until(someone_waits, PATIENCE_S)
        order.append("first")
    second.join(PATIENCE_S)
    assert order == ["first", "second"]


def test_a_missing_table_is_put_down_to_migrations_only_if_some_are_pending(db):
    def query():
        with explaining_the_database(), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SELECT FROM matches_missing")

    with pytest.raises(ProgrammingError):
        query()
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    with pytest.raises(LaunchError, match="run 'nectarcup migrate' first"):
        query()


@pytest.fixture
def start(transactional_db, tmp_path):
    """Starts a service's command on the test database, with its log and heartbeat in `tmp_path`."""
    database = f"/{connection.settings_dict['NAME']}?"
    environment = os.environ | {
        "DATABASE_URL": os.environ["DATABASE_URL"].replace("/nectarcup?", database),
        "NECTARCUP_SITE_URL": "https://cup.example.org",
        "NECTARCUP_LOG_FORMAT": SERVICES["web"]["environment"]["NECTARCUP_LOG_FORMAT"],
        "NECTARCUP_TRUSTED_PROXIES": PROXY,
    }
    courier().wait_until_idle()
    courier().redis.flushdb()  # Of the tasks that earlier tests have sent.
    with ExitStack() as stack:
        stack.callback(courier().redis.flushdb)

        def start(service, *options):
            log = stack.enter_context((tmp_path / f"{service}.log").open("w"))
            process = subprocess.Popen(
                [*NECTARCUP, *SERVICES[service]["command"][1:], *options],
                env=environment | {"NECTARCUP_HEARTBEAT_FILE": str(tmp_path / service)},
                stdout=log,
                stderr=log,
            )
            stack.callback(process.wait, PATIENCE_S)
            stack.callback(process.terminate)

        yield start


def lines_of(log):
    return [json.loads(line) for line in log.read_text().split("\n")[:-1]]


def test_a_worker_and_beat_show_life_and_log_json_with_ids(start, tmp_path):
    start("worker-bots", "--processes=1")
    start("beat")
    for service in ("worker-bots", "beat"):
        assert wait_until((tmp_path / service).exists, PATIENCE_S)
    courier().send_task("bots.advance_match", "nowhere1")

    def failures():
        lines = lines_of(tmp_path / "worker-bots.log")
        return [line for line in lines if line.get("match_id") == "nowhere1"]

    assert wait_until(failures, PATIENCE_S)
    assert "There is no match" in failures()[0]["traceback"]
    assert lines_of(tmp_path / "beat.log")[0]["level"] == "info"


def test_a_web_process_is_healthy_alone_and_believes_only_its_proxy(start, tmp_path):
    port = free_port()
    start("web", "--host=127.0.0.1", f"--port={port}")

    def status(path, sender="127.0.0.1"):
        transport = httpx.HTTPTransport(local_address=sender)
        with httpx.Client(transport=transport, timeout=PATIENCE_S) as client:
            with suppress(httpx.ConnectError):
                headers = {"X-Forwarded-Proto": "https"}
                return client.get(f"http://127.0.0.1:{port}{path}", headers=headers).status_code
            return None

    assert wait_until(lambda: status("/healthz/web") == 200, PATIENCE_S, every_s=0.5)
    assert status("/api/v1/games/", sender=PROXY) == 200
    assert status("/api/v1/games/") == 301
    assert lines_of(tmp_path / "web.log")[0]["level"] == "info"
