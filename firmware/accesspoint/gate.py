"""The range gate: distances and time go in; out comes whether a runner is in, lost or has left.

A radio errs in two ways. Something in the path makes readings metres too long, and a glitch makes a
few of them metres too short. Both begin with a jump, and people cannot jump. So `_Follower` believes
only what a person could have walked, and `Gate` applies the rules of fair play to what it believes.

Distances are whole centimetres, times whole milliseconds, and paces centimetres a second, outwards.
"""

OUT = "out"  # not yet admitted
FINDING = "finding"  # was in before a reboot, pause or undo; not harmed for being found outside
IN = "in"
LOST = "lost"  # silent, or across the limit by a jump
LEFT = "left"
GONE = "gone"  # lost or not found for too long

# Fair play.
PASSER_BY_MS = 2_000  # somebody who walks through the path blocks it for up to 1.5 s
SILENCE_MS = 4_000  # a tag covered for 2 s, with a slow poll on either side, is not yet lost
RETURN_MS = 5_000  # from lost by a jump to left
GONE_MS = 30_000
GRACE_CM = 10  # whoever is in may read this far past the limit, so that noise alone ends no run

# People and radios.
_STROLL = 50  # a slower pace than this may be only noise
_SPRINT = 600  # nobody runs faster indoors
_PACE_MS = 400  # a pace is averaged over about one stride
_STRIDE_MS = 500  # a new pace shows after this long
_NOISE_CM = 35  # between two readings of one place
_SWERVE = 100  # how far an unseen runner's pace strays from the last one known
_JUMP_CM = 70  # a miss this big is a jump however long the gap: obstructions add a metre or more
_LINE_READINGS = 3  # any two readings lie on a line
_GLITCH_READINGS = 4  # the most short readings in a row in public recordings
_GLITCH_MS = 700  # and they were over by then
_WALL_READINGS = 3  # fewer weak readings than this are no wall

_EDGE_CM = 100  # about a second's warning at a walk; a fifth of the limit in a small room
_EDGE_RELEASE_CM = 25


def _travel(pace: int, ms: int) -> int:
    return pace * ms // 1000


class _Track:
    """Readings in a row that one moving person could have made."""

    def __init__(self, cm: int) -> None:
        self.first_cm = self.cm = cm
        self.pace = 0
        self.readings = 1
        self.span_ms = 0  # from the first reading to the latest
        self.unseen_ms = 0  # since the latest

    def miss(self, cm: int) -> int:
        """How far a reading lies beyond where this track is heading."""
        return cm - self.cm - _travel(self.pace, self.unseen_ms)

    def fits(self, cm: int) -> bool:
        """Whether the person on this track could be there now."""
        if self.readings == 1:  # no pace yet, so any that is human will do
            return abs(cm - self.cm) <= _NOISE_CM + _travel(_SPRINT, self.unseen_ms)
        return abs(self.miss(cm)) <= min(_NOISE_CM + _travel(_SWERVE, self.unseen_ms), _JUMP_CM)

    def claims(self, cm: int, other: "_Track") -> bool:
        """Whether a reading that fits another track belongs to this one instead."""
        return abs(cm - self.cm) < max(_NOISE_CM, abs(other.miss(cm)))

    def extend(self, cm: int) -> None:
        """Add a reading, and bend the pace towards it."""
        over_ms = max(1, self.unseen_ms + min(self.span_ms, _PACE_MS))
        self.pace = max(-_SPRINT, min(self.pace + self.miss(cm) * 1000 // over_ms, _SPRINT))
        self.cm = cm
        self.readings = min(self.readings + 1, _GLITCH_READINGS + 1)
        self.span_ms = min(self.span_ms + self.unseen_ms, PASSER_BY_MS)
        self.unseen_ms = 0

    def outlasts_glitch(self) -> bool:
        return self.readings >= _LINE_READINGS and self.span_ms >= _GLITCH_MS

    def leads_to(self, later: "_Track") -> bool:
        """Whether the jump to a later track was only a change of pace between two polls.

        Then the runner crossed the gap at some pace between the old one and the new.
        """
        gap_ms = self.unseen_ms - later.span_ms
        if later.readings < _LINE_READINGS or later.span_ms < max(_STRIDE_MS, gap_ms):
            return False
        least = _travel(min(self.pace, later.pace), gap_ms) - _NOISE_CM
        most = _travel(max(self.pace, later.pace), gap_ms) + _NOISE_CM
        return least <= later.first_cm - self.cm <= most


class _Follower:
    """Keeps the track that it believes and, after a jump, a rival that has yet to prove itself."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.track: _Track | None = None
        self._rival: _Track | None = None
        self._smooth_ms = PASSER_BY_MS  # since the track did anything that an obstruction might explain

    def follow(self, cm: int, after_ms: int) -> bool:
        """Take a reading. True if it is believed and no jump led to it."""
        track, rival = self.track, self._rival
        if rival:
            rival.unseen_ms = after_ms
        if track:
            track.unseen_ms = min(track.unseen_ms + after_ms, SILENCE_MS + PASSER_BY_MS)
            if track.fits(cm) and not (rival and rival.claims(cm, track)):
                # A lurch outwards may be an obstruction that begins; a drop from a rival, one that only
                # eases. Further lurches soon after the first are a runner gathering speed.
                lurched = track.miss(cm) > _NOISE_CM and self._smooth_ms == PASSER_BY_MS
                rough = lurched or (rival and rival.cm > cm)
                self._smooth_ms = 0 if rough else min(self._smooth_ms + after_ms, PASSER_BY_MS)
                track.extend(cm)
                self._rival = None
                return True
        if rival and rival.fits(cm):
            rival.extend(cm)
            return self._weigh(rival)
        self._rival = _Track(cm)
        return False

    def _weigh(self, rival: _Track) -> bool:
        """Believe the rival if it has earned that. True if the runner walked there."""
        track = self.track
        if not track:
            walked = proven = rival.readings > _GLITCH_READINGS or rival.outlasts_glitch()
        else:
            walked = track.leads_to(rival)
            # Nothing in the path shortens a reading, so a nearer rival need only outlast a glitch.
            proven = rival.outlasts_glitch() if rival.first_cm < track.cm else rival.span_ms >= PASSER_BY_MS
        if walked or proven:
            self.track, self._rival = rival, None
            self._smooth_ms = rival.span_ms if track else PASSER_BY_MS
        return walked

    def unobstructed(self) -> bool:
        """Whether no passer-by explains the track. An obstruction steps once; a runner keeps going."""
        leaving = self.track is not None and self.track.pace >= _STROLL
        return self._smooth_ms >= (_STRIDE_MS if leaving else PASSER_BY_MS)


class Gate:
    """Judges one tag against one limit. Call `passed` as time goes by and `heard` with each answer.

    `state` is the verdict and `cm` the latest distance believed. `near_edge` is true from a little
    inside the limit outwards. `walled` is true while the signal stays under `floor_dbm`.
    """

    def __init__(self, limit_cm: int, finding: bool = False, floor_dbm: int | None = None) -> None:
        self.state = FINDING if finding else OUT
        self.cm: int | None = None
        self.near_edge = False
        self._limit_cm = limit_cm
        self._floor_dbm = floor_dbm
        self._follower = _Follower()
        self._last_cm = 0
        self._quiet_ms = 0
        self._missing_ms = 0  # spent in LOST or FINDING
        self._forget()

    def _forget(self) -> None:
        """At the start, and after lasting silence, the runner could be anywhere."""
        self.walled = False
        self._weakness = 0
        self._follower.forget()
        self._jumped = False  # lost by a jump or a wall, so there is time to come back
        self._beyond_ms: int | None = None  # how long all answers have been far or walled

    def passed(self, ms: int) -> None:
        """Let time go by. The loop calls this on every pass, so it only counts."""
        if self.state == LOST or self.state == FINDING:
            self._missing_ms += ms
            if self._missing_ms >= GONE_MS:
                self.state = GONE
        if self._quiet_ms < SILENCE_MS:
            self._quiet_ms += ms
            if self._quiet_ms >= SILENCE_MS:
                self._quiet_ms = SILENCE_MS
                self._forget()
                if self.state == IN:
                    self._lose()

    def heard(self, cm: int, dbm: int | None = None) -> None:
        """Take an answer from the tag: its distance and, if known, its signal strength."""
        after_ms, self._quiet_ms = self._quiet_ms, 0
        followed = self._follower.follow(cm, after_ms)
        if self._follower.track:
            self._believe(self._follower.track.cm)
        if dbm is not None and self._floor_dbm is not None:
            self._weigh_signal(dbm < self._floor_dbm)

        admitted = self.state == IN or self.state == LOST
        reach_cm = self._limit_cm + (GRACE_CM if admitted else 0)
        far = cm > reach_cm
        # It takes two readings on the same side of the limit to decide anything.
        sure = followed and (self._last_cm > self._limit_cm if far else self._last_cm <= reach_cm)
        self._last_cm = cm

        if not (far or self.walled):
            self._beyond_ms = None
            if sure:
                self.state = IN
                self._jumped = False
        elif admitted:
            self._judge_beyond(sure and far and self._follower.unobstructed(), after_ms)

    def _judge_beyond(self, walked_out: bool, after_ms: int) -> None:
        """An admitted runner has answered from past the limit or through a wall."""
        self._beyond_ms = 0 if self._beyond_ms is None else self._beyond_ms + after_ms
        if walked_out and not self._jumped:
            self.state = LEFT
        elif self._beyond_ms >= PASSER_BY_MS and not self._jumped:
            self._jumped = True
            self._beyond_ms = 0
            if self.state == IN:
                self._lose()
        elif self._beyond_ms >= RETURN_MS:
            self.state = LEFT

    def _lose(self) -> None:
        self.state = LOST
        self._missing_ms = 0

    def _believe(self, cm: int) -> None:
        self.cm = cm
        edge_cm = self._limit_cm - min(_EDGE_CM, self._limit_cm // 5)
        self.near_edge = cm >= edge_cm - (_EDGE_RELEASE_CM if self.near_edge else 0)

    def _weigh_signal(self, weak: bool) -> None:
        """Weak readings fill a small bucket and strong ones drain it. Only full or empty decides."""
        self._weakness = max(0, min(self._weakness + (1 if weak else -1), _WALL_READINGS))
        self.walled = self._weakness > 0 if self.walled else self._weakness == _WALL_READINGS
