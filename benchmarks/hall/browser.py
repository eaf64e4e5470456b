"""As much of a browser as a server can tell. A full client would take a core from the site."""

import asyncio
import gzip
import re
import secrets
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.delay_proxy import LOOPBACK
from benchmarks.load.link import Link, OnText
from benchmarks.suite import Spoiled

HTMX = {"HX-Request": "true"}


class Page(NamedTuple):
    path: str
    html: str

    def find(self, pattern: str) -> str:
        if found := re.search(pattern, self.html):
            return found[found.lastindex or 0]
        raise Spoiled(f"{self.path} does not show {pattern}.")


class Browser:
    def __init__(self, port: int, cookies: Mapping[str, str] | None = None) -> None:
        self._port = port
        self._host = f"{LOOPBACK}:{port}"
        self._cookies = dict(cookies or {})

    async def get(self, path: str, headers: Mapping[str, str] | None = None) -> Page:
        return await self._ask("GET", path, headers or {})

    async def submit(self, path: str, *, by_htmx: bool, **fields: object) -> Page:
        """Sends a form, and gives the page that it leads to, or htmx's new part of this one."""
        token = self._cookies["csrftoken"]
        body = urlencode({**fields, "csrfmiddlewaretoken": token, "once": secrets.token_hex(8)})
        headers = {
            "Origin": f"http://{self._host}",
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": str(len(body)),
        }
        return await self._ask("POST", path, headers | (HTMX if by_htmx else {}), body)

    async def listen(self, path: str, on_text: OnText) -> Link:
        url, origin = f"ws://{self._host}{path}", f"http://{self._host}"
        return await Link.open(url, on_text, Origin=origin, Cookie=self._cookie())

    def _cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self._cookies.items())

    async def _ask(
        self, method: str, path: str, headers: Mapping[str, str], body: str = ""
    ) -> Page:
        usual = {"Host": self._host, "Accept-Encoding": "gzip", "Connection": "close"}
        sent = {**usual, "Cookie": self._cookie(), **headers}
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {one}" for name, one in sent.items())]
        reader, writer = await asyncio.open_connection(LOOPBACK, self._port)
        try:
            writer.write("\r\n".join([*lines, "", body]).encode())
            raw_head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        finally:
            writer.close()
        head = raw_head.decode()
        self._cookies.update(re.findall(r"(?im)^set-cookie: (\w+)=([^;]*)", head))
        if location := re.search(r"(?im)^location: (\S+)", head):
            return await self.get(location[1])
        is_refused = method == "POST" and (HTMX.keys() - headers.keys() or b"error" in content)
        if is_refused or not head.startswith("HTTP/1.1 200"):
            raise Spoiled(f"{method} {path} was answered with {head[:40]!r}.")
        is_packed = "content-encoding: gzip" in head.lower()
        return Page(path, (gzip.decompress(content) if is_packed else content).decode())
