"""What lies below the firmware's drivers: a board, CircuitPython's modules and the two chips.

These files also run on MicroPython, so they keep to its part of the language and its library.
"""
