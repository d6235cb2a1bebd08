"""The only place where the parts are wired together: on a simulated clock, or live."""
