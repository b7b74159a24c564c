"""Runs code in RAM one instruction at a time, so that it is watched like code in ROM.

PyBoy cannot hook HRAM, and a hook in other RAM would fight with a program that rewrites it.
So each instruction is copied to the cartridge's logo, which nothing uses after the
boot ROM, and runs there in front of a hook. Jumps are pointed at that hook and keep their
cycles, so the program's timing is unchanged.
"""

from collections.abc import Callable
from typing import NamedTuple

from gbforge.debuginfo.sm83 import CODES, decode
from gbforge.hardware import HRAM, ROM_END, VECTORS
from gbforge.testing.check.effects import is_taken
from gbforge.testing.check.findings import Site
from gbforge.testing.check.probes import Probes
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.hardware import DMA, EI
from gbforge.toolchain.header import LOGO_ADDRESS

_LONGEST_INSTRUCTION = 3
SCRATCH = range(LOGO_ADDRESS, LOGO_ADDRESS + _LONGEST_INSTRUCTION + 1)
_LANDING = SCRATCH[-1]
"""The hook that each copied instruction ends at."""
_DMA_ROUTINE_BYTES = 24
_NOP, _PUSH_BC, _RET = (CODES[text] for text in ("nop", "push bc", "ret"))


class _Step(NamedTuple):
    """An instruction that is under way."""

    site: Site
    source: Site
    """The instruction in ROM that led into RAM."""
    destination: int
    stack_word: tuple[int, int] | None
    """An address on the stack and what the real instruction would have left there."""


class RamStepper:
    def __init__(
        self,
        gb: GameBoy,
        probes: Probes,
        inspect: Callable[[Site, Site], None],
        going: Callable[[Site, int], None],
    ) -> None:
        """`inspect` sees each new instruction in RAM, and `going` where each one leads."""
        self._gb = gb
        self._rom = gb.emulator.internals.rom
        self._hram = gb.emulator.internals.high_ram
        self._memory = gb.emulator.pyboy.memory
        self._registers = gb.emulator.cpu
        self._probes = probes
        self._inspect = inspect
        self._going = going
        self._known: set[Site] = set()
        self._only_waits: dict[tuple[int, bytes], bool] = {}
        self._step: _Step | None = None
        self._hooked = False

    def forget(self) -> None:
        self._step = None

    def close(self) -> None:
        self._step_out()
        if self._step and self._registers.PC in SCRATCH:
            self._registers.PC = self._abandon(self._step, self._registers.PC)
        # Emulators are reused, so the logo goes back.
        self._rom[SCRATCH.start : SCRATCH.stop] = self._gb.rom_bytes[SCRATCH.start : SCRATCH.stop]

    def enter(self, site: Site, address: int) -> None:
        """`site`, in ROM, is about to pass control to `address`, in RAM."""
        if address >= HRAM.start and self._is_dma_routine(address):
            return
        if not self._hooked:
            self._hooked = True
            self._probes.add_at(_LANDING, self._land)
            for vector in VECTORS:
                self._probes.add_at(vector, self._step_out)
        self._step_out()
        self._start(site, site)

    def _step_out(self) -> None:
        """An interrupt that breaks into a step must return to RAM, which starts the next one."""
        top = self._registers.SP
        if self._step and self._registers.PC in VECTORS:
            resume = self._gb.emulator.word(top)
            self._store_word(top, self._abandon(self._step, resume))

    def _abandon(self, step: _Step, position: int) -> int:
        """End `step`, which has got as far as `position`, and say where the program really is."""
        self._step = None
        done = position == _LANDING
        if step.stack_word and (done != (step.site.instruction.opcode.flow == "return")):
            self._store_word(*step.stack_word)
        return step.destination if done else step.site.instruction.address

    def _is_dma_routine(self, address: int) -> bool:
        """Every game runs one each frame, and there is nothing in it to watch."""
        code = bytes(self._hram[address - HRAM.start :][:_DMA_ROUTINE_BYTES])
        # Variables follow the routine, so only the bytes up to its `ret` identify it.
        key = address, code[: code.find(_RET) + 1]
        if key not in self._only_waits:
            self._only_waits[key] = _only_waits(*key)
        return self._only_waits[key]

    def _start(self, site: Site, source: Site) -> None:
        code, self._step = self._rewritten(site, source)
        self._rom[_LANDING - len(code) : _LANDING] = bytes(code)
        self._registers.PC = _LANDING - len(code)
        self._probes.wake()

    def _rewritten(self, site: Site, source: Site) -> tuple[list[int], _Step]:
        """Code that does what `site` does in as many cycles, but always goes on to the landing."""
        instruction = site.instruction
        opcode = instruction.opcode
        top = self._registers.SP
        code = self._bytes_at(site)[: opcode.length]
        destination, stack_word = instruction.end & 0xFFFF, None
        if opcode.flow == "next" or not is_taken(instruction, self._registers):
            pass
        elif opcode.flow == "jump_hl":
            code, destination = [_NOP], self._registers.HL
        elif instruction.target is None:
            destination = self._gb.emulator.word(top)
            stack_word = top, destination
            self._store_word(top, _LANDING)
        else:
            if opcode.flow == "call":
                stack_word = top - 2 & 0xFFFF, destination
            destination = instruction.target
            by_length = ([_PUSH_BC], [code[0], 0], [code[0], _LANDING & 0xFF, _LANDING >> 8])
            code = by_length[opcode.length - 1]
        return code, _Step(site, source, destination, stack_word)

    def _land(self) -> None:
        step, self._step = self._step, None
        if step is None:
            return
        if step.stack_word:
            self._store_word(*step.stack_word)
        if step.site.instruction.code == EI:
            # The landing's hook has used up the delay.
            self._registers.IME, self._registers.ei_delay = False, 1
        address = self._registers.PC = step.destination
        self._going(step.site, address)
        if address < ROM_END:
            return
        site = Site(address, decode(bytes(self._bytes_from(address)), 0, address))
        if site not in self._known:
            self._inspect(site, step.source)
            self._known.add(site)
        self._probes.fire(site)
        self._start(site, step.source)

    def _bytes_at(self, site: Site) -> list[int]:
        instruction = site.instruction
        if instruction.code > 0xFF:
            return [0xCB, instruction.code & 0xFF]
        return [instruction.code, instruction.operand & 0xFF, instruction.operand >> 8 & 0xFF]

    def _bytes_from(self, address: int) -> list[int]:
        return [self._memory[address + offset & 0xFFFF] for offset in range(_LONGEST_INSTRUCTION)]

    def _store_word(self, address: int, value: int) -> None:
        if address >= ROM_END:
            self._memory[address] = value & 0xFF
            self._memory[address + 1 & 0xFFFF] = value >> 8


def _only_waits(address: int, code: bytes) -> bool:
    """Whether `code` stays within itself, and touches only HRAM and the DMA register."""
    offset = 0
    instruction = None
    while offset < len(code):
        instruction = decode(code, offset, address + offset)
        opcode = instruction.opcode
        access = opcode.read or opcode.write
        if opcode.flow == "jump":
            if instruction.target not in range(address, address + len(code)):
                return False
        elif opcode.flow == "next":
            allowed = (DMA, *HRAM)
            if (access and instruction.fixed_address(access) not in allowed) or "sp" in opcode.text:
                return False
        elif opcode.flow != "return":
            return False
        offset += opcode.length
    return instruction is not None and instruction.code == _RET
