"""Points, fruit, lives and levels."""

import pytest

from tests.games.chomp import spec
from tests.games.chomp.spec import CLEARED, GAME_OVER, PAUSED, PLAYING, READY, TITLE
from tests.games.chomp.stage import number_shown


def eat_up_to(stage, count, cell):
    """Makes `cell` the dot of that number."""
    stage.vars.dots_left = len(stage.maze.food) - count + 1
    stage.eat(cell)


def clear_level(stage):
    eat_up_to(stage, len(stage.maze.food), stage.maze.find("."))
    stage.wait_for(CLEARED, max_frames=1)


def test_start_opens_with_ready_and_three_lives(title):
    assert title.vars.scene == TITLE
    title.gb.press("start")
    title.wait_for(READY)
    title.gb.run_until(lambda: "READY!" in title.gb.screen.text())
    title.wait_for(PLAYING)
    state = title.read()
    assert (state.level, state.lives, state.score) == (1, 3, 0)
    assert state.dots_left == len(spec.MAZES[0].food)
    assert "READY" not in title.gb.screen.text()


def test_a_direction_pressed_during_ready_counts(title):
    title.gb.press("start", then=100)
    title.gb.press("right")
    title.wait_for(PLAYING)
    assert title.player.direction == spec.RIGHT


@pytest.mark.parametrize("dots", [70, 170])
def test_fruit_comes_for_nine_to_ten_seconds(empty, dots):
    eat_up_to(empty, empty.maze.scaled(dots) - 1, (3, 15))
    assert not empty.vars.fruit_frames
    empty.eat((2, 15))
    empty.park_player()
    x, y = empty.maze.find("F")
    empty.gb.step(8)
    assert empty.gb.screen.tiles()[y + 1, x] == empty.vars.icons_TILE_ORIGIN
    assert 9 * 60 <= 8 + empty.gb.run_until(lambda: not empty.vars.fruit_frames) <= 10 * 60
    empty.gb.step(8)
    assert empty.gb.screen.tiles()[y + 1, x] == empty.vars.mazes_TILE_FLOOR


@pytest.mark.parametrize("level", [1, 15])
def test_fruit_scores_once_and_shows_its_points_for_a_moment(stage_at, level):
    stage, points = stage_at(level).bench_ghosts().sweep(), spec.level_rules(level).fruit_points
    row = stage.maze.find("F")[1] + 1
    stage.gb.step(1)
    bare = stage.gb.screen.tiles()[row].tolist()
    stage.vars.fruit_frames = 100
    stage.eat(stage.maze.find("F"))
    stage.gb.step(10)
    assert (stage.vars.score, stage.vars.fruit_frames) == (points, 0)
    assert stage.gb.screen.text().splitlines()[row].strip() == str(points)
    stage.gb.step(120)
    assert stage.gb.screen.tiles()[row].tolist() == bare


def test_one_extra_life_at_10000(empty):
    empty.vars.score = 9980
    lives = []
    for column in (4, 3, 2):
        empty.eat((column, 15))
        lives.append(empty.vars.lives)
        empty.vars.score += 10000 * (column == 3)
    assert lives == [3, 4, 4]


def test_death_costs_a_life_and_resets_the_actors_but_not_the_dots(stage):
    start = stage.read()
    stage.gb.step(40)
    stage.vars.fruit_frames = 500
    eaten = stage.read()
    stage.lose_life(then=READY)
    stage.gb.step(4)
    now = stage.read()
    assert (now.player, now.ghosts) == (start.player, start.ghosts)
    assert (now.lives, now.fruit_frames) == (2, 0)
    assert now.dots_left == eaten.dots_left < start.dots_left
    assert "READY!" in stage.gb.screen.text()


def test_start_restarts_after_game_over(stage):
    stage.eat_pellet()
    stage.vars.lives = 1
    stage.lose_life(then=GAME_OVER)
    stage.gb.step(2)
    assert "GAME OVER" in stage.gb.screen.text()
    stage.gb.press("start")
    stage.wait_for(PLAYING)
    state = stage.read()
    assert (state.lives, state.score, state.dots_left) == (3, 0, len(stage.maze.food))
    assert stage.vars.high_score == 50


def test_game_over_leads_back_to_the_title(stage):
    stage.vars.lives = 1
    stage.lose_life(then=TITLE)
    stage.gb.run_until(lambda: "PRESS START" in stage.gb.screen.text())


def test_start_pauses_and_resumes(stage):
    stage.gb.step(20)
    stage.gb.press("start")
    moment, clock = stage.read(), stage.vars.wave_frames
    stage.gb.press("right", frames=100)
    assert (stage.read(), stage.vars.wave_frames, moment.scene) == (moment, clock, PAUSED)
    assert "PAUSE" in stage.gb.screen.text()
    stage.gb.press("start", then=10)
    assert stage.vars.scene == PLAYING
    assert stage.player != moment.player
    assert "PAUSE" not in stage.gb.screen.text()


@pytest.mark.parametrize(("level", "following"), [(1, 2), (5, 6), (254, 255), (255, 255)])
def test_the_last_dot_starts_the_next_level_refilled(stage_at, level, following):
    stage = stage_at(level)
    clear_level(stage)
    stage.gb.run_until(lambda: f"LEVEL {following}" in stage.gb.screen.text())
    stage.wait_for(PLAYING)
    maze, tiles = spec.maze_of(following), stage.gb.screen.tiles()
    assert (stage.vars.level, stage.vars.dots_left) == (following, len(maze.food))
    dots = {(x, y) for x, y in maze.symbols if tiles[y + 1, x] == stage.vars.mazes_TILE_DOT}
    assert dots == set(maze.all("."))


def test_there_are_at_least_four_different_mazes():
    assert len({frozenset(maze.corridors) for maze in spec.MAZES}) >= 4


@pytest.mark.parametrize(
    ("before", "after", "shown"),
    [
        (0, 10, 10),
        (65_530, 65_540, 65_540),
        (999_990, 1_000_000, 1_000_000),
        (9_999_990, 10_000_000, 9_999_999),
        (2**32 - 5, 2**32 - 1, 9_999_999),
    ],
)
def test_the_panel_follows_a_score_that_never_wraps(empty, before, after, shown):
    empty.vars.score = before
    empty.eat((1, 15))
    empty.gb.step(10)
    assert (empty.vars.score, empty.vars.high_score) == (after, after)
    assert (number_shown(empty.gb, 0), number_shown(empty.gb, 12)) == (shown, shown)


def test_the_demo_plays_itself_and_sets_no_record(title):
    title.wait_for(spec.DEMO)
    title.gb.step(400)
    assert title.vars.score >= 100
    title.wait_for(TITLE, max_frames=2400)
    assert (title.vars.high_score, title.vars.best_level, title.vars.score) == (0, 1, 0)


@pytest.mark.parametrize(("button", "scene"), [("start", READY), ("a", TITLE)])
def test_a_button_ends_the_demo(title, button, scene):
    title.gb.step(1000)
    assert title.vars.scene == spec.DEMO
    title.gb.press(button)
    title.wait_for(scene, max_frames=30)


def test_the_demo_ends_when_its_player_is_caught(title):
    title.gb.step(1000)
    title.vars.ghosts[0].frightened = False
    title.meet(0)
    assert 160 <= title.wait_for(TITLE) < 200
