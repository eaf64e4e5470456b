from datetime import timedelta

import pytest
import redis
from django.db import connections
from prometheus_client.parser import text_string_to_metric_families
from psycopg_pool import ConnectionPool

from config.launcher.locks import wait_until
from frontend.backup_status import BackupStatus
from tests.support.matches import StoredTable
from tests.support.servers import PATIENCE_S
from tournaments.core import clock, measures
from tournaments.core.due import lease
from tournaments.core.nudges import task_sender
from tournaments.core.redis_client import redis_client
from tournaments.matches.advance import advance_match
from tournaments.matches.models import Match


@pytest.fixture
def scrape(client, settings, services):
    """Gives each sample by its name, without the prefix, and its labels' values."""
    settings.METRICS_TOKEN = "for-the-operator"
    measures.report_durations()
    task_sender().wait_until_idle()
    redis_client().flushdb()

    def scrape():
        page = client.get("/metrics", headers={"Authorization": "Bearer for-the-operator"})
        return {
            " ".join([one.name.removeprefix("nectarcup_"), *one.labels.values()]): one.value
            for family in text_string_to_metric_families(page.text)
            for one in family.samples
        }

    return scrape


def test_only_the_operators_token_opens_it(db, client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "for-the-operator"
    assert client.get("/metrics").status_code == 401
    assert client.get("/metrics", headers={"Authorization": "Bearer for"}).status_code == 401


def test_sockets_and_moves_are_reported(start_web, time, scrape, monkeypatch):
    monkeypatch.setattr(measures, "REPORT_EVERY_S", 0.05)
    table = StoredTable().start(time)
    player = start_web().sit(table, 1)
    assert player.act(table.message(1))["type"] == "ack"
    assert wait_until(lambda: scrape()["sockets match"] == 1, PATIENCE_S)
    assert wait_until(lambda: scrape()["move_latency_seconds_count"] == 1, PATIENCE_S)
    player.connection.close()
    assert wait_until(lambda: scrape()["sockets match"] == 0, PATIENCE_S)


def test_processes_add_up_and_a_dead_ones_sockets_are_forgotten(db, time, scrape):
    for process, latency_ms in [("here", 10), ("there", 60_000)]:
        time.jump(measures.PRESUMED_DEAD_MS // 2)
        measures.report_sockets(process, {"match": 3})
        own = measures.Durations("move-latency")
        own.add(latency_ms)
        own.report()
        own.report()
    assert (scrape()["web_processes"], scrape()["sockets match"]) == (2, 6)
    time.jump(measures.PRESUMED_DEAD_MS // 2)
    found = scrape()
    assert (found["web_processes"], found["sockets match"]) == (1, 3)
    buckets = [found[f"move_latency_seconds_bucket {le}"] for le in (0.005, 0.01, 10.0, "+Inf")]
    assert buckets == [0, 1, 1, 2]
    assert found["move_latency_seconds_sum"] == 60.01


@pytest.mark.parametrize("fired_by", ["web", "worker"])
def test_a_deadlines_lateness_is_measured_whoever_fires_it(web, time, scrape, nudges, fired_by):
    table = StoredTable().start(time)
    web.sit(table)
    time.run(clock.to_ms(table.row.due_at) - clock.now_ms() + 700)
    web.tick(table) if fired_by == "web" else advance_match(table.id)
    assert table.kinds.count("timed_out") == 1
    measures.report_durations()
    assert scrape()["deadline_lateness_seconds_sum"] == pytest.approx(0.7)


def test_an_outage_is_no_lateness(db, time, scrape, nudges):
    table = StoredTable().start(time)
    time.jump(600_000)
    advance_match(table.id)
    assert table.kinds[-1] == "paused"
    measures.report_durations()
    assert scrape()["deadline_lateness_seconds_sum"] == 0


def test_work_is_overdue_if_nothing_sweeps_or_if_sweeping_does_not_help(db, time, scrape):
    StoredTable()
    Match.objects.update(due_at=clock.now() - timedelta(seconds=1))
    assert scrape()["overdue_work match"] == 0
    time.jump(20_000)
    assert scrape()["overdue_work match"] == 1
    for expected in (0, 0, 1):
        time.jump(20_000)
        lease(Match.objects.all())
        assert scrape()["overdue_work match"] == expected


def test_queue_depth_counts_the_tasks_that_wait(db, scrape):
    for _ in range(3):
        task_sender().send_task("ratings.sweep_arrivals")
    task_sender().wait_until_idle()
    assert (scrape()["queue_depth ratings"], scrape()["queue_depth bots"]) == (3, 0)


def test_without_redis_the_rest_is_told_and_measurements_wait(db, scrape, monkeypatch, tmp_path):
    measures.move_latency.add(1)
    with monkeypatch.context() as patch:
        nowhere = redis.ConnectionPool.from_url(f"unix://{tmp_path}/none")
        patch.setattr(redis_client(), "connection_pool", nowhere)
        with pytest.raises(redis.RedisError):
            measures.report_durations()
        found = scrape()
    assert (found["store_up redis"], found["store_up postgres"]) == (0, 1)
    assert "overdue_work match" in found
    assert "web_processes" not in found
    measures.report_durations()
    assert scrape()["move_latency_seconds_count"] == 1


def test_without_postgres_the_rest_is_told_before_the_pool_gives_up(scrape, monkeypatch, tmp_path):
    monkeypatch.setattr("frontend.health.POOL_WAIT_S", 0.01)
    with ConnectionPool(f"host={tmp_path}", timeout=3600, open=False) as pool:
        monkeypatch.setattr(type(connections["default"]), "pool", pool)
        found = scrape()
    assert (found["store_up redis"], found["store_up postgres"]) == (1, 0)
    assert "queue_depth bots" in found


def test_the_last_backup_and_a_failing_one_are_reported(db, scrape, time):
    assert scrape()["last_backup_timestamp_seconds"] == 0
    BackupStatus("/backups", clock.now(), "The disk is nearly full.").publish()
    assert scrape()["last_backup_timestamp_seconds"] == pytest.approx(clock.now_ms() / 1000, abs=1)
    assert scrape()["backup_failing"] == 1
