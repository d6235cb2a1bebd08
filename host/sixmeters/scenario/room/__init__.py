"""The part of a scenario that reaches the room: bridges, effects, cues, inputs and sounds."""
