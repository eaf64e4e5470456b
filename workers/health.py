from celery import shared_task

from tournaments.core.nudges import WORKER_ALIVE_KEY
from tournaments.core.redis_client import redis_client


@shared_task(name="bots.show_life")
def show_life() -> None:
    """Proves the whole way from beat through Redis to a worker, for `/healthz`."""
    redis_client().set(WORKER_ALIVE_KEY, 1, ex=10)
