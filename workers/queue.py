from celery import shared_task

from tournaments.ladders.queue import driver
from tournaments.ladders.queue.news import RUN_TASK


@shared_task(name=RUN_TASK)
def run_queue() -> None:
    driver.run_queue()
