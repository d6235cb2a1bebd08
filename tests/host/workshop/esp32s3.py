"""An ESP32-S3's ROM loader and esptool's stub, on a pty.

It follows "Serial Protocol" in Espressif's esptool documentation. The register addresses, the reply to
GET_SECURITY_INFO and the fifth word of FLASH_DEFL_BEGIN are as esptool 5's source expects them.
"""

import hashlib
import os
import select
import struct
import threading
import zlib
from functools import reduce
from operator import xor

MEM_BEGIN, MEM_END, MEM_DATA, SYNC, WRITE_REG, READ_REG = 0x05, 0x06, 0x07, 0x08, 0x09, 0x0A
SPI_SET_PARAMS, SPI_ATTACH, CHANGE_BAUDRATE = 0x0B, 0x0D, 0x0F
FLASH_DEFL_BEGIN, FLASH_DEFL_DATA, FLASH_DEFL_END, SPI_FLASH_MD5 = 0x10, 0x11, 0x12, 0x13
GET_SECURITY_INFO, ERASE_FLASH = 0x14, 0xD0

SPI_CMD, SPI_USER2, SPI_W0 = 0x60002000, 0x60002020, 0x60002058
WDT_CONFIG, WDT_PROTECT, WDT_KEY = 0x60008098, 0x600080B0, 0x50D83AA1
RAM = range(0x3FC88000, 0x3FD00000), range(0x40370000, 0x403E0000)
JEDEC_ID = 0x1640EF  # Winbond, 4 MB
SECTOR = 4096


class Refused(Exception):
    pass


def need(condition):
    if not condition:
        raise Refused


class Esp32S3:
    """`stuck` is the address of a flash byte that takes no write. `on_boot` is called when it restarts."""

    def __init__(self, chip_id=9, stuck=None, on_boot=lambda: None):
        import tty  # Windows has none

        self.flash = bytearray(b"\x5a" * (4 << 20))  # whatever the factory left
        self.stub = False
        self.refusals = []
        self._chip_id, self._stuck, self._on_boot = chip_id, stuck, on_boot
        self._registers, self._loaded = {}, []
        self._synced, self._blocks = False, None
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        self.port = os.ttyname(self._slave)
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self):
        self._stop.set()
        self._thread.join()
        os.close(self._master)
        os.close(self._slave)

    def _serve(self):
        held = b""
        while not self._stop.is_set():
            if select.select([self._master], [], [], 0.05)[0]:
                *frames, held = (held + os.read(self._master, 65536)).split(b"\xc0")
                for frame in filter(None, frames):
                    self._take(frame.replace(b"\xdb\xdc", b"\xc0").replace(b"\xdb\xdd", b"\xdb"))

    def _send(self, packet):
        os.write(
            self._master,
            b"\xc0" + packet.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc") + b"\xc0",
        )

    def _reply(self, command, value=0, data=b"", error=0):
        data += bytes([bool(error), error]) + (b"" if self.stub else bytes(2))  # the ROM's status is longer
        self._send(struct.pack("<BBHI", 1, command, len(data), value) + data)

    def _take(self, packet):
        direction, command, size, checksum = struct.unpack_from("<BBHI", packet)
        data = packet[8:]
        if not (self._synced or command == SYNC):
            return
        handlers = {
            SYNC: self._sync,
            READ_REG: self._read_reg,
            WRITE_REG: self._write_reg,
            MEM_BEGIN: self._mem_begin,
            MEM_DATA: self._mem_data,
            MEM_END: self._mem_end,
            GET_SECURITY_INFO: self._security_info,
            SPI_ATTACH: lambda data: self._accept(SPI_ATTACH, len(data) == (4 if self.stub else 8)),
            SPI_SET_PARAMS: lambda data: self._accept(SPI_SET_PARAMS, len(data) == 24),
            CHANGE_BAUDRATE: lambda data: self._accept(CHANGE_BAUDRATE, len(data) == 8),
        }
        if self.stub:  # the ROM's own way of writing flash is not modelled
            handlers |= {
                ERASE_FLASH: self._erase_flash,
                FLASH_DEFL_BEGIN: self._flash_begin,
                FLASH_DEFL_DATA: self._flash_data,
                FLASH_DEFL_END: lambda data: self._accept(FLASH_DEFL_END, self._next == self._blocks),
                SPI_FLASH_MD5: self._md5,
            }
        try:
            need(direction == 0 and size == len(data) and command in handlers)
            need(command not in (MEM_DATA, FLASH_DEFL_DATA) or checksum == reduce(xor, data[16:], 0xEF))
            handlers[command](data)
        except (Refused, struct.error, zlib.error):
            self.refusals.append(command)
            self._reply(command, error=0xC0 if self.stub else 0x05)

    def _accept(self, command, condition):
        need(condition)
        self._reply(command)

    def _sync(self, data):
        need(data == b"\x07\x07\x12\x20" + b"\x55" * 32)
        self._synced = True
        for _ in range(8):
            self._reply(SYNC, 0 if self.stub else 0x55201207)

    def _security_info(self, data):
        self._reply(GET_SECURITY_INFO, data=bytes(12) + struct.pack("<II", self._chip_id, 0))

    def _read_reg(self, data):
        (address,) = struct.unpack("<I", data)
        self._reply(READ_REG, self._registers.get(address, 0))

    def _write_reg(self, data):
        address, value, mask, _delay = struct.unpack_from("<4I", data)
        registers = self._registers
        registers[address] = registers.get(address, 0) & ~mask | value & mask
        if address == SPI_CMD:  # the flash chip is given the command in SPI_USER2, and finishes at once
            registers[SPI_CMD] = 0
            registers[SPI_W0] = JEDEC_ID if registers[SPI_USER2] & 0xFF == 0x9F else 0
        if address == WDT_CONFIG and value >> 31 and registers.get(WDT_PROTECT) == WDT_KEY:
            self._on_boot()
        self._reply(WRITE_REG)

    def _begin(self, data):
        size, self._blocks, self._block_size, self._at = struct.unpack_from("<4I", data)
        self._next = 0
        return size

    def _block(self, data):
        size, sequence = struct.unpack_from("<II", data)
        need(self._blocks and sequence == self._next < self._blocks)
        need(size == len(data) - 16 <= self._block_size)
        self._next += 1
        return data[16:]

    def _mem_begin(self, data):
        size = self._begin(data)
        self._accept(MEM_BEGIN, any(self._at in ram and self._at + size - 1 in ram for ram in RAM))

    def _mem_data(self, data):
        size = len(self._block(data))
        self._loaded.append(range(self._at, self._at + size))
        self._at += size
        self._reply(MEM_DATA)

    def _mem_end(self, data):
        stay, entry = struct.unpack("<II", data)
        self._accept(MEM_END, not stay and any(entry in block for block in self._loaded))
        self.stub = True
        self._send(b"OHAI")

    def _erase_flash(self, data):
        self.flash[:] = b"\xff" * len(self.flash)
        self._reply(ERASE_FLASH)

    def _flash_begin(self, data):
        size = -(-self._begin(data) // SECTOR) * SECTOR
        need(len(data) in (16, 20) and self._at % SECTOR == 0 and self._at + size <= len(self.flash))
        self.flash[self._at : self._at + size] = b"\xff" * size
        self._inflate = zlib.decompressobj().decompress
        self._reply(FLASH_DEFL_BEGIN)

    def _flash_data(self, data):
        plain = self._inflate(self._block(data))
        self.flash[self._at : self._at + len(plain)] = plain
        self._at += len(plain)
        if self._stuck is not None:
            self.flash[self._stuck] = 0xFF
        self._reply(FLASH_DEFL_DATA)

    def _md5(self, data):
        at, size, _, _ = struct.unpack("<4I", data)
        self._reply(SPI_FLASH_MD5, data=hashlib.md5(self.flash[at : at + size]).digest())
