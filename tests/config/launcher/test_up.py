"""`nectarcup up` with all of its real processes."""

import io
import re
import shutil
import signal
import socket
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest
import segno

from config.launcher.folder import DataFolder
from config.launcher.locks import wait_until
from tests.support.site import PATIENCE_S, Site, is_alive, scratch_folder

pytestmark = pytest.mark.slow

GUEST_NAMES = """
    from tournaments.players.models import Player
    print([player.name for player in Player.objects.all()])
"""


def add_guest(site, name):
    with site.client() as client:
        response = client.post("/api/v1/guests/", json={"name": name})
    assert response.status_code == 201
    return response.json()["token"]


def knows(site, token):
    with site.client(token) as client:
        match = {"game": "beesmart", "seats": ["me", "open"]}
        return client.post("/api/v1/matches/", json=match).status_code == 201


def is_alive_pid(pid):
    return psutil.pid_exists(pid) and is_alive(psutil.Process(pid))


def is_healthy(site):
    with site.client() as client, suppress(httpx.TransportError):
        return client.get("/healthz").status_code == 200
    return False


def assert_refused(done, cause):
    assert done.returncode == 2
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_nothing_is_left_and_nothing_is_lost_however_it_is_stopped(scratch):
    with Site(scratch / "my cup") as site:
        key = (site.data / "secret-key").read_text()
        assert re.search(rf"first administrator.*\n +{site.url}/\S+", site.output)
        assert "Last backup: none yet" in site.output
        before_ctrl_c = add_guest(site, "Ana")
        family = site.descendants()
        assert site.stop(signal.SIGINT) == 0
        assert not [process for process in family if is_alive(process)]
        assert not re.search("Traceback|WARNING|Warning|ERROR", site.output), site.output

        assert "Ana" in site.python(GUEST_NAMES)
        assert not is_alive_pid(site.pid_of("postgres"))

        site.start()
        before_kill = add_guest(site, "Rui")
        family = site.descendants()
        site.stop(signal.SIGKILL)
        assert wait_until(lambda: not any(map(is_alive, family)), PATIENCE_S)

        site.start()
        assert knows(site, before_ctrl_c)
        assert knows(site, before_kill)
        assert (site.data / "secret-key").read_text() == key
        family = site.descendants()
        assert site.stop(signal.SIGTERM) == 0
        assert not [process for process in family if is_alive(process)]


def test_a_site_backs_itself_up_and_a_copy_of_its_folder_brings_it_back(scratch):
    """Under root, PostgreSQL's account cannot reach this folder, so the database is elsewhere."""
    (scratch / "home").mkdir(mode=0o700)
    with Site(scratch / "home/data") as site:
        tokens = [add_guest(site, "Ana")]
        site.await_output("Backed up to")
        if is_elsewhere := (site.data / "postgres.json").exists():
            tokens.append(add_guest(site, "Rui"))
    if is_elsewhere:
        shutil.rmtree(Path(DataFolder(site.data).recall("postgres")["cluster"]).parent)
        assert_refused(site.run("up", "--port", "0"), f"newest file in {site.data / 'backups'}")

    restored = Site(scratch / "new")
    restored.manage("restore", max((site.data / "backups").iterdir()))
    with restored:
        assert all(knows(restored, token) for token in tokens)


def test_a_busy_port_gets_one_sentence(scratch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert_refused(
            Site(scratch).run("up", "--port", str(port)), f"Port {port} is already in use"
        )


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({"NECTARCUP_CLOCK_RATE": "0"}, "NECTARCUP_CLOCK_RATE must be a number above 0"),
        ({"NECTARCUP_SITE_URL": "cup.example"}, "NECTARCUP_SITE_URL must be an address"),
        ({"DATABASE_URL": "postgres:///cup?host={}"}, "Cannot use the PostgreSQL in DATABASE_URL"),
    ],
)
def test_a_bad_setting_gets_one_sentence(scratch, environment, cause):
    environment = {name: value.format(scratch) for name, value in environment.items()}
    assert_refused(Site(scratch, environment=environment).run("up", "--port", "0"), cause)


class TestWhileRunning:
    @pytest.fixture(scope="class")
    @staticmethod
    def site():
        options = ("--web", "2", "--lan", "--host", "cup.localhost")
        with scratch_folder() as data, Site(data, *options) as site:
            yield site

    def test_the_address_is_printed_shown_as_a_code_and_used_in_links(self, site):
        address = f"http://cup.localhost:{site.port}/"
        code = io.StringIO()
        segno.make_qr(address).terminal(code, compact=True, border=2)
        assert f"running at {address}" in site.output
        assert code.getvalue() in site.output
        assert site.manage("admin_link").startswith(address)

    def test_the_screen_that_the_room_sees_shows_no_secret_link(self, site):
        assert f"admin_link --data {site.data}" in site.output
        site.python("""
            from allauth.account.models import EmailAddress
            from tournaments.players.models import User
            user = User.objects.create_user("ana", "ana@example.org")
            EmailAddress.objects.update_or_create(
                user=user, email=user.email, defaults={"primary": True, "verified": True}
            )
        """)
        with site.client() as client:
            page = client.get("/accounts/login/").text
            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
            asked = {"csrfmiddlewaretoken": token, "email": "ana@example.org"}
            assert client.post("/accounts/password/reset/", data=asked).status_code == 302
        assert "/accounts/" not in site.output

    def test_only_its_own_host_names_are_served(self, site):
        with site.client() as client:
            assert client.get("/", headers={"Host": "cup.localhost"}).status_code == 200
            assert client.get("/", headers={"Host": "other.example"}).status_code == 400

    def test_secrets_are_for_the_owner_alone(self, site):
        for name in ("secret-key", "logs", "postgres"):
            assert (site.data / name).stat().st_mode & 0o077 == 0

    def test_a_folder_in_use_gets_one_sentence(self, site):
        assert_refused(site.run("up", "--port", "0"), f"{site.data} is in use")
        assert is_healthy(site)

    def test_children_that_die_are_started_again(self, site):
        token = add_guest(site, "Ana")
        names = ("postgres", "redis", "web-1", "web-2", "worker-bots", "beat")
        victims = [psutil.Process(site.pid_of(name)) for name in names]
        dependants = [child for victim in victims for child in victim.children()]
        for victim in victims:
            victim.kill()
        for name in names:
            site.await_output(f"{name} was ended by signal 9")
        assert wait_until(lambda: is_healthy(site), PATIENCE_S, every_s=0.2)
        assert knows(site, token)
        assert not any(map(is_alive, [*victims, *dependants]))
        # A web process that came back before PostgreSQL has ended again, and is started later.
        assert wait_until(lambda: all(is_alive_pid(site.pid_of(one)) for one in names), PATIENCE_S)
