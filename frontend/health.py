import redis
from django.db import DatabaseError, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from tournaments.core.nudges import WORKER_ALIVE_KEY
from tournaments.core.redis_client import redis_client

POOL_WAIT_S = 3
"""A page would wait 30 s for the database, and a probe or a scrape is given up long before."""


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    answers = {"database": _database_answers(), "redis": False, "worker": False}
    try:
        answers["worker"] = bool(redis_client().exists(WORKER_ALIVE_KEY))
        answers["redis"] = True
    except redis.RedisError:
        pass
    return _verdict(answers)


@require_safe
def of_this_process(request: HttpRequest) -> JsonResponse:
    """People can play on without Redis or a worker, so neither is a reason to shun a replica."""
    return _verdict({"database": _database_answers()})


def require_database() -> None:
    """Raises `DatabaseError` soon if no connection is to be had."""
    if pool := connection.pool:  # type: ignore[attr-defined]
        pool.open()
        with connection.wrap_database_errors:
            pool.putconn(pool.getconn(POOL_WAIT_S))


def _database_answers() -> bool:
    try:
        require_database()
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return False
    return True


def _verdict(answers: dict[str, bool]) -> JsonResponse:
    return JsonResponse(answers, status=200 if all(answers.values()) else 503)
