"""uvicorn's HTTP protocol, which by itself collects an address and headers of any length."""

from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class BoundedHead(HttpToolsProtocol):
    _head_bytes = 0
    """Read since the parser last got anywhere. A chunked body's trailers are headers too."""

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > settings.LIMITS.head_bytes and not self.transport.is_closing():
            self.send_400_response("The address and the headers are too long.")

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        # As uvicorn does for a lost connection. The two would keep each other in memory.
        self.parser = None  # type: ignore[assignment]
