"""A stand-in for Slack's end of Socket Mode: a WebSocket server on loopback."""

import json
import socket
import threading
from collections import defaultdict
from contextlib import suppress
from queue import Empty, Queue
from secrets import token_hex
from urllib.parse import parse_qsl

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from bot.playground.actions import Actions
from bot.playground.events import NotAcknowledged


class SocketMode:
    """Switches an office that has not started from HTTP to Socket Mode."""

    def __init__(self, office):
        self.office = office
        self.connections = []
        self.envelopes = []
        self._acks = defaultdict(Queue)
        self._server = serve(self._serve_connection, "127.0.0.1", 0, compression=None, close_timeout=0.1)
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        office.slack.socket_url = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}/link?ticket=sample"
        office.configure({"SLACK_APP_TOKEN": office.slack.app_token, "SLACK_SIGNING_SECRET": None})
        office.actions = Actions(office.slack, self._send_as_envelope)

    def deliver(self, *envelopes):
        """Send envelopes on the newest connection, all before any ack is awaited. Return the last one's ack."""
        acks = [self._acks[envelope["envelope_id"]] for envelope in envelopes]
        for envelope in envelopes:
            self.connections[-1].send(json.dumps(envelope))
        try:
            return [ack.get(timeout=self.office.ack_seconds) for ack in acks][-1]
        except Empty:
            raise NotAcknowledged(f"No ack came for {envelopes[-1]['type']}.") from None

    def cut(self):
        """Drop the connection with no closing handshake, as when a router restarts."""
        self.connections[-1].socket.shutdown(socket.SHUT_RDWR)

    def ask_to_reconnect(self):
        """Ask Steward to connect again, as Slack does every few hours."""
        self.connections[-1].send(json.dumps({"type": "disconnect", "reason": "refresh_requested"}))

    def close(self):
        self._server.shutdown()

    def _serve_connection(self, connection):
        with suppress(ConnectionClosed):
            connection.send(json.dumps({"type": "hello", "num_connections": 1}))
            self.connections.append(connection)
            for frame in connection:
                ack = json.loads(frame)
                self._acks[ack["envelope_id"]].put(ack)

    def _send_as_envelope(self, body, headers):
        self.envelopes.append(envelope_of(body, headers))
        ack = self.deliver(self.envelopes[-1])
        return 200, json.dumps(ack["payload"]) if "payload" in ack else ""


def envelope_of(body, headers):
    """Return an HTTP request from Slack in Socket Mode's form."""
    if "json" in headers["content-type"]:
        kind, payload = "events_api", json.loads(body)
    elif "payload" in (form := dict(parse_qsl(body))):
        kind, payload = "interactive", json.loads(form["payload"])
    else:
        kind, payload = "slash_commands", form
    return {"envelope_id": token_hex(8), "type": kind, "payload": payload}
