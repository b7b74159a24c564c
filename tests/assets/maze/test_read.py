import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gbforge.errors import ForgeError
from tests.assets.maze.support import LEGEND, MAZE, load, load_set, manifest, names

TUNNEL = "#####\n#S..#\n  .  \n#####\n"


def as_csv(text, delimiter=","):
    return "\n".join(delimiter.join(cell.strip() for cell in row) for row in text.splitlines())


def refusal(tmp_path, monkeypatch, text, **options):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ForgeError) as caught:
        load(tmp_path, text, **options)
    return str(caught.value).splitlines()


def test_symbols_become_cells_and_markers(tmp_path):
    maze = load(tmp_path, MAZE)
    assert (maze.width, maze.height, maze.start) == (7, 5, (1, 1))
    assert names(maze)[2] == ["floor", "floor", "dot", "wall", "door", "wall", "dot"]
    assert maze.positions["gem"] == [(4, 1)]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("level.txt", TUNNEL.replace(".  \n", ".\n")),
        ("level.txt", TUNNEL.replace("\n", " \t \n")),
        ("level.txt", "\ufeff" + TUNNEL.replace("\n", "\r\n")),
        ("level.txt", "\n// the first level\n\n" + TUNNEL + "\n\n"),
        ("level.txt", TUNNEL.replace("\n", "\n\n")),
        ("level.txt", TUNNEL.lower()),
        ("level.csv", as_csv(TUNNEL)),
        ("level.csv", as_csv(TUNNEL).replace(".,,", ".")),
        ("level.csv", as_csv(TUNNEL).replace("#", "Wall")),
        ("level.csv", "sep=;\n" + as_csv(TUNNEL, ";") + "\n;;;;\n"),
        ("level.TSV", as_csv(TUNNEL, "\t")),
    ],
)
def test_a_maze_means_the_same_however_it_was_saved(tmp_path, file, text):
    assert names(load(tmp_path, text, file)) == names(load(tmp_path, TUNNEL))


@pytest.mark.parametrize(
    "text",
    [
        "#####   \n#S..#   \n#.######\n#......#\n########\n",
        " ### \n#S..#\n ### \n",
    ],
    ids=["L-shaped", "round corners"],
)
def test_stripping_trailing_spaces_changes_nothing(tmp_path, text):
    stripped = "\n".join(map(str.rstrip, text.split("\n")))
    assert names(load(tmp_path, stripped)) == names(load(tmp_path, text))


@pytest.mark.parametrize(
    ("file", "text"),
    [("level.txt", "#####\n#S..#\n\n#####\n"), ("level.csv", as_csv("#####\n#S..#\n     \n#####"))],
)
def test_an_empty_row_that_could_be_a_corridor_needs_a_height(tmp_path, monkeypatch, file, text):
    lines = refusal(tmp_path, monkeypatch, text, file=file)
    assert lines[0].startswith(f"{file}:3: this empty row may be a stray one, or a corridor")
    assert "height = 4" in lines[-1]
    corridor = names(load(tmp_path, "#####\n#S..#\n     \n#####\n"))
    assert corridor[2] == ["floor"] * 5
    for height, rows in ((4, corridor), (3, corridor[:2] + corridor[3:])):
        options = f'wrap = "horizontal"\nheight = {height}'
        assert names(load(tmp_path, text, file, options=options)) == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "#####\n#S..#\n#..#\n#####",
            [
                "level.txt:3:5: the row has 4 cells and the maze 5",
                "    #..#",
                "        ^",
                "  fix: add 1, or if it ends in a tunnel, open the tunnel's other end",
            ],
        ),
        (
            "#####\n#S...#\n#...#\n#####",
            [
                "level.txt:2:6: the row has 6 cells and the maze 5",
                "    #S...#",
                "         ^",
                "  fix: remove 1",
            ],
        ),
        (
            "#####\n#S?.#\n#####",
            [
                "level.txt:2:3: '?' is not in the legend",
                "    #S?.#",
                "      ^",
                "  fix: use one of '#' (wall), '.' (dot), 'o' (gem), ' ' (floor), 'S' (start), "
                "'-' (door), 'H' (home), or add it to the legend in game.toml",
            ],
        ),
        (
            "#####\n#...#\n#####",
            [
                "level.txt:1:1: the maze has no start ('S') and needs 1",
                "    #####",
                "    ^",
                "  fix: put 'S' in a cell",
            ],
        ),
        (
            "#####\n#S.S#\n#####",
            [
                "level.txt:2:4: the maze has 2 start ('S') and the limit is 1",
                "    #S.S#",
                "       ^",
                "  fix: remove this one or the one at line 2, column 2",
            ],
        ),
        (
            "#####\n#S-.#\n#####",
            [
                "level.txt:2:4: this dot cannot be reached from the start",
                "    #S-.#",
                "       ^",
                "  fix: open a way to it, or remove it",
            ],
        ),
        (
            "#####\n S..#\n#####",
            [
                "level.txt:2:1: this tunnel has one end: the opposite edge has wall",
                "     S..#",
                "    ^",
                "  fix: open the cell at the opposite edge too, or close this one",
            ],
        ),
    ],
    ids=["short", "long", "symbol", "no start", "two starts", "unreachable", "tunnel"],
)
def test_errors_show_the_row(tmp_path, monkeypatch, text, message):
    assert refusal(tmp_path, monkeypatch, text) == message


@pytest.mark.parametrize(
    ("text", "options", "first_line"),
    [
        ("#####\n#S.. \n#####", 'wrap = "both"', "2:5: this tunnel has one end"),
        ("##.##\n#S..#\n#####", 'wrap = "vertical"', "1:3: this tunnel has one end"),
        ("######\n#Sooo#\n######", "", "2:5: the maze has 3 gem ('o') and the limit is 2"),
        ("###\n#S#\n###", "width = 2", "1:3: the row has 3 cells and the maze 2"),
        ("###\n#S#\n###", "height = 4", "3:1: the maze has 3 rows and must have 4"),
        ("S" + "." * 255, "", "1: a maze has at most 255 rows of 255 cells"),
        ("\n \n", "", " the maze is empty"),
    ],
)
def test_limits(tmp_path, monkeypatch, text, options, first_line):
    lines = refusal(tmp_path, monkeypatch, text, options=options)
    assert lines[0].startswith(f"level.txt:{first_line}")


def test_a_csv_error_points_at_the_cell(tmp_path, monkeypatch):
    lines = refusal(tmp_path, monkeypatch, '#,#,#\n"#", S, wal\n', file="level.csv")
    assert lines[:3] == [
        "level.csv:2:9: 'wal' is not in the legend",
        '    "#", S, wal',
        "            ^",
    ]


@pytest.mark.parametrize(("file", "cause"), [("m.ods", "a workbook"), ("m.png", "a picture")])
def test_a_file_that_is_not_text_is_named(tmp_path, monkeypatch, file, cause):
    assert f"this is {cause}" in refusal(tmp_path, monkeypatch, b"\x89", file=file)[0]


def test_a_folder_gives_its_mazes_in_natural_order(tmp_path):
    files = {f"all/{name}": MAZE for name in ("m10.txt", "M2.txt", ".m1.txt", "notes.md")}
    mazes = load_set(tmp_path, files, manifest("all")).data.mazes
    assert [maze.path.name for maze in mazes] == ["M2.txt", "m10.txt"]


def test_a_list_keeps_its_order(tmp_path):
    toml = f'[mazes.level]\nfiles = ["b.txt", "a.txt"]\n{LEGEND}'
    mazes = load_set(tmp_path, {"a.txt": "S.", "b.txt": "S.."}, toml).data.mazes
    assert [maze.width for maze in mazes] == [3, 2]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('"x" = { name = "dot" }', "two symbols are named 'dot' but differ"),
        ('"x" = { name = "a b" }', "'a b' is not a C name"),
        ('"x" = { name = "width" }', "'width' is taken"),
        ('"x" = { name = "x", joins = ["y"] }', "joins 'y', which is not in the legend"),
        ('"x" = { name = "x", start = true }', "one kind with start = true, and has 2"),
        ('"x" = { name = "x", solid = true, way = true }', "'x' is solid"),
    ],
)
def test_a_legend_that_contradicts_itself_is_refused(tmp_path, line, message):
    with pytest.raises(ForgeError, match=message):
        load(tmp_path, MAZE, legend=LEGEND + line)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    text=st.text('##.. S-Ho\n\n,;"\t/\0é', max_size=40),
    file=st.sampled_from(["level.txt", "level.csv"]),
    wrap=st.sampled_from(["none", "both"]),
)
def test_any_text_gives_a_rectangle_or_a_clear_error(tmp_path, text, file, wrap):
    try:
        maze = load(tmp_path, text, file, options=f'wrap = "{wrap}"')
    except ForgeError as error:
        assert str(error).endswith(f"fix: {error.fix}")  # noqa: PT017
    else:
        assert {len(row) for row in maze.grid} == {maze.width}
        assert len(maze.positions["dot"]) <= text.count(".")
