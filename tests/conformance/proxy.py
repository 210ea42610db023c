"""A proxy on loopback in front of our own S3 server. It counts what passes, and can delay, refuse or spoil it."""

from __future__ import annotations

import ssl
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


@dataclass
class Request:
    method: str
    target: str
    headers: dict[str, str]
    sent: int = 0  # the bytes of the answer, with its headers

    @property
    def is_listing(self) -> bool:
        return "list-type=2" in self.target


@dataclass
class Reply:
    status: int
    body: bytes
    headers: dict[str, str] = field(default_factory=dict)
    cut_at: int | None = None  # the connection ends after this much of the body


def error(status: int, code: str, message: str = "") -> Reply:
    return Reply(status, f"<Error><Code>{code}</Code><Message>{message}</Message></Error>".encode())


class Proxy(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, upstream: str) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.upstream, self.endpoint = urlsplit(upstream).netloc, f"http://127.0.0.1:{self.server_port}"
        self.seen: list[Request] = []
        self.latency = 0.0
        # It is given the request, and a way to get the server's own reply.
        self.meddle: Callable[[Request, Callable[[], Reply]], Reply] = lambda _, forward: forward()

    def handle_error(self, request: object, client_address: object) -> None:
        """A client that hangs up is no news here."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Proxy

    def setup(self) -> None:
        super().setup()
        self.upstream = HTTPConnection(self.server.upstream)

    def forward(self, request: Request) -> Reply:
        self.upstream.request(request.method, request.target, headers=request.headers)
        answer = self.upstream.getresponse()
        headers = {key.lower(): value for key, value in answer.getheaders() if key.lower() != "transfer-encoding"}
        return Reply(answer.status, answer.read(), headers)

    def answer(self) -> None:
        request = Request(self.command, self.path, {key.lower(): value for key, value in self.headers.items()})
        self.server.seen.append(request)
        time.sleep(self.server.latency)
        reply = self.server.meddle(request, lambda: self.forward(request))
        headers = {"content-length": str(len(reply.body)), **reply.headers}
        lines = [f"HTTP/1.1 {reply.status} -", *(f"{key}: {value}" for key, value in headers.items()), "", ""]
        whole = "\r\n".join(lines).encode() + (b"" if self.command == "HEAD" else reply.body[: reply.cut_at])
        request.sent, self.close_connection = len(whole), reply.cut_at is not None
        with suppress(OSError):
            self.wfile.write(whole)

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = answer

    def log_message(self, format: str, *args: object) -> None:
        """The requests are in `seen`."""


@contextmanager
def proxy(upstream: str, tls: ssl.SSLContext | None = None) -> Iterator[Proxy]:
    with Proxy(upstream) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
            server.endpoint = server.endpoint.replace("http:", "https:")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
