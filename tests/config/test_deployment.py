"""compose.yaml, and the process commands run as it runs them."""

import json
import os
import re
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress

import httpx
import pytest
import yaml
from django.db import ProgrammingError, connection, transaction

from config.backups.reading import open_backup
from config.launcher.errors import LaunchError
from config.launcher.locks import wait_until
from config.migrating import explaining_the_database, sole_migrator
from frontend.backup_status import BackupStatus
from tests.support.environment import TESTS
from tests.support.site import PATIENCE_S, free_port
from tests.tournaments.events.cup import person
from tournaments.core.nudges import WORKER_ALIVE_KEY, task_sender
from tournaments.core.redis_client import redis_client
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
    task_sender().wait_until_idle()
    redis_client().flushdb()  # Of the tasks that earlier tests have sent.
    with ExitStack() as stack:
        stack.callback(redis_client().flushdb)

        def start(service, *options, first="", **variables):
            """`first` is Python that the process runs before the command."""
            program = f"{first}\nfrom config.cli import main\nraise SystemExit(main())"
            log = stack.enter_context((tmp_path / f"{service}.log").open("w"))
            process = subprocess.Popen(
                [sys.executable, "-c", program, *SERVICES[service]["command"][1:], *options],
                cwd=TESTS.parent,
                env=environment | {"NECTARCUP_HEARTBEAT_FILE": str(tmp_path / service)} | variables,
                stdout=log,
                stderr=log,
            )
            stack.callback(process.wait, PATIENCE_S)
            stack.callback(process.terminate)

        yield start


def lines_of(log):
    return [json.loads(line) for line in log.read_text().split("\n")[:-1]]


@pytest.mark.slow
def test_a_worker_and_beat_show_life_and_log_json_with_ids(start, tmp_path):
    start("worker-bots", "--processes=1")
    start("beat")
    for service in ("worker-bots", "beat"):
        assert wait_until((tmp_path / service).exists, PATIENCE_S)
    task_sender().send_task("bots.advance_match", "nowhere1")

    def failures():
        lines = lines_of(tmp_path / "worker-bots.log")
        return [line for line in lines if line.get("match_id") == "nowhere1"]

    assert wait_until(failures, PATIENCE_S)
    assert "There is no match" in failures()[0]["traceback"]
    assert lines_of(tmp_path / "beat.log")[0]["level"] == "info"


@pytest.mark.slow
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


SPAWNING = "import billiard; billiard.set_start_method('spawn', force=True)"
A_MINUTE_SLOW = """
import datetime, celery.app.base
now = celery.app.base.Celery.now
celery.app.base.Celery.now = lambda app: now(app) - datetime.timedelta(minutes=1)
"""


@pytest.mark.slow
def test_a_worker_that_spawns_as_on_macos_runs_the_ticks_of_a_beat_whose_clock_is_slow(
    start, tmp_path
):
    start("worker-bots", "--processes=1", first=SPAWNING)
    start("beat", first=A_MINUTE_SLOW)
    assert wait_until(lambda: redis_client().exists(WORKER_ALIVE_KEY), PATIENCE_S)
    task_sender().send_task("bots.advance_match", "nowhere1")

    def failures():
        return [line for line in lines_of(tmp_path / "worker-bots.log") if "traceback" in line]

    assert wait_until(failures, PATIENCE_S)
    assert {line.get("match_id") for line in failures()} == {"nowhere1"}


@pytest.mark.slow
def test_the_nightly_service_backs_up_by_itself_and_says_so(start, tmp_path):
    person()
    start("nightly", NECTARCUP_BACKUPS=str(tmp_path / "backups"))
    assert wait_until((tmp_path / "nightly").exists, PATIENCE_S)
    (path,) = (tmp_path / "backups").iterdir()
    with open_backup(str(path)) as backup:
        assert backup.manifest.summary.startswith("Players: 1.")
    assert BackupStatus.read().last_at
    assert lines_of(tmp_path / "nightly.log")[-1]["message"] == f"Backed up to {path}"


def test_backups_have_a_volume_of_their_own_that_no_web_process_can_read():
    mounting = [
        name for name, one in SERVICES.items() if "backups:/backups" in one.get("volumes", ())
    ]
    assert mounting == ["migrate", "nightly"]
    assert SERVICES["migrate"]["environment"]["NECTARCUP_BACKUPS"].endswith(":-/backups}")
    assert "--owner=10001 --mode=700 /backups" in (TESTS.parent / "Dockerfile").read_text()


def test_a_build_renews_the_images_and_the_caddyfile_and_ipv6_visitors_keep_their_addresses():
    assert all(one["build"]["pull"] for one in SERVICES.values() if "build" in one)
    assert (
        "COPY Caddyfile"
        in (TESTS.parent / SERVICES["proxy"]["build"]["context"] / "Dockerfile").read_text()
    )
    assert not [volume for volume in SERVICES["proxy"]["volumes"] if "Caddyfile" in volume]
    assert yaml.safe_load(COMPOSE)["networks"]["default"]["enable_ipv6"]
    assert "versions ipv4" in (TESTS.parent / "deploy/Caddyfile").read_text()
