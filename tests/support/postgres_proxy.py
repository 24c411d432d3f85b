"""A loopback proxy in front of the tests' PostgreSQL, whose connections can be made to fail."""

import socket
import threading
from contextlib import suppress
from enum import Enum, auto

from sqlalchemy import make_url


class Fault(Enum):
    REQUEST_LOST = auto()  # The connection falls silent before the request is passed on.
    REPLY_LOST = auto()  # It falls silent after that.
    CLOSED = auto()  # It is closed in place of the reply.
    GONE = auto()  # It is closed in place of the reply, and so is every new connection.


class Link:
    def __init__(self, client, server):
        self.client = client
        self.server = server
        self.fault = None

    def close(self):
        for end in self.client, self.server:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()


class PostgresProxy:
    def __init__(self, database):
        url = make_url(database)
        self._port = url.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._links = []
        self._trigger = None
        self._fault = None
        self.refusing = False
        proxied = url.set(port=self._listener.getsockname()[1])
        self.url = proxied.render_as_string(hide_password=False)
        _start(self._accept)

    def silence(self):
        """The connections that are open now pass nothing more. New ones work."""
        for link in self._links:
            link.fault = Fault.REQUEST_LOST

    def fail_at(self, trigger, fault):
        """Once, at the next request that holds these bytes."""
        self._fault = fault
        self._trigger = trigger

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        for link in self._links:
            link.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if self.refusing:
                    client.close()
                    continue
                link = Link(client, socket.create_connection(("127.0.0.1", self._port)))
                self._links.append(link)
                _start(self._pass_requests, link)
                _start(self._pass_replies, link)

    def _pass_requests(self, link):
        with suppress(OSError):
            while data := link.client.recv(1 << 16):
                if link.fault:
                    continue
                if self._trigger and self._trigger in data:
                    self._trigger = None
                    self.refusing = self._fault is Fault.GONE
                    link.fault = self._fault
                if link.fault is not Fault.REQUEST_LOST:
                    link.server.sendall(data)
        if not link.fault:
            link.close()

    def _pass_replies(self, link):
        with suppress(OSError):
            while data := link.server.recv(1 << 16):
                if link.fault in (Fault.CLOSED, Fault.GONE):
                    link.close()
                elif not link.fault:
                    link.client.sendall(data)
        if not link.fault:
            link.close()


def _start(target, *arguments):
    threading.Thread(target=target, args=arguments, daemon=True).start()
