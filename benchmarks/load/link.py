"""A WebSocket client that costs far less than the servers that it measures."""

from collections.abc import Callable

from picows import WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

PATIENCE_S = 60

OnText = Callable[["Link", bytes], None]


class Link(WSListener):
    def __init__(self, on_text: OnText) -> None:
        self._on_text = on_text

    @classmethod
    async def open(cls, url: str, on_text: OnText, token: str = "", **headers: str) -> "Link":
        link = cls(on_text)
        await ws_connect(
            lambda: link,
            url,
            extra_headers={"Authorization": f"Bearer {token}"} if token else headers,
            websocket_handshake_timeout=PATIENCE_S,
            read_buffer_init_size=4096,
        )
        return link

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type is WSMsgType.TEXT:
            self._on_text(self, frame.get_payload_as_bytes())

    @property
    def is_open(self) -> bool:
        return not self._transport.is_disconnected

    def send(self, text: bytes) -> None:
        self._transport.send(WSMsgType.TEXT, text)

    def close(self) -> None:
        self._transport.send_close(WSCloseCode.OK)
        self._transport.disconnect()
