"""The access point's firmware."""

VERSION = "0.1.0"
