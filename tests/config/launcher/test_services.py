import os
import pwd
import shutil
import signal
import subprocess
import threading
from contextlib import contextmanager

import psutil
import psycopg
import pytest
import redis

from config.launcher import postgres, programs
from config.launcher.accounts import Account, database_account
from config.launcher.errors import LaunchError
from config.launcher.folder import DataFolder
from config.launcher.locks import wait_until
from config.launcher.services import Services
from tests.support.accounts import python_for
from tests.support.site import is_alive, scratch_folder

ONLY_POSTGRES = {"REDIS_URL": "supplied"}
ONLY_REDIS = {"DATABASE_URL": "supplied"}
IS_ROOT = os.geteuid() == 0


def services_in(path, environment=None):
    return Services(DataFolder.open(path), environment or {}, durable=False)


@contextmanager
def started(services):
    with services.owned(), services.running() as children:
        yield children


def query(services, statement):
    with psycopg.connect(services.urls["DATABASE_URL"], autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


@pytest.fixture(scope="module")
def awkward():
    """In a folder whose path is too long for a socket, and has spaces and punctuation."""
    with scratch_folder() as scratch:
        services = services_in(scratch / ("Zoë's 100% cup, #1 & more " * 5).strip())
        with started(services) as children:
            yield services, children


def test_any_path_will_do(awkward):
    services, _ = awkward
    assert query(services, "SHOW data_directory") == str(services.folder.path / "postgres")
    with redis.Redis.from_url(services.urls["REDIS_URL"]) as client:
        assert client.ping()


def test_the_database_knows_the_case_of_any_letter(awkward):
    assert query(awkward[0], "SELECT upper('zoë')") == "ZOË"


def test_there_is_no_tcp_port(awkward):
    for child in awkward[1]:
        assert psutil.Process(child.process.pid).net_connections("inet") == []


def test_other_users_cannot_connect(awkward):
    services, _ = awkward
    sockets = [services.sockets / "postgres/.s.PGSQL.5432", services.sockets / "redis.sock"]
    assert [path.stat().st_mode & 0o077 for path in sockets] == [0, 0]
    if IS_ROOT:  # Nobody else can become another user.
        taken = (0, database_account().uid)
        entry = next(entry for entry in pwd.getpwall() if entry.pw_uid not in taken)
        stranger = Account(entry.pw_uid, entry.pw_gid)
        connect = "import socket, sys; socket.socket(socket.AF_UNIX).connect(sys.argv[1])"
        for path in sockets:
            command = [python_for(stranger), "-c", connect, path]
            tried = subprocess.run(command, capture_output=True, text=True, **stranger.switch())
            assert "PermissionError" in tried.stderr


def test_a_folder_has_one_owner(awkward):
    with pytest.raises(LaunchError, match="is in use"), services_in(awkward[0].folder.path).owned():
        pass


def test_a_borrower_attaches_and_leaves_the_services_running(awkward):
    services, children = awkward
    with services_in(services.folder.path).borrowed():
        assert query(services, "SELECT 1") == 1
    assert not any(child.has_ended for child in children)


def test_a_borrower_keeps_the_services_up_for_one_that_came_later(scratch):
    first, second = services_in(scratch, ONLY_REDIS), services_in(scratch, ONLY_REDIS)
    first_is_in, second_is_in = threading.Event(), threading.Event()

    def borrow_first():
        with first.borrowed():
            first_is_in.set()
            second_is_in.wait(60)

    thread = threading.Thread(target=borrow_first)
    thread.start()
    assert first_is_in.wait(60)
    with second.borrowed():
        second_is_in.set()
        thread.join(0.5)
        assert second.answer()
    thread.join()
    assert not second.answer()


@pytest.mark.parametrize(("supplied", "name"), [(ONLY_POSTGRES, "postgres"), (ONLY_REDIS, "redis")])
def test_only_what_is_not_supplied_is_started(scratch, supplied, name):
    services = services_in(scratch, supplied)
    with started(services) as children:
        assert [child.program.name for child in children] == [name]
        assert not services.urls.keys() & supplied.keys()


def test_data_survives_a_crash_that_leaves_another_program_with_the_old_pid(scratch):
    services = services_in(scratch, ONLY_POSTGRES)
    with started(services) as (child,):
        query(services, "CREATE TABLE kept AS SELECT 7 AS number")
        child.process.kill()
    with subprocess.Popen(["sleep", "60"], **database_account().switch()) as namesake:
        pid_file = scratch / "postgres/postmaster.pid"
        _, *rest = pid_file.read_text().split("\n")
        pid_file.write_text("\n".join([str(namesake.pid), *rest]))
        (scratch / "run/postgres.pid").write_text(f"{namesake.pid} {signal.SIGKILL.value}")
        with started(services):
            assert query(services, "SELECT number FROM kept") == 7
        assert namesake.poll() is None
        namesake.kill()


def test_a_server_left_running_is_replaced(scratch):
    """As when the launcher and its tethers are killed together."""
    services = services_in(scratch, ONLY_REDIS)
    with services.running() as (orphan,):
        left = psutil.Process(orphan.process.pid)
        with started(services):
            assert wait_until(lambda: not is_alive(left), 60)
            assert services.answer()


def test_a_private_folder_keeps_its_permissions_and_its_data(scratch, monkeypatch):
    monkeypatch.setattr(postgres, "SYSTEM_FOLDER", scratch / "system")
    home = scratch / "home"
    home.mkdir(mode=0o700)
    services = services_in(home / "data", ONLY_POSTGRES)
    with started(services):
        query(services, "CREATE TABLE kept AS SELECT 7 AS number")
        cluster = query(services, "SHOW data_directory")
    with started(services):
        assert query(services, "SELECT number FROM kept") == 7
    assert home.stat().st_mode & 0o777 == 0o700
    assert cluster.startswith(str(scratch / "system" if IS_ROOT else home))
    assert str(services.cluster_elsewhere) == (cluster if IS_ROOT else "None")


def test_a_lost_database_is_not_silently_replaced(scratch):
    services = services_in(scratch, ONLY_POSTGRES)
    services.folder.remember("postgres", {"cluster": str(scratch / "gone/postgres")})
    with pytest.raises(LaunchError, match="which is gone"), started(services):
        pass


@pytest.mark.slow
def test_conda_forge_supplies_what_is_missing_and_the_data_keeps_its_version(scratch, monkeypatch):
    monkeypatch.setenv("NECTARCUP_PROGRAMS", str(scratch / "fetched programs"))
    services = services_in(scratch / "data")
    with monkeypatch.context() as bare_machine:
        bare_machine.setattr(programs, "POSTGRES_PLACES", ())
        bare_machine.setattr(shutil, "which", lambda name: None)
        with started(services) as children:
            for child in children:
                assert child.program.command[0].startswith(str(scratch / "fetched programs"))
            query(services, "CREATE TABLE kept AS SELECT now() AT TIME ZONE 'Europe/Lisbon'")
    with started(services):
        assert query(services, "SELECT count(*) FROM kept") == 1
        assert query(services, "SHOW server_version").startswith(f"{programs.FETCHED_POSTGRES}.")
