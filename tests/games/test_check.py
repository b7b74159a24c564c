"""Both games and the starter pass `gbforge check`."""

import pytest

from gbforge.pipeline.build import build
from gbforge.testing.check import check
from tests.games.shared import built_rom
from tests.support import ROOT


@pytest.mark.parametrize(("game", "frames"), [("chomp", 450), ("deeper", 400), ("starter", 150)])
def test_a_game_passes_on_both_consoles_and_drops_no_frame(tmp_path, game, frames):
    rom = build(ROOT / "rom_src" / game, tmp_path).rom if game == "starter" else built_rom(game)
    report = check(rom, frames=frames, folder=tmp_path)
    assert report.passed, "\n\n".join(map(str, report.findings))
    played = [(run.model, run.frames, run.dropped_frames) for run in report.runs]
    assert played == [("dmg", frames, 0), ("cgb", frames, 0)]
    assert all(run.most_objects_on_a_line for run in report.runs), "the input never began a game"
