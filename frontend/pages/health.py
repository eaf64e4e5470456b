import redis
from django.db import DatabaseError, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.nudges import WORKER_ALIVE_KEY, courier


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    answers = {"database": False, "redis": False, "worker": False}
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        answers["database"] = True
    except DatabaseError:
        pass
    try:
        answers["worker"] = bool(courier().redis.exists(WORKER_ALIVE_KEY))
        answers["redis"] = True
    except redis.RedisError:
        pass
    return JsonResponse(answers, status=200 if all(answers.values()) else 503)
