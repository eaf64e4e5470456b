import os

import pytest
import redis
from django.db import connection


@pytest.mark.django_db
def test_the_database_is_this_run_s_own(services):
    with connection.cursor() as cursor:
        cursor.execute("SHOW data_directory")
        assert cursor.fetchone() == (str(services.folder.path / "postgres"),)


def test_redis_is_this_run_s_own(services):
    with redis.Redis.from_url(os.environ["REDIS_URL"]) as client:
        assert client.config_get("dir") == {"dir": str(services.folder.run)}
