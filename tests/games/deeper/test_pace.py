import pytest

from gbforge.hardware import FRAME_CYCLES
from tests.games.deeper.driver import Scene, wait_for, wait_until_shown
from tests.games.deeper.pace import frames_to_playable, meter_mob, meter_tour
from tests.games.deeper.reference import LEVELS
from tests.games.deeper.tours import GAITS


@pytest.mark.parametrize("level", LEVELS)
def test_no_frame_of_play_takes_more_than_half_of_the_cpu(playing, level):
    gb = playing(level)
    for gait in GAITS:
        meter = meter_tour(gb, gait, steps=30)
        assert not meter.dropped
        assert meter.worst.busy <= FRAME_CYCLES / 2, gait


@pytest.mark.parametrize("level", [6, 8])
def test_nor_does_one_with_every_ghost_in_the_light(playing, level):
    gb = playing(level)
    for gait in GAITS:
        assert meter_mob(gb, gait, rounds=10).worst.busy <= FRAME_CYCLES / 2, gait


def test_running_on_level_8_takes_a_quarter_of_the_cpu_at_most(playing):
    assert meter_tour(playing(8), "run", steps=100).mean <= FRAME_CYCLES / 4


def test_level_8_is_playable_within_12_frames_of_start_fades_aside(gb_open, rom):
    gb = gb_open(rom)
    wait_until_shown(gb, Scene.TITLE)
    gb.vars.start_level = 8
    title = gb.snapshot()
    for delay in range(8):
        gb.restore(title)
        gb.step(delay)
        assert frames_to_playable(gb) <= 12


def test_the_rom_is_32_kib(rom):
    assert rom.stat().st_size == 32 * 1024


@pytest.mark.parametrize("model", ["dmg", "cgb"])
def test_start_before_the_title_has_faded_in_drops_no_frame(gb_open, rom, model):
    """The level then loads with no fade to set it off at the top of a frame."""
    gb = gb_open(rom, model=model)
    gb.step(3)
    gb.hold("start")
    gb.run_to("loading_run")
    loading = gb.snapshot()
    for seed in range(40):
        gb.restore(loading)
        gb.vars.level, gb.vars.progress.last_seed = 1 + seed % 8, seed
        gb.step(1)
        with gb.meter() as meter:
            wait_for(gb, Scene.PLAYING)
        assert not meter.dropped


def test_the_title_yields_between_clearing_the_screen_and_unpacking_its_picture(gb_open, rom):
    """Where in the frame this falls is chance, so only the gap shows that no frame can drop."""
    gb = gb_open(rom)
    gb.run_to("title_run")
    gb.run_to("screen_fill")
    yields = []
    gb.hook("frame_yield", lambda: yields.append(gb.cycles))
    gb.hook("frame_next", lambda: yields.append(None))
    gb.run_to("screen_unpack")
    assert yields[-1] is None or gb.cycles - yields[-1] <= 2500
