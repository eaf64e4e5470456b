import asyncio

WAITERS = 200


def test_moves_that_waited_for_a_late_heartbeat_all_go_on_together(web):
    """Freed one by one, the last would wait for as many turns of a busy event loop."""
    heartbeat = web.node.heartbeat

    async def turns_between_first_and_last():
        heartbeat._beat_at = 0
        waiters = [asyncio.create_task(heartbeat.uptime()) for _ in range(WAITERS)]
        await asyncio.wait(waiters, return_when=asyncio.FIRST_COMPLETED)
        turns = 0
        while not all(waiter.done() for waiter in waiters):
            await asyncio.sleep(0)
            turns += 1
        return turns

    assert web.run(turns_between_first_and_last()) < 3
