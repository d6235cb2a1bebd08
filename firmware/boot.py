"""Chooses the USB devices. An ESP32-S3 has endpoints for the drive and one serial port, and no more."""

import os

import microcontroller
import usb_cdc
import usb_hid
import usb_midi

from accesspoint import recovery
from accesspoint.settings import Settings

console = Settings(os.getenv).flag("CONSOLE")
usb_hid.disable()
usb_midi.disable()
usb_cdc.enable(console=console, data=not console)

if microcontroller.cpu.reset_reason in (
    microcontroller.ResetReason.POWER_ON,
    microcontroller.ResetReason.RESET_PIN,
):
    recovery.forget(microcontroller.nvm)
