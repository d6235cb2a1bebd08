"""Runs first after a brownout or a fault, and starts the board again if that can help."""

import time

import microcontroller
import supervisor

from accesspoint import recovery

why = supervisor.runtime.safe_mode_reason
Reason = supervisor.SafeModeReason
passing = why in (Reason.BROWNOUT, Reason.WATCHDOG, Reason.HARD_FAULT, Reason.SDK_FATAL_ERROR)

if passing and recovery.try_again(microcontroller.nvm, why == Reason.BROWNOUT):
    time.sleep(1)  # lets the supply recover
    microcontroller.reset()
