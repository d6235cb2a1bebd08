"""The keys of bridges, effects, cues and inputs."""

from typing import Annotated, Literal

from pydantic import Field

from sixmeters.rules.spec import AnyCase, Duration, Name, Names, Spec
from sixmeters.scenario.forms import Section, as_list, key, read
from sixmeters.scenario.room import addresses

Line = Annotated[str, Field(max_length=500)]
Secret = Annotated[str | None, read(addresses.variable)]


class BridgeForm(Spec):
    mqtt: Line | None = key("An MQTT broker: HOST, HOST:PORT, or mqtts://HOST for TLS.")
    http: Line | None = key("Where requests go, like http://192.168.1.20:14999.")
    osc: Line | None = key("A peer that takes OSC over UDP: HOST:PORT.")
    qlab: Line | None = key("The computer that runs QLab: HOST or HOST:PORT.")
    sacn: Line | None = key("A DMX node: HOST, or `multicast`.")
    listen: int | None = key("The port on which to take HTTP calls.", ge=1, le=65535)
    user: Name | None = key("MQTT: the user name.")
    password: Secret = key("MQTT: the variable with the password, like $SIXMETERS_MQTT_PASSWORD.")
    passcode: Secret = key("QLab: the variable with the workspace's passcode.")
    token: Secret = key("HTTP: the variable with the token.")
    prefix: Annotated[str, read(addresses.prefix)] = key("MQTT: what our topics begin with.", "sixmeters")
    ca: Line | None = key("MQTT: the file with the certificate that signed the broker's.")
    home_assistant: bool = key("MQTT: whether to announce the access points to Home Assistant.", True)
    universe: int = key("sACN: the universe.", 1, ge=1, le=63999)
    priority: int = key("sACN: the priority among sources.", 100, ge=0, le=200)


class EffectForm(Spec):
    mqtt: Annotated[str | None, read(addresses.topic)] = key("A topic to publish on.")
    http: Annotated[str | None, read(addresses.path)] = key("A path to request, like /door/open.")
    osc: Annotated[str | None, read(addresses.osc)] = key("An OSC address, like /cue/5/start.")
    dmx: Annotated[tuple[tuple[int, int], ...] | None, read(addresses.levels, dict[str, int | str])] = key(
        "Levels by channel, like {12: 255, 13-15: 50%}."
    )
    relay: int | None = key("In a cue: a prop's relay to pulse.", ge=1, le=2)
    send: Annotated[str, Field(max_length=4000)] | None = key("The payload, the body or the OSC arguments.")
    via: Name | None = key("The bridge, if several speak this protocol. For a relay, its access point.")
    retain: bool = key("MQTT: whether the broker keeps the message.", False)
    method: Annotated[Literal["get", "post", "put"], AnyCase] | None = key("HTTP: else GET, or POST to send.")
    lasts: Duration | None = key("In a cue: how long DMX levels or a relay's pulse last.")


class CueForm(Spec):
    when: Names = key("The moments that fire it, like won or unsafe.", [])
    runner: Name | None = key("Only for this runner.")
    device: Name | None = key("Only for this device.")
    at: Name | None = key("Only at this architecture or access point.")
    do: Section = key("Its effects.")


class InputForm(Spec):
    do: Annotated[list[Line], read(as_list, list[str] | str)] = key(
        "The game master's moves that it plays.", [], max_length=10
    )
    mqtt: Annotated[str | None, read(addresses.topic)] = key("A topic of the room's that sets it off.")
    payload: Line | None = key("Only for this message on that topic.")
    switch: Annotated[Literal["closed", "opened"], AnyCase] | None = key("A prop's switch sets it off.")
    at: Name | None = key("The architecture, or the access point whose switch it is.")
