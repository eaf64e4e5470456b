from celery import shared_task

from tournaments.core.nudges import WORKER_ALIVE_KEY, courier


@shared_task(name="bots.show_life")
def show_life() -> None:
    """Proves the whole way from beat through Redis to a worker, for `/healthz`."""
    courier().redis.set(WORKER_ALIVE_KEY, 1, ex=10)
