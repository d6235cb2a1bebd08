"""The firmware's loop on a Raspberry Pi's own pins, through Blinka."""
