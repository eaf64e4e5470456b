"""Settings from the environment, and the refusal of bad ones."""

import os
import runpy
import socket
import subprocess

import pytest

from config.launcher.errors import LaunchError
from tests.support.environment import without_operator_settings
from tests.support.site import NECTARCUP, PATIENCE_S

pytestmark = pytest.mark.filterwarnings("ignore:'config.settings' found in sys.modules")

DEPLOYED = {
    "DATABASE_URL": "postgres:///unused?host=/nonexistent",
    "REDIS_URL": "unix:///nonexistent?db=0",
    "NECTARCUP_SECRET_KEY": "0123456789abcdef" * 4,
    "NECTARCUP_SITE_URL": "https://cup.example.org",
}


def nectarcup(*arguments, **changes):
    environment = without_operator_settings(os.environ) | DEPLOYED | changes
    return subprocess.run(
        [*NECTARCUP, *arguments],
        env=environment,
        capture_output=True,
        text=True,
        timeout=PATIENCE_S,
        check=False,
    )


@pytest.fixture
def read_settings(monkeypatch):
    def read(**changes):
        for name, value in (DEPLOYED | changes).items():
            monkeypatch.setenv(name, value)
        return runpy.run_module("config.settings")

    return read


def test_the_deployment_checks_are_clean_with_an_https_address():
    done = nectarcup("check", "--deploy", "--fail-level=DEBUG")
    assert (done.returncode, done.stderr) == (0, "")
    assert "no issues (2 silenced)" in done.stdout  # The two parts of HSTS that are a choice.


def test_hsts_binds_only_the_sites_own_name_unless_the_operator_says_so(read_settings):
    names = ("SECURE_HSTS_INCLUDE_SUBDOMAINS", "SECURE_HSTS_PRELOAD")
    plain = read_settings()
    assert plain["SECURE_HSTS_SECONDS"]
    assert not any(plain[name] for name in names)
    chosen = read_settings(NECTARCUP_HSTS_SUBDOMAINS="on", NECTARCUP_HSTS_PRELOAD="on")
    assert all(chosen[name] for name in names)


def test_celery_checks_the_certificate_of_a_rediss_server(read_settings):
    url = read_settings(REDIS_URL="rediss://cache.example.org/0")["CELERY_BROKER_URL"]
    assert url == "rediss://cache.example.org/0?ssl_cert_reqs=required"


@pytest.mark.parametrize(
    ("command", "name", "value"),
    [
        ("web", "NECTARCUP_SITE_URL", ""),
        ("web", "DATABASE_URL", "mysql://cup"),
        ("worker bots", "REDIS_URL", ""),
        ("beat", "NECTARCUP_SEASON_DAYS", "long"),
        ("migrate", "DATABASE_URL", ""),
        ("migrate", "NECTARCUP_SECRET_KEY", ""),
        ("verify", "DATABASE_URL", "postgres:///unused?host=/nonexistent"),
    ],
)
def test_a_process_names_its_bad_setting_and_makes_no_database(tmp_path, command, name, value):
    done = nectarcup(*command.split(), NECTARCUP_DATA=str(tmp_path / "data"), **{name: value})
    assert done.returncode == 2
    assert name in done.stderr
    assert len(done.stderr.splitlines()) == 1
    assert not (tmp_path / "data").exists()


@pytest.mark.slow
def test_a_web_process_without_its_database_says_so_and_exits():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    done = nectarcup("web", f"--port={port}")
    assert done.returncode != 0
    assert "The PostgreSQL in DATABASE_URL does not answer" in done.stdout + done.stderr
    assert "Traceback" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgres://cup:hunter2/x@host/cup"),
        ("REDIS_URL", "redis://:hunter2@host:port/0"),
        ("REDIS_URL", "redis"),
        ("EMAIL_URL", "mail://cup:hunter2@host"),
        ("NECTARCUP_SITE_URL", "https://cup.example.org/cup"),
        ("NECTARCUP_SITE_URL", "https://cup.example.org:99999"),
        ("NECTARCUP_BACKUP_DAYS", "0"),
        ("NECTARCUP_CLOCK_RATE", "nan"),
        ("NECTARCUP_DEBUG", "maybe"),
        ("NECTARCUP_HEARTBEAT_FILE", "/nonexistent/heartbeat"),
        ("NECTARCUP_HSTS_DAYS", "-1"),
        ("NECTARCUP_LOG_FORMAT", "xml"),
        ("NECTARCUP_SEASON_DAYS", "0"),
        ("NECTARCUP_TRUSTED_PROXIES", "*"),
    ],
)
def test_a_malformed_setting_is_named_and_no_password_is_quoted(read_settings, name, value):
    with pytest.raises(LaunchError, match=f"^{name} must be") as refusal:
        read_settings(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_a_site_without_tls_believes_no_proxy_and_redirects_nobody(read_settings):
    settings = read_settings(NECTARCUP_SITE_URL="http://192.0.2.1:8000")
    assert settings["TRUSTED_PROXIES"] == []
    assert not settings["SECURE_SSL_REDIRECT"]


def test_the_address_is_read_as_the_origin_that_browsers_send(read_settings):
    settings = read_settings(NECTARCUP_SITE_URL="https://Cup.Example.org:443/")
    assert settings["CSRF_TRUSTED_ORIGINS"] == ["https://cup.example.org"]


def test_mail_is_not_printed_into_a_log_that_is_collected(read_settings):
    assert "console" in read_settings()["EMAIL_BACKEND"]
    assert "dummy" in read_settings(NECTARCUP_LOG_FORMAT="json")["EMAIL_BACKEND"]
