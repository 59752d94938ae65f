"""Runs the STM32F103's image on an emulated Cortex-M3, and compares each frame with siltbox-sim's.

    python stm32f103.py BINARIES PROGRAM

The memory has the chip's sizes. Of its peripherals there is only what the program waits for or
writes to the panel through, and each is ready at once, so nothing here says how fast it runs.
"""

import re
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

from elftools.elf.elffile import ELFFile
from unicorn import Uc, arm_const, unicorn_const

FLASH, FLASH_BYTES = 0x0800_0000, 64 * 1024
RAM, RAM_BYTES = 0x2000_0000, 20 * 1024

# The starts and lengths of the peripherals, of their aliases by bit, and of the processor's own.
REGISTERS = [(0x4000_0000, 0x2_4000), (0x4200_0000, 0x48_0000), (0xE000_0000, 0x1_0000)]

RCC_CR, CLOCKS_READY = 0x4002_1000, 1 << 17 | 1 << 25
GPIOA_IDR = 0x4001_0808
I2C_CR1, I2C_START, I2C_STOP = 0x4000_5400, 1 << 8, 1 << 9
I2C_DR = 0x4000_5410
# The start, the address, the last byte and the one before it have gone out.
I2C_SR1, I2C_SENT = 0x4000_5414, 1 | 1 << 1 | 1 << 2 | 1 << 7
SYST_CSR, SYST_WRAPPED = 0xE000_E010, 1 << 16

# The buttons, by their pins on port A.
LEFT, RIGHT, ELEMENT, PRESET = (1 << pin for pin in range(4))

# What RAM holds until the program writes to it.
PAINT = b"\xa5"

# The seconds after which the program counts as hung.
PATIENCE = 300


class Panel:
    """An SSD1306 of 128x64 that is addressed horizontally, within one page at a time."""

    def __init__(self) -> None:
        self.memory = bytearray(PAINT * 1024)
        self.column = self.page = 0

    def receive(self, transfer: bytes) -> None:
        match list(transfer):
            case [0x78, 0x00, 0x21, first, _]:
                self.column = first
            case [0x78, 0x00, 0x22, first, last]:
                assert first == last, "a patch spans pages"
                self.page = first
            case [0x78, 0x40, *data]:
                start = self.page * 128 + self.column
                self.memory[start : start + len(data)] = data
                self.column += len(data)
            case other:
                assert other[:2] == [0x78, 0x00], f"{transfer.hex()} is no command for the panel"

    def checksum(self) -> str:
        """Of its rows, eight pixels to a byte from the high bit down."""
        bits = (self.memory[y // 8 * 128 + x] >> y % 8 & 1 for y in range(64) for x in range(128))
        return f"{zlib.crc32(int(''.join(map(str, bits)), 2).to_bytes(1024, 'big')):08x}"


class Board:
    def __init__(self, program: Path, presses: list[int]) -> None:
        """`presses` are the buttons that are down in each frame."""
        self.chip = Uc(unicorn_const.UC_ARCH_ARM, unicorn_const.UC_MODE_THUMB)
        self.chip.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M3)
        self.panel, self.transfer = Panel(), bytearray()
        self.registers: dict[int, int] = {}
        self.checksums: list[str] = []
        self.presses, self.has_read_buttons = presses, False
        self.chip.mem_map(
            FLASH, FLASH_BYTES, unicorn_const.UC_PROT_READ | unicorn_const.UC_PROT_EXEC
        )
        self.chip.mem_map(RAM, RAM_BYTES)
        self.chip.mem_write(RAM, PAINT * RAM_BYTES)
        for start, length in REGISTERS:
            self.chip.mmio_map(start, length, self.read, start, self.write, start)
        with program.open("rb") as file:
            for segment in ELFFile(file).iter_segments("PT_LOAD"):
                if segment["p_filesz"]:
                    self.chip.mem_write(segment["p_paddr"], segment.data())

    def run(self) -> None:
        stack, reset = memoryview(self.chip.mem_read(FLASH, 8)).cast("I")
        self.chip.reg_write(arm_const.UC_ARM_REG_SP, stack)
        self.chip.emu_start(reset, 0, timeout=PATIENCE * unicorn_const.UC_SECOND_SCALE)

    def stack(self) -> tuple[int, int]:
        """The most bytes that the stack has held, and the room that it has."""
        gaps = re.finditer(re.escape(PAINT) + b"{32,}", self.chip.mem_read(RAM, RAM_BYTES))
        gap = next(gaps, None)
        assert gap, "the stack has reached the statics"
        return RAM_BYTES - gap.end(), RAM_BYTES - gap.start()

    def read(self, chip: Uc, offset: int, size: int, start: int) -> int:
        address = start + offset
        if address == GPIOA_IDR:
            self.has_read_buttons = True
            return ~self.presses[len(self.checksums)] & 0xFFFF
        if address == SYST_CSR and self.has_read_buttons:
            # The frame has been sent, and the program waits for the next.
            self.has_read_buttons = False
            self.checksums.append(self.panel.checksum())
            if len(self.checksums) == len(self.presses):
                chip.emu_stop()
        ready = {RCC_CR: CLOCKS_READY, I2C_SR1: I2C_SENT, SYST_CSR: SYST_WRAPPED}
        return self.registers.get(address, 0) | ready.get(address, 0)

    def write(self, chip: Uc, offset: int, size: int, value: int, start: int) -> None:
        address = start + offset
        if address == I2C_DR:
            self.transfer.append(value)
        elif address == I2C_CR1:
            if value & I2C_STOP:
                self.panel.receive(bytes(self.transfer))
                self.transfer.clear()
            value &= ~(I2C_START | I2C_STOP)
        self.registers[address] = value


def scenario() -> list[tuple[int, str]]:
    """For each frame, the buttons that are down and the command that they should come to."""
    rest = [(0, "")]
    return [
        *[(0, "preset hourglass"), *rest * 20],
        *[(LEFT, f"rect sand {x} 0 2 1") for x in range(31, 11, -1)],
        *[(PRESET, "preset quarry"), (PRESET, ""), (ELEMENT, "")],
        *[(RIGHT, f"rect water {min(x, 62)} 0 2 1") for x in range(13, 70)],
        *rest * 100,
    ]


def simulate(binaries: Path, commands: list[str]) -> list[str]:
    frames = "".join(f"{command}\ntick 2\n" for command in commands)
    with tempfile.NamedTemporaryFile("r") as checksums:
        flags = ["--display", "ssd1306", "--no-status", "--checksums", checksums.name]
        subprocess.run(
            [binaries / "siltbox-sim", "-", *flags],
            input=f"siltbox 1\nscene sand\nsize 64 32\n{frames}".encode(),
            stdout=subprocess.DEVNULL,
            check=True,
        )
        # The simulator's first frame comes before any tick.
        return checksums.read().split()[1 : len(commands) + 1]


def main(binaries: Path, program: Path) -> None:
    frames = scenario()
    board = Board(program, [buttons for buttons, _ in frames])
    board.run()
    expected = simulate(binaries, [command for _, command in frames])
    assert len(board.checksums) == len(frames), f"it hangs in frame {len(board.checksums)}"
    for frame, pair in enumerate(zip(board.checksums, expected, strict=True)):
        assert pair[0] == pair[1], f"frame {frame} differs from the simulator's"
    assert len(set(expected)) > len(frames) // 4, "the picture hardly changes"
    used, room = board.stack()
    print(f"{len(frames)} frames as simulated, stack {used} of {room} bytes")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
