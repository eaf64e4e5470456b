from celery import shared_task

from tournaments.ranked.queue import driver
from tournaments.ranked.queue.news import RUN_TASK


@shared_task(name=RUN_TASK)
def run_queue() -> None:
    driver.run_queue()
