import pytest

from gbforge.debuginfo.flow import reachable
from tests.games.chomp import spec
from tests.games.chomp.stage import reach_title


def records_after_power_off(gb):
    gb.power_cycle()
    gb.run_to("title_run")
    return gb.vars.high_score, gb.vars.best_level


@pytest.mark.parametrize("model", ["dmg", "cgb"])
def test_any_ram_boots_to_the_same_game(gb_open, rom, model):
    outcomes = set()
    for seed in (None, 2, 3):
        with gb_open(rom, model=model, ram_seed=seed) as gb:
            reach_title(gb)
            assert (gb.vars.high_score, gb.vars.best_level, gb.vars.start_level) == (0, 1, 1)
            title = gb.screenshot().tobytes()
            gb.press("start", then=400)
            outcomes.add((title, gb.screenshot().tobytes(), gb.vars.score))
    assert len(outcomes) == 1


def test_records_survive_power_off_in_the_middle_of_a_game(stage_at):
    stage = stage_at(3)
    stage.vars.score = 4000
    stage.eat_pellet()
    stage.sweep().gb.step(20)
    assert records_after_power_off(stage.gb) == (4050, 3)
    reach_title(stage.gb)
    assert "0004050" in stage.gb.screen.text()


def test_a_lower_score_and_level_leave_the_records(stage):
    stage.vars.high_score, stage.vars.best_level = 9000, 4
    stage.gb.step(60)
    assert stage.vars.score > 0
    assert records_after_power_off(stage.gb) == (9000, 4)


def test_a_power_cut_at_any_instruction_of_a_save_leaves_the_old_or_the_new(empty, gb_open, rom):
    gb = empty.gb
    empty.park_player()
    for old, new in [((0, 1), (0x01020304, 7)), ((0x01020304, 7), (0x0A0B0C0D, 200))]:
        gb.vars.high_score, gb.vars.best_level = new
        batteries = {}
        hooks = [
            gb.hook(address, lambda batteries=batteries: batteries.setdefault(gb.battery))
            for address in reachable(gb.debug.rom, [gb.address_of("save_store")])
        ]
        gb.step(10)
        for hook in hooks:
            hook.remove()
        loaded = []
        for battery in batteries:
            with gb_open(rom, battery=battery) as revived:
                loaded.append(records_after_power_off(revived))
        assert len(loaded) > 5
        assert (loaded[0], loaded[-1], set(loaded)) == (old, new, {old, new})


def test_left_and_right_choose_among_the_levels_reached(title):
    title.gb.press("right")
    assert title.vars.start_level == 1
    title.vars.best_level = 3
    chosen = []
    for button in ["left", "right", "right", "right", "left"]:
        title.gb.press(button)
        chosen.append(title.vars.start_level)
    assert chosen == [1, 2, 3, 3, 2]
    assert "<LV  2>" in title.gb.screen.text()
    title.gb.press("start")
    title.wait_for(spec.PLAYING)
    assert title.vars.level == 2
