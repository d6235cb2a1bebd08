"""Scenario files in, a checked setup out."""
