"""The chips. Each driver does a little in every `passed(ms)` and never waits."""

STARTING = "starting"
OK = "ok"
DEAD = "dead"
