"""The player's save: the cartridge's RAM, byte for byte, in NAME.sav beside the ROM."""

from pathlib import Path

from gbforge.files import read_bytes, write_whole

LARGEST_SAVE_BYTES = 2**20


class SaveFile:
    def __init__(self, rom: Path) -> None:
        self.path = rom.with_suffix(".sav")
        self._content = read_bytes(self.path, LARGEST_SAVE_BYTES) if self.path.exists() else b""
        self._last_ram = b""

    def restore(self, blank_ram: bytes) -> bytes:
        """The RAM to start with: the save, cut or filled up to the cartridge's size."""
        self._last_ram = self._content[: len(blank_ram)] + blank_ram[len(self._content) :]
        return self._last_ram

    def keep(self, ram: bytes) -> None:
        """Writes only a change, so an idle window never overwrites another one's progress."""
        if ram != self._last_ram:
            # Bytes beyond this build's RAM stay: another build or emulator may need them.
            self._content = ram + self._content[len(ram) :]
            write_whole(self.path, self._content)
            self._last_ram = ram
