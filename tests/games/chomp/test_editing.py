"""The game changes by editing assets/ alone."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from gbforge.errors import ForgeError
from gbforge.pipeline.build import build
from tests.games.chomp import spec
from tests.games.chomp.bot import Bot
from tests.games.chomp.pitch import loudest
from tests.games.chomp.referee import Referee
from tests.games.chomp.stage import Stage, begin, reach_title
from tests.games.shared import copy_game, replace

ODD_MAZES = sorted(Path(__file__).with_name("odd_mazes").glob("*.txt"))
GREEN = (0, 248, 0)


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """A ROM with a changed maze, two more mazes, a green player, and other tables and music."""
    game, assets = copy_game("chomp", tmp_path_factory.mktemp("edited"))
    replace(assets / "mazes/1-courtyard.txt", "#...#....S....#...#", "#...#..#.S.o..#...#")
    for path in ODD_MAZES:
        shutil.copy(path, assets / f"mazes/9-{path.name}")
    with Image.open(assets / "art/player.png") as image:
        pixels = image.convert("RGBA")
    body = max((count, color) for count, color in pixels.getcolors() if color[3])[1]
    pixels.putdata([(*GREEN, 255) if p == body else p for p in pixels.get_flattened_data()])
    pixels.save(assets / "art/player.png")
    replace(assets / "tuning.csv", "lives,3", "lives,9")
    replace(assets / "sound/siren.song", "D4>A4:14 ~A4>D4:14", "A5:8")
    texts = (path.read_text() for path in sorted((assets / "mazes").iterdir()))
    return build(game).rom, [spec.Maze(text) for text in texts]


def test_edits_show_in_the_rom(gb_open, edited):
    gb = gb_open(edited[0], model="cgb")
    reach_title(gb)
    begin(gb)
    stage = Stage(gb).bench_ghosts()
    assert (gb.vars.lives, gb.vars.dots_left) == (9, len(spec.MAZES[0].food) - 1)
    gb.step(60)
    assert stage.player.cell == (8, 11)
    assert gb.screenshot().getpixel((8 * 8 + 7, 12 * 8 + 4)) == GREEN
    assert loudest(gb.listen(6)) == pytest.approx(880, rel=0.01)
    gb.press("right", then=50)
    assert gb.vars.fright_frames


@pytest.mark.parametrize("number", range(len(ODD_MAZES)), ids=[path.stem for path in ODD_MAZES])
def test_any_valid_maze_is_playable(gb_open, edited, number):
    rom, mazes = edited
    gb = gb_open(rom)
    reach_title(gb)
    referee = Referee(gb, mazes)
    begin(gb, len(spec.MAZES) + 1 + number)
    stage, bot = Stage(gb, mazes), Bot(gb, mazes=mazes)
    gb.vars.lives = 99
    gb.step(600)
    bot.play(lambda state: gb.frame > 2000 or state.dots_left <= 3, max_frames=2000)
    stage.wait_for(spec.PLAYING)
    stage.thaw()
    referee.stop()

    stage.bench_ghosts().put_player(stage.maze.find("F"), spec.UP)
    steps = stage.maze.distances(stage.maze.find("P"), closed="#")
    stage.put_ghost(spec.INKY, max(steps, key=steps.get), state=spec.EYES)
    gb.run_until(lambda: stage.ghost(spec.INKY).state == spec.ROAMING)
    stage.bench_ghosts()
    assert gb.vars.level == len(spec.MAZES) + 1 + number
    bot.play(lambda state: state.scene == spec.CLEARED, max_frames=2000)
    assert gb.vars.dots_left == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("####", "#.##", "1:2: the outer wall is open here"),
        ("   B   ", "  B    ", "6:9: Blinky must start directly above the door"),
        ("I P C", "IP  C", "8:9: Pinky must start directly below the door"),
        ("#I P C#", " I P C#", "7:10: the player can walk into the ghost house"),
        ("I P C", "I#P C", "8:8: Inky must start in the house"),
        ("   F   ", "       ", "1:1: the maze has no fruit"),
    ],
)
def test_a_maze_that_ghosts_could_not_use_is_refused(tmp_path, old, new, message):
    game, assets = copy_game("chomp", tmp_path)
    replace(assets / "mazes/1-courtyard.txt", old, new)
    with pytest.raises(ForgeError, match=f"1-courtyard.txt:{message}"):
        build(game)


def test_more_dots_than_the_counter_holds_are_refused(tmp_path):
    game, assets = copy_game("chomp", tmp_path)
    house = ["SFB", "##-##", "#IPC#", "#####"]
    rows = ["#" * 19, *(row.ljust(19, ".") for row in house + [""] * 11), "#" * 19]
    rows[2:5] = [row[:-1] + "#" for row in rows[2:5]]
    (assets / "mazes/6.txt").write_text("\n".join(rows))
    with pytest.raises(ForgeError, match="264 dots and pellets, and the limit is 255"):
        build(game)


def test_waves_out_of_order_are_refused(tmp_path):
    game, assets = copy_game("chomp", tmp_path)
    replace(assets / "waves.csv", "2,7,20", "7,7,20")
    with pytest.raises(ForgeError, match="must start at 1 and never fall"):
        build(game)
