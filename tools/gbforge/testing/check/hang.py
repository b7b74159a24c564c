"""A program that has stopped for good, told apart from one that waits.

A live program shows at least one sign every HANG_FRAMES: it reads the buttons, finishes a wait
for the next frame, runs code that it never ran before, or uses VRAM. One whose interrupts do all
the work, and that never had such a loop, may draw, play sound or move objects from them instead.
And one that only draws a picture may end in an empty loop.
"""

from collections.abc import Callable

from gbforge.debuginfo.symbols import in_rom, rom_offset
from gbforge.hardware import HRAM, VBLANK_VECTOR, WRAM
from gbforge.testing.check.accesses import Accesses
from gbforge.testing.check.findings import Reporter, Site
from gbforge.testing.check.probes import SAMPLE_FRAMES, Probes
from gbforge.testing.check.tracer import Block
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.hardware import (
    HALT,
    IE,
    IF,
    JOYP,
    JOYPAD_INTERRUPT,
    LCD_ON,
    LCDC,
    LY,
    STAT,
    VBLANK_INTERRUPT,
    WX,
)
from gbforge.testing.whereabouts import running_code

HANG_FRAMES = 600
WORK_FRAMES = 3600
"""The limit while the CPU's state keeps changing, as in a long delay or computation."""
_STACK_SAMPLE_BYTES = 32
# Those of sound and video, but for the two that change by themselves.
_OUTPUT_REGISTERS = [each for each in range(0xFF10, WX + 1) if each not in (STAT, LY)]
_FRAMES_OF_A_LOOP = 3
# Libraries also poll LY now and then, to turn the LCD off or to scroll text.
_POLLS_OF_A_LOOP = 30
_EMPTY_LOOP = b"\x18\xfe"


class HangMonitor:
    def __init__(self, gb: GameBoy, probes: Probes, accesses: Accesses, reporter: Reporter) -> None:
        self.quiet_frames = 0
        """Frames since the last sign of life."""
        self._gb = gb
        self._memory = gb.emulator.pyboy.memory
        self._probes = probes
        self._reporter = reporter
        self._probed: set[int] = set()
        self._seen: set[str] = set()
        self._frames_in_a_loop = self._polls = 0
        self._output: list[int] = []
        self._has_drawn = False
        self._states: list[int] = []
        accesses.writes.claim(JOYP, self._note("buttons"))
        # With interrupts off, a frame loop halts and then clears IF itself.
        accesses.writes.claim(IF, self._note("vblank"))
        probes.add_at(VBLANK_VECTOR, self._note("vblank"), may_rest=True)

    def forget(self) -> None:
        self.quiet_frames = self._frames_in_a_loop = self._polls = 0

    def inspect(self, block: Block) -> None:
        self._seen.add("progress")
        site = block[-1][0]
        instruction = site.instruction
        if instruction.code == HALT:
            self._sign_at(site, instruction.address, "halt")
        elif instruction.opcode.conditional and (target := instruction.target) is not None:
            loop = [reach for each, reach in block if each.instruction.address >= target]
            read = {reach.read[0] for _, reach in block if reach.read and len({*reach.read}) == 1}
            awaits_flag = (
                block[0][0].instruction.address <= target <= instruction.address
                and any(address in WRAM or address in HRAM for address in read)
                and not any(reach.write for reach in loop)
            )
            if LY in read or awaits_flag:
                way_out = instruction.end if target <= instruction.address else target
                self._sign_at(site, way_out, "poll")

    def end_frame(self, vram_users: set[bool]) -> None:
        """`vram_users` has True if a VBlank handler used VRAM, and False if other code did."""
        seen = self._seen
        looped = "buttons" in seen or {"halt", "vblank"} <= seen
        self._frames_in_a_loop += looped
        self._polls += "poll" in seen
        alive = looped or False in vram_users or bool({"poll", "progress"} & seen)
        self._has_drawn |= bool(vram_users)
        served = "vblank" in seen
        seen.clear()
        if not alive and self.quiet_frames > (0 if self._probes.thorough else SAMPLE_FRAMES):
            self._probes.wake()
            alive = self._sleeps_until_a_button() or (
                self._frames_in_a_loop <= _FRAMES_OF_A_LOOP
                and self._polls <= _POLLS_OF_A_LOOP
                and (
                    bool(vram_users) or self._output_changed() or (served and self._has_finished())
                )
            )
            self._states.append(self._state())
        self.quiet_frames = 0 if alive else self.quiet_frames + 1
        if alive:
            self._states.clear()
        elif self.quiet_frames in (HANG_FRAMES, WORK_FRAMES):
            goes_round = 2 * len(set(self._states)) < len(self._states)
            if goes_round or self.quiet_frames == WORK_FRAMES:
                self._report()

    def _state(self) -> int:
        cpu = self._gb.emulator.cpu
        stack = self._gb.memory[cpu.SP : min(cpu.SP + _STACK_SAMPLE_BYTES, 0xFFFF)]
        return hash((cpu.B, cpu.C, cpu.D, cpu.E, cpu.HL, stack))

    def _note(self, sign: str) -> Callable[..., None]:
        return lambda *_: self._seen.add(sign)

    def _sign_at(self, site: Site, address: int, sign: str) -> None:
        place = site.beside(address)
        if place not in self._probed and in_rom(site.place):
            self._probed.add(place)
            self._probes.add_at(place, self._note(sign), may_rest=True)

    def _sleeps_until_a_button(self) -> bool:
        return bool(self._memory[IE] & JOYPAD_INTERRUPT) and bool(self._gb.emulator.cpu.halted)

    def _has_finished(self) -> bool:
        place = running_code(self._gb.emulator)[0]
        return self._has_drawn and self._gb.rom_bytes.startswith(_EMPTY_LOOP, rom_offset(place))

    def _output_changed(self) -> bool:
        before = self._output
        registers = [self._memory[address] for address in _OUTPUT_REGISTERS]
        self._output = registers + list(self._gb.emulator.internals.oam)
        return bool(before) and before != self._output

    def _report(self) -> None:
        fix = "find what the loop waits for; a program that is finished should loop on vsync()"
        if not self._memory[LCDC] & LCD_ON:
            fix = "the LCD is off, so no VBlank comes: turn it on with DISPLAY_ON"
        elif not self._memory[IE] & VBLANK_INTERRUPT:
            fix = "the VBlank interrupt is off: include VBL_IFLAG in set_interrupts()"
        elif self._memory[IF] & VBLANK_INTERRUPT:
            fix = "interrupts are disabled: call enable_interrupts(), or leave the CRITICAL block"
        frames, self.quiet_frames = self.quiet_frames, 0
        self._reporter.fatal(
            "hang",
            f"for {frames:,} frames the program has not read the buttons, waited out a frame "
            "or drawn anything",
            fix,
            running_code(self._gb.emulator)[0],
        )
