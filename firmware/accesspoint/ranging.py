"""Following runners by their tags, and sharing one radio between them."""

from accesspoint.drivers import DEAD, STARTING
from accesspoint.drivers.radio import EDGE, HIT, NOTHING, THROWN_OUT, Answer, Radio
from accesspoint.gate import LEFT, LOST, OUT, Gate
from accesspoint.survey import Survey
from accesspoint.watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

FLAT_PERCENT = 10  # a battery under this may not last a run
TELLING_MS = 10_000  # how long we try to reach a tag with news

_REST_MS = 100  # between two polls of one tag: faster ones can lock its UART
_ABSENT_POLLS = 2  # unanswered in a row
_ABSENT_EVERY_MS = 700  # an absent tag holds the radio for 300 ms of this
_LONG_AGO_MS = 60_000
_TELL_MS = 80  # the longest that a watch's clock stands still: a little more than one exchange


def _terms(wanted: "dict[str, Any]", want: "dict[str, Any]") -> "tuple[int, int, int | None]":
    return wanted["limit"], want.get("offset", 0), want.get("floor")


class TagWatch(Watch):
    def __init__(
        self, wanted: "dict[str, Any]", want: "dict[str, Any]", report: "Callable[[dict[str, Any]], None]"
    ) -> None:
        super().__init__(wanted["id"], wanted["in"], report)
        self.tag: str = wanted["tag"]
        self.unpolled_ms = _LONG_AGO_MS
        self.unanswered = 0
        self.news = ""  # for the tag, until it answers a poll that carried it
        self._news_ms = 0
        self._carried = ""
        self._limit: int = wanted["limit"]
        self._terms = _terms(wanted, want)
        self._gate = Gate(self._limit, wanted["in"], want.get("floor"))
        self._answer: Answer | None = None
        self._battery: int | None = None

    def measure_against(self, wanted: "dict[str, Any]", want: "dict[str, Any]") -> None:
        """A limit that moves must harm nobody, so the runner has to be found inside the new one."""
        if _terms(wanted, want) != self._terms and not self.ended:
            self._limit, self._terms = wanted["limit"], _terms(wanted, want)
            self._gate = Gate(self._limit, self.state != OUT, want.get("floor"))

    def tell(self, news: str) -> None:
        if self.news != THROWN_OUT:
            self.news, self._news_ms = news, 0

    def passed(self, ms: int, radio: str) -> None:
        if self.unpolled_ms < _LONG_AGO_MS:
            self.unpolled_ms += ms
        if self.news:
            self._news_ms += ms
            if self._news_ms >= TELLING_MS:
                self.news = ""
        if self.ended:
            return
        if radio == DEAD:
            self._blind = True
        gate = self._gate
        gate.passed(ms)
        if gate.state != self.state:
            self._judged(gate.state)
        elif gate.state == OUT and (radio == DEAD or (radio != STARTING and self._asked(ms))):
            self._refuse("radio" if radio == DEAD else "silent" if not self._answer else self._obstacle())

    def _obstacle(self) -> str:
        return "wall" if self._gate.walled else "far"

    def _refuse(self, why: str) -> None:
        self._end("refused", {"why": why, "cm": self._answer.cm if self._answer else None})

    def polled(self) -> str:
        """Counts a poll, and gives what it should tell the tag."""
        self._carried = self.news or (EDGE if self.edge or self.state == LOST else NOTHING)
        self.unpolled_ms = 0
        self.unanswered = min(self.unanswered + 1, _ABSENT_POLLS)
        return self._carried

    def heard(self, answer: Answer) -> None:
        self.unanswered = 0
        if self.news == self._carried:
            self.news = ""
        self._carried = ""
        if self.ended:
            return
        self._answer, self._blind = answer, False
        if answer.battery is not None:
            self._battery = answer.battery
            if self.state == OUT and answer.battery < FLAT_PERCENT:
                self._refuse("battery")
                return
        gate = self._gate
        gate.heard(answer.cm, answer.dbm)
        self.edge = self._nearness()
        if gate.state != self.state:
            self._judged(gate.state, gate.cm)
        if self.state == LEFT:
            self.tell(THROWN_OUT)

    def _nearness(self) -> int:
        """Rises to 100 over the last fifth of the range."""
        gate = self._gate
        if gate.state == OUT or gate.cm is None or not gate.near_edge:
            return 0
        return max(1, min(100, 100 - (self._limit - gate.cm) * 500 // self._limit))

    def cue(self, cue: str) -> None:
        if cue == "hurt":
            self.tell(HIT)
        elif cue == "unsafe":
            self.tell(THROWN_OUT)

    def status(self) -> "dict[str, Any]":
        status = super().status()
        if self._answer:
            status["cm"] = self._answer.cm
            if self._answer.dbm is not None:
                status["dbm"] = self._answer.dbm
        if self._battery is not None:
            status["battery"] = self._battery
        if self.edge:
            status["edge"] = True
        return status


class Poller:
    """Whoever is asking gets every other poll, the rest take turns, and absent tags share a ration."""

    def __init__(self, radio: Radio) -> None:
        self._radio = radio
        self._asked_last = False
        self._ration_ms = 0
        self._awaited = ""  # the tag that has been polled and has not answered
        self._rest_ms = 0
        self._untold_ms = 0
        self.offset_cm = 0
        self.survey: Survey | None = None

    def passed(self, ms: int, watches: "list[TagWatch]") -> bool:
        """Whether any watch may have changed. While a poll is on the air they are left alone."""
        answer = self._radio.passed(ms)
        self._untold_ms += ms
        if not (answer or self._radio.free or self._untold_ms >= _TELL_MS):
            return False
        self._tell_time(watches)
        if answer:
            self._heard(answer, watches)
        if self._radio.free:
            self._use_radio(watches)
        return True

    def _tell_time(self, watches: "list[TagWatch]") -> None:
        ms, self._untold_ms = self._untold_ms, 0
        self._ration_ms = max(0, self._ration_ms - ms)
        self._rest_ms = max(0, self._rest_ms - ms)
        for watch in watches:
            watch.passed(ms, self._radio.health)

    def _heard(self, answer: Answer, watches: "list[TagWatch]") -> None:
        answer.cm = max(0, answer.cm + self.offset_cm)
        for watch in watches:
            if watch.tag == answer.tag:
                watch.heard(answer)
        self._ended(answer.tag, answer)

    def _use_radio(self, watches: "list[TagWatch]") -> None:
        if self._awaited:
            self._ended(self._awaited, None)
        if watches:
            self._poll_next(watches)
        if self.survey and not self._rest_ms and self._radio.free:
            self._poll_surveyed(self.survey.tag, watches)

    def _ended(self, tag: str, answer: "Answer | None") -> None:
        if tag == self._awaited:
            self._awaited = ""
        if self.survey and self.survey.tag == tag:
            self.survey.note(answer)

    def _poll(self, tag: str, news: str) -> None:
        self._awaited, self._rest_ms = tag, _REST_MS
        self._radio.poll(tag, news)

    def _poll_surveyed(self, tag: str, watches: "list[TagWatch]") -> None:
        """A survey takes no time from a runner."""
        for watch in watches:
            if not watch.ended:
                return
        self._poll(tag, NOTHING)

    def _poll_next(self, watches: "list[TagWatch]") -> None:
        rationed = False
        if self._ration_ms > 0:
            for watch in watches:
                rationed = rationed or not (watch.ended or watch.unanswered >= _ABSENT_POLLS)
        chosen, best = None, 0
        for watch in watches:
            idle = watch.ended and not watch.news
            if idle or watch.unpolled_ms < _REST_MS or (rationed and watch.unanswered >= _ABSENT_POLLS):
                continue
            claim = watch.unpolled_ms
            if (watch.state == OUT) != self._asked_last:
                claim += 2 * _LONG_AGO_MS
            if claim > best:
                chosen, best = watch, claim
        if chosen:
            if chosen.unanswered >= _ABSENT_POLLS:
                self._ration_ms = _ABSENT_EVERY_MS
            self._asked_last = chosen.state == OUT
            self._poll(chosen.tag, chosen.polled())
