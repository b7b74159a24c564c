import numpy as np
import pytest

from tests.games.chomp import spec
from tests.games.chomp.spec import BLINKY, EYES, LEFT, PINKY, RIGHT, WAITING

ROW = 15
HUES = {
    "red": lambda r, g, b: r > 200 and g < 80 and b < 80,
    "pink": lambda r, g, b: r > 200 and 100 < g < 190 and b > 180,
    "cyan": lambda r, g, b: r < 80 and g > 180 and b > 200,
    "orange": lambda r, g, b: r > 200 and 120 < g < 190 and b < 80,
    "yellow": lambda r, g, b: r > 200 and g > 200 and b < 80,
    "blue": lambda r, g, b: r < 80 and g < 110 and b > 200,
    "white": lambda r, g, b: min(r, g, b) > 230,
}


def look(stage, actor):
    """The 12x12 pixels around an actor."""
    return stage.gb.pixels[actor.y + 2 : actor.y + 14, actor.x - 6 : actor.x + 6, :3].copy()


def hue(pixels):
    counts = {
        name: sum(test(*p) for p in pixels.reshape(-1, 3).tolist()) for name, test in HUES.items()
    }
    return max(counts, key=counts.get)


def line_up(stage):
    """All four stand still in the bottom corridor."""
    stage.gb.render = True
    stage.bench_ghosts()
    for name in range(4):
        stage.put(stage.vars.ghosts[name], (4 + 3 * name, ROW), LEFT)
    stage.gb.step(5)
    return [look(stage, ghost) for ghost in stage.read().ghosts]


def test_colours(stage_at):
    stage = stage_at(model="cgb")
    assert list(map(hue, line_up(stage))) == ["red", "pink", "cyan", "orange"]
    assert hue(look(stage, stage.player)) == "yellow"
    assert hue(stage.gb.pixels[8:16, :152, :3]) == "blue"
    stage.eat_pellet()
    assert list(map(hue, line_up(stage))) == ["blue"] * 4


@pytest.mark.parametrize(("level", "flashing_seconds"), [(1, 2), (15, 0.5)])
def test_frightened_ghosts_flash_and_then_get_their_colour_back(stage_at, level, flashing_seconds):
    stage = stage_at(level, "cgb")
    line_up(stage)
    stage.eat_pellet()
    stage.gb.step(2)
    white = []
    while left := stage.vars.fright_frames:
        white += [left] * (hue(look(stage, stage.ghost(BLINKY))) == "white")
        stage.gb.step(4)
    assert max(white) == pytest.approx(60 * flashing_seconds, abs=14)
    assert len(white) < 60 * flashing_seconds / 4
    assert hue(line_up(stage)[BLINKY]) == "red"


def test_on_dmg_the_ghosts_differ_in_shape_and_fill(stage):
    ghosts = line_up(stage)
    stage.eat_pellet()
    ghosts.append(line_up(stage)[PINKY])
    for number, one in enumerate(ghosts):
        for other in ghosts[:number]:
            assert np.mean(one != other) > 0.4
            assert np.sum((one[..., 0] == 0) != (other[..., 0] == 0)) > 12


@pytest.mark.parametrize("name", range(4))
def test_eyes_look_where_the_ghost_goes(stage, name):
    line_up(stage)
    looks = set()
    for direction in spec.STEPS:
        stage.vars.ghosts[name].direction = direction
        stage.gb.step(16)
        looks.add(look(stage, stage.ghost(name))[2:9].tobytes())
    assert len(looks) == 4


def pictures_over(stage, frames, picture):
    stage.gb.render = True
    seen = set()
    for _ in range(frames):
        stage.gb.step(1)
        seen.add(picture().tobytes())
    return seen


def test_the_mouth_moves_while_standing_and_pellets_blink(empty):
    empty.park_player()
    empty.gb.step(2)
    assert len(pictures_over(empty, 16, lambda: look(empty, empty.player))) == 3
    x, y = empty.maze.find("o")
    assert len(pictures_over(empty, 32, lambda: empty.gb.pixels[8 * y + 12, 8 * x + 4])) == 2


def test_death_is_an_animation(empty):
    empty.meet(BLINKY)
    assert len(pictures_over(empty, 140, lambda: look(empty, empty.player))) >= 9


@pytest.mark.parametrize("model", ["dmg", "cgb"])
def test_a_cleared_maze_flashes(stage_at, model):
    stage = stage_at(model=model)
    stage.vars.dots_left = 0
    stage.gb.step(2)
    assert len(pictures_over(stage, 100, lambda: stage.gb.pixels[8:16, :152])) == 2


def test_points_replace_the_eaten_ghost(empty):
    empty.sweep().eat_pellet()
    empty.put_player((9, ROW))
    pictures = set()
    for name in range(4):
        empty.meet(name)
        empty.gb.step(2)
        here = [s for s in empty.gb.screen.sprites if s.y == 8 * ROW + 4]
        assert [sprite.slot for sprite in here] == [2 + 2 * name, 3 + 2 * name]
        pictures.add(look(empty, empty.player).tobytes())
        empty.thaw()
        assert empty.ghost(name).state == EYES
        empty.put_ghost(name, empty.maze.find("P"), state=WAITING)
        empty.put_player((9, ROW))
    assert len(pictures) == 4


@pytest.mark.parametrize("model", ["dmg", "cgb"])
def test_an_actor_in_the_tunnel_is_seen_but_never_over_the_panel(stage_at, model):
    stage = stage_at(model=model).bench_ghosts()
    stage.gb.render = True
    stage.gb.step(2)
    before = stage.gb.pixels.copy()
    stage.put_player((17, 7), RIGHT)
    for _ in range(36):
        stage.gb.step(1)
        changed = (stage.gb.pixels != before).any(axis=2)
        assert not changed[:, 152:].any()
    assert changed[62:74, :24].sum() > 40


def test_the_spare_column_shows_the_lives_and_the_fruit(stage_at):
    for level, fruit in [(1, 0), (5, 3)]:
        stage = stage_at(level).bench_ghosts()
        first = stage.vars.icons_TILE_ORIGIN
        for lives in (3, 4, 1):
            stage.vars.lives = lives
            stage.gb.step(24)
            column = (stage.gb.screen.tiles()[:, 19] - first).tolist()
            assert (column.count(16), column.count(8 + fruit)) == (lives, 1)


def test_the_title_shows_the_whole_cast(title):
    title.gb.step(100)
    assert len({sprite.slot // 2 for sprite in title.gb.screen.sprites}) == 5


def test_the_titles_chase_eats_the_dots_and_starts_again(title):
    def dots():
        return np.count_nonzero(title.gb.screen.tiles()[11] != title.gb.screen.tiles()[11, 19])

    title.gb.run_until(lambda: dots() == 0)
    title.gb.run_until(lambda: dots() == 18)
