import socket

from config.celery import app


def test_a_worker_that_loses_redis_while_it_holds_a_task_can_close_its_connection(services):
    connection = app.connection_for_read()
    tasks, control = connection.default_channel, connection.channel()
    queue = connection.SimpleQueue("held")
    queue.put("a task with a countdown")
    queue.get_nowait()
    for channel in (tasks, control):
        channel.basic_consume("held", no_ack=False, callback=print, consumer_tag="worker")
        connection.transport.cycle._register_BRPOP(channel)
        channel.client.connection._sock.shutdown(socket.SHUT_RDWR)

    # As Celery does before it connects anew. An error here ends the worker.
    connection.collect()
    connection.close()

    assert tasks.closed
