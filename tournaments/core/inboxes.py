"""The unread messages of one process's channels. Any thread may write, and any loop may read."""

import asyncio
import threading
from collections import defaultdict, deque
from time import monotonic


class Inboxes:
    """A channel takes memory only while it has a message or a reader, since none is ever closed."""

    def __init__(self, capacity: int, expiry_s: float) -> None:
        self._capacity, self._expiry_s = capacity, expiry_s
        self._lock = threading.Lock()
        self._unread: defaultdict[str, deque[tuple[float, bytes]]] = defaultdict(deque)
        self._readers: dict[str, dict[asyncio.Event, asyncio.AbstractEventLoop]] = {}

    def put(self, channel: str, message: bytes) -> bool:
        """False if the channel is full."""
        with self._lock:
            if len(self._unread[channel]) >= self._capacity:
                return False
            self._unread[channel].append((monotonic() + self._expiry_s, message))
            for arrival, loop in self._readers.pop(channel, {}).items():
                if not loop.is_closed():
                    loop.call_soon_threadsafe(arrival.set)
            return True

    async def get(self, channel: str) -> bytes:
        while True:
            with self._lock:
                if self._keep_unexpired(channel):
                    return self._unread[channel].popleft()[1]
                readers, arrival = self._readers.setdefault(channel, {}), asyncio.Event()
                readers[arrival] = asyncio.get_running_loop()
            try:
                await arrival.wait()
            except asyncio.CancelledError:
                with self._lock:
                    del readers[arrival]
                    if not self._readers.get(channel):
                        self._readers.pop(channel, None)
                raise

    def drop_expired(self) -> None:
        with self._lock:
            for channel in list(self._unread):
                self._keep_unexpired(channel)

    def _keep_unexpired(self, channel: str) -> bool:
        """True if any message is left."""
        unread = self._unread.get(channel)
        while unread and unread[0][0] <= monotonic():
            unread.popleft()
        if not unread:
            self._unread.pop(channel, None)
        return bool(unread)
