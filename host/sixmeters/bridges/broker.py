"""One connection to an MQTT broker, kept up by paho's thread.

Everything goes at QoS 0 in a clean session: a message that waited out an outage would be a stale command or
cue. State is sent again instead, and the wire repeats what matters.
"""

import socket
import ssl
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from sixmeters.bridges.bridge import Down, explain
from sixmeters.bridges.sockets import drop_unsent
from sixmeters.scenario.room.addresses import Endpoint

_KEEPALIVE_S = 5
_SILENCE_S = 2.0
_SILENT = "the broker has stopped answering"
_PARTING_S = 1.0
_LONGEST_PAYLOAD = 8192


@dataclass(frozen=True)
class Login:
    where: Endpoint
    user: str | None
    password: str | None
    ca: str | None


class Broker:
    """`take` is called from paho's thread, and says whether it had any use for the message."""

    def __init__(
        self,
        login: Login,
        client_id: str,
        topics: Sequence[str],
        take: Callable[[str, bytes], bool],
        will: tuple[str, str] | None = None,
    ) -> None:
        self.sessions = 0
        self._why_down: str | None = "connecting"
        self._topics, self._take = topics, take
        self._asked: float | None = None  # when, if it has not answered since
        client = self._client = Client(CallbackAPIVersion.VERSION2, client_id)
        client.on_socket_open = _hurry
        client.on_connect, client.on_connect_fail = self._connected, self._failed
        client.on_disconnect, client.on_message = self._dropped, self._received
        client.on_unsubscribe = self._answered
        client.connect_timeout = 2
        client.reconnect_delay_set(1, 1)
        client.username_pw_set(login.user, login.password)
        if will:
            client.will_set(*will, retain=True)
        if login.where.tls:
            try:
                client.tls_set_context(ssl.create_default_context(cafile=login.ca))
            except OSError as error:
                raise Down(f"the certificate {login.ca} cannot be read: {error.strerror}") from error
        client.connect_async(login.where.host, login.where.port, _KEEPALIVE_S)
        client.loop_start()

    @property
    def why_down(self) -> str | None:
        asked = self._asked
        if self._why_down is None and asked and time.monotonic() - asked > _SILENCE_S:
            return _SILENT
        return self._why_down

    def poke(self) -> None:
        """Call it each second. It asks for an answer that needs no right and changes nothing."""
        if self._why_down is not None:
            return
        if self.why_down:
            self._why_down = _SILENT
            self._hang_up()
        elif self._asked is None:
            self._asked = time.monotonic()
            self._client.unsubscribe("sixmeters/nothing")

    def _hang_up(self) -> None:
        """paho's thread sees the end, and connects again."""
        if isinstance(connection := self._client.socket(), socket.socket):
            drop_unsent(connection)
            with suppress(OSError):
                socket.socket.shutdown(
                    connection, socket.SHUT_RDWR
                )  # beneath TLS, which that thread is using

    def listen_to(self, topics: Sequence[str]) -> None:
        """Topics from before go on coming until the next connection."""
        self._topics = topics
        if self._client.is_connected():
            self._client.subscribe([(topic, 0) for topic in topics])

    def publish(self, topic: str, payload: str | bytes, retain: bool = False) -> bool:
        return self.why_down is None and not self._client.publish(topic, payload, retain=retain).rc

    def close(self) -> None:
        """Blocks for a moment. A thread that is stuck on a dead broker is left to end by itself."""
        self._client.disconnect()
        stopper = threading.Thread(target=self._client.loop_stop, daemon=True)
        stopper.start()
        stopper.join(_PARTING_S)
        self._take = lambda topic, payload: False

    def _connected(self, client: Client, data: Any, flags: Any, reason: ReasonCode, properties: Any) -> None:
        if reason.is_failure:
            self._why_down = f"the broker refuses us ({reason}): check the user and the password"
            return
        client.subscribe([(topic, 0) for topic in self._topics])
        self._answered()
        self.sessions += 1
        self._why_down = None

    def _failed(self, client: Client, data: Any) -> None:
        # paho passes no cause, but calls this while it handles one.
        error = sys.exception()
        if isinstance(error, ssl.SSLCertVerificationError):
            self._why_down = (
                f"its certificate is not trusted ({error.verify_message}): check `ca` and the host"
            )
        else:
            self._why_down = explain(error or OSError("it cannot be reached"))

    def _dropped(self, *unused: Any) -> None:
        if self._why_down in (None, "connecting"):
            self._why_down = (
                "the broker hung up: it has stopped, wants TLS, or has another client by our name"
            )

    def _answered(self, *unused: Any) -> None:
        self._asked = None

    def _received(self, client: Client, data: Any, message: MQTTMessage) -> None:
        self._answered()
        # A retained message is an old one, and an empty one only clears it.
        fit = not message.retain and 0 < len(message.payload) <= _LONGEST_PAYLOAD
        if not (fit and self._take(message.topic, bytes(message.payload))):
            time.sleep(0.001)  # or a flood would keep the interpreter from the game


def _hurry(client: Client, data: Any, connection: Any) -> None:
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
