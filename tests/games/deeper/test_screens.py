import numpy as np
import pytest

from tests.games.deeper.driver import (
    BESIDE_A_GHOST,
    Scene,
    arrange,
    clear_level,
    light_cell,
    pause,
    place_ghosts,
    player_cell,
    read_ghosts,
    read_maze,
    resume,
    screen_shades,
    shows,
    start_game,
    take_step,
    wait_for,
    wait_until_shown,
)
from tests.games.deeper.reference import (
    BLACK,
    DIRECTIONS,
    HATCH,
    WALL,
    Floor,
    cells_of,
    chebyshev,
    pixel_position,
    player_picture,
    routes_from,
    shades_of,
)


@pytest.fixture
def title(gb_open, rom):
    gb = gb_open(rom)
    wait_until_shown(gb, Scene.TITLE)
    return gb


def wait_for_text(gb, text):
    gb.run_until(lambda: text in gb.screen.text(), 1200)


def chart_shades(gb):
    """The shade at the middle of each cell of the pause screen's map."""
    screen, side = screen_shades(gb), gb.vars.maze_side
    return {
        (x, y): screen[69 + 2 * (x + y - side), min(80 + 4 * (x - y), 159)]
        for x in range(side)
        for y in range(side)
    }


def test_the_title_waits_with_a_blinking_prompt(title):
    prompts = set()
    for _ in range(20):
        title.step(8)
        prompts.add("PRESS START" in title.screen.text())
    assert prompts == {True, False}
    assert (title.vars.scene, title.vars.start_level) == (Scene.TITLE, 1)
    assert "SELECT FOR HELP" in title.screen.text()


@pytest.mark.parametrize("frames", [1, 6, 13, 23])
def test_start_counts_while_the_title_is_still_loading(gb_open, rom, frames):
    gb = gb_open(rom)
    gb.run_to("title_run")
    gb.step(frames)
    gb.press("start")
    wait_for(gb, Scene.PLAYING, 120)
    assert gb.vars.level == 1


def test_help_names_each_way_where_the_player_turns_to(title):
    gb = title
    gb.press("select")
    wait_until_shown(gb, Scene.HELP)
    lines = gb.screen.text().replace("JUMP", "").splitlines()
    for button, (dx, dy) in DIRECTIONS.items():
        (row,) = [row for row, line in enumerate(lines) if button.upper() in line]
        assert (lines[row].index(button.upper()) >= 10, row >= 9) == (dx - dy > 0, dx + dy > 0)
        gb.press(button)
        assert shows(screen_shades(gb), player_picture(button), 72, 50)
    floor = Floor(read_maze(gb), light_cell(gb), 2).view(pixel_position(light_cell(gb)))
    assert np.array_equal(screen_shades(gb)[48:104, 88:], floor[48:104, 88:])
    gb.press("b")
    wait_until_shown(gb, Scene.TITLE)
    assert not gb.screen.sprites


def test_pause_freezes_the_game_and_shows_the_seed(playing):
    gb = playing(3)
    arrange(gb, "###### #.P.G# ######")
    gb.vars.stamina = 50
    gb.press("left", frames=5, then=0)

    def state():
        return gb.read("player"), read_ghosts(gb), gb.vars.stamina

    before = state()
    pause(gb)
    assert f"SEED {gb.vars.level_seed:05}" in gb.screen.text()
    gb.press("right", frames=200)
    assert state() == before
    resume(gb)
    gb.run_until(lambda: player_cell(gb) == (1, 1), 11)


@pytest.mark.parametrize(("level", "radius"), [(4, 2), (8, 1)])
def test_the_map_shows_the_cells_seen_so_far(playing, level, radius):
    gb = playing(level)
    place_ghosts(gb, [])
    maze = read_maze(gb)
    (hatch,) = cells_of(maze, HATCH)
    visited = [player_cell(gb)]
    route = routes_from(maze, visited[0])[hatch][:-1]
    for part in (route[:3], route[3:]):
        for button in part:
            take_step(gb, button)
            visited.append(player_cell(gb))
        pause(gb)
        gb.run_until(lambda: any(sprite.slot == 0 for sprite in gb.screen.sprites))
        hatch_seen = any(chebyshev(hatch, cell) <= radius for cell in visited)
        marked = [visited[-1], *[hatch] * hatch_seen]
        assert [(s.x + 8, s.y + 4) for s in gb.screen.sprites[::2]] == [
            (80 + 4 * (x - y), 70 + 2 * (x + y - len(maze))) for x, y in marked
        ]
        for (x, y), shade in chart_shades(gb).items():
            if all(chebyshev((x, y), mark) > 2 for mark in marked):
                seen = any(chebyshev((x, y), cell) <= radius for cell in visited)
                assert shade == (BLACK if not seen else 2 if maze[y][x] == WALL else 1), (x, y)
        resume(gb)
    assert hatch_seen


def test_the_map_of_a_whole_largest_maze_fits_its_tiles(playing):
    gb = playing(8)
    gb.memory.write(gb.address_of("light.c:seen"), b"\1" * len(bytes(gb.vars["light.c:seen"])))
    pause(gb)
    used = (gb.vars["chart.c:next_tile"] - gb.vars.floor_art_TILE_ORIGIN) % 256
    assert 100 < used <= gb.vars.floor_art_TILE_COUNT
    assert "PAUSED" in gb.screen.text()


def test_the_death_screen_waits_and_select_leaves_for_the_title(playing):
    gb = playing(2)
    arrange(gb, BESIDE_A_GHOST)
    wait_for(gb, Scene.CAUGHT)
    wait_until_shown(gb, Scene.DEATH)
    wait_for_text(gb, "START TO RETRY")
    assert len(np.unique(gb.screen.tiles())) > 150
    gb.step(900)
    assert gb.vars.scene == Scene.DEATH
    gb.press("select")
    wait_for(gb, Scene.TITLE)


def test_going_deeper_leads_on_by_itself(playing):
    gb = playing(1)
    clear_level(gb)
    wait_until_shown(gb, Scene.DESCENT)
    assert gb.screen.text().split() == ["GOING", "DEEPER", "LEVEL", "2"]
    wait_for(gb, Scene.PLAYING)
    assert (gb.vars.level, gb.vars.maze_side, player_cell(gb)) == (2, 9, (1, 1))


def test_the_finale_tells_its_story_and_then_gives_the_title(playing):
    gb = playing(8)
    clear_level(gb)
    wait_until_shown(gb, Scene.FINALE)
    assert np.array_equal(screen_shades(gb)[:104], shades_of("finale.png"))
    for words in ("NO HATCH", "YOUR COAT", "A LIGHT WILL COME", "PRESS START"):
        gb.step(230)
        wait_for_text(gb, words)
    assert len(gb.screen.sprites) == 2
    gb.press("start")
    wait_until_shown(gb, Scene.TITLE)
    assert gb.vars.progress.deepest_level == 8


@pytest.mark.parametrize("model", ["dmg", "cgb"])
def test_every_change_of_screen_fades_through_black(gb_open, rom, model):
    gb = gb_open(rom, model=model)
    wait_until_shown(gb, Scene.TITLE)
    brightness = []
    gb.render = True
    gb.on_frame(lambda: brightness.append(gb.pixels[::2, ::2, 1].mean()))

    def expect_fade_to(scene):
        brightness.clear()
        wait_for(gb, scene) if scene == Scene.PLAYING else wait_until_shown(gb, scene)
        assert min(brightness) < 3
        assert max(brightness) < 100
        assert len({round(value, 1) for value in brightness}) >= 4

    for button, scene in [
        ("select", Scene.HELP),
        ("select", Scene.TITLE),
        ("start", Scene.PLAYING),
        ("start", Scene.PAUSED),
        ("start", Scene.PLAYING),
    ]:
        gb.press(button, frames=1, then=0)
        expect_fade_to(scene)
    arrange(gb, BESIDE_A_GHOST)
    expect_fade_to(Scene.DEATH)
    gb.press("start", frames=1, then=0)
    expect_fade_to(Scene.PLAYING)
    clear_level(gb)
    expect_fade_to(Scene.DESCENT)
    gb.press("start", frames=1, then=0)
    expect_fade_to(Scene.PLAYING)
    gb.vars.level = 8
    clear_level(gb)
    expect_fade_to(Scene.FINALE)


def test_the_deepest_level_survives_power_off_and_can_be_chosen(playing):
    gb = playing(2)
    clear_level(gb)
    wait_for(gb, Scene.DESCENT)
    gb.power_cycle()
    wait_until_shown(gb, Scene.TITLE)
    chosen = []
    for button in ["left", "right", "right", "right", "left", "right"]:
        gb.press(button)
        chosen.append(gb.vars.start_level)
    assert chosen == [1, 2, 3, 3, 2, 3]
    assert gb.screen.text().splitlines()[13].split() == ["<LV", "3"]
    gb.press("start")
    wait_for(gb, Scene.PLAYING)
    assert gb.vars.level == 3


def test_playing_an_early_level_keeps_the_record(playing):
    gb = playing(7)
    for _ in range(2):
        gb.power_cycle()
        start_game(gb, 1)
    assert gb.vars.progress.deepest_level == 7


def test_a_record_from_a_build_with_more_levels_is_cut_to_eight(title):
    title.call("save_store", bytes([12, 0, 0]), 3, 1)
    title.power_cycle()
    wait_until_shown(title, Scene.TITLE)
    assert title.vars.progress.deepest_level == 8
