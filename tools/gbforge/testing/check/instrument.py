"""Joins the probes, the tracer and the access tables to a console."""

from collections.abc import Callable

from gbforge.hardware import ROM_END
from gbforge.testing.check.accesses import Accesses
from gbforge.testing.check.findings import Reporter
from gbforge.testing.check.probes import Probes
from gbforge.testing.check.tracer import BANK_REGISTER, Block, Tracer
from gbforge.testing.gameboy import GameBoy


class Instrument:
    """Claim addresses and add inspectors, then `start()`."""

    def __init__(self, gb: GameBoy, reporter: Reporter, thorough: bool) -> None:
        self.probes = Probes(gb, thorough)
        self.accesses = Accesses(gb, self.probes)
        self.inspectors: list[Callable[[Block], None]] = [self.accesses.inspect]
        self._gb = gb
        self._tracer = Tracer(gb, self.probes, reporter, self._inspect)
        if len(gb.rom_bytes) > ROM_END:
            self.accesses.writes.claim(BANK_REGISTER, self._tracer.switch_bank)

    def start(self) -> None:
        gb = self._gb
        self._hooks = [
            gb.on_frame(self._end_frame),
            gb.on_jump(self._jumped),
            gb.keep_model("a Watch"),
        ]
        self._jumped()

    def close(self) -> None:
        for hook in self._hooks:
            hook.remove()
        if not self._gb.closed:
            self.probes.close()
            self._tracer.close()

    def _inspect(self, block: Block) -> None:
        for inspect in self.inspectors:
            inspect(block)

    def _jumped(self) -> None:
        self.probes.wake()
        self._tracer.forget()

    def _end_frame(self) -> None:
        self.probes.end_frame()
        self._tracer.end_frame()
