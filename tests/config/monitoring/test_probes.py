import pytest

from config.monitoring.probes import PROBES

REPLICA = {"Host": "replica-2:8000"}


@pytest.mark.parametrize("path", sorted(PROBES))
def test_a_probe_is_answered_at_any_host_and_without_tls(db, client, settings, path):
    settings.METRICS_TOKEN = "for-the-operator"
    settings.SECURE_SSL_REDIRECT = True
    answer = client.get(path, headers=REPLICA | {"Authorization": "Bearer for-the-operator"})
    assert answer.status_code in {200, 503}


@pytest.mark.parametrize("path", ["/", "/healthz/other"])
def test_nothing_else_is(db, client, path):
    assert client.get(path, headers=REPLICA).status_code == 400
