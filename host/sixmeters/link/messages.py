"""The prop's messages, checked for shape. docs/wire.md says what they mean."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

Text = Annotated[str, Field(pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")]  # it may end up on a terminal
Count = Annotated[int, Field(ge=0, lt=2**53)]
Reading = Annotated[int, Field(gt=-(2**31), lt=2**31)]


class Message(BaseModel):
    model_config = ConfigDict(frozen=True)
    boot: Text = Field(max_length=32)


class Hello(Message):
    prop: Text = Field(min_length=1)
    wire: int
    firmware: Text = ""
    board: Text = ""
    parts: list[Text] = []
    faults: list[Text] = []
    dimmed: bool = False


class Watched(BaseModel):
    id: Text
    state: Text
    edge: bool = False
    cm: Reading | None = None
    dbm: Reading | None = None
    battery: Reading | None = None


class Beat(Message):
    n: Count
    rev: Text
    queued: Count
    echo: Count | None = None
    health: dict[Text, Text] = {}
    watches: list[Watched] = []
    look: Text = ""
    strip: str = Field("", pattern="^([0-9a-fA-F]{6})*$")
    outputs: list[int] = []
    switch: bool = False


class PropEvent(Message):
    n: Count
    what: Text
    age: Count = 0
    uid: Text = ""
    watch: Text = ""
    why: Text = ""
    cm: Reading | None = None
    fault: bool = False
    closed: bool = False


class Polled(Message):
    """A `reading` of a survey."""

    tag: Text
    t: Count
    cm: Reading | None = None
    dbm: Reading | None = None
    battery: Reading | None = None


class Crash(Message):
    trace: str


_KINDS: dict[str, type[Message]] = {
    "hello": Hello,
    "beat": Beat,
    "event": PropEvent,
    "reading": Polled,
    "crash": Crash,
}


def read(kind: str, body: dict[str, Any]) -> Message | None:
    try:
        return _KINDS[kind].model_validate(body) if kind in _KINDS else None
    except ValidationError:
        return None
