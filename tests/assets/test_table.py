import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gbforge.assets.table import read_table
from gbforge.errors import ForgeError
from gbforge.project.c_language import INTEGER_RANGES
from gbforge.project.load import load_game
from tests.support import write_game

COLUMNS = 'columns = { top_speed = "uint8_t", points = "int16_t" }'
CONSTANTS = 'constants = { gravity = "int8_t", lives = { min = 1, max = 9 } }'


def read(folder, text, rules=COLUMNS):
    write_game(folder, {"t.csv": text}, f'[tables.t]\nfile = "t.csv"\n{rules}')
    return read_table(load_game(folder).manifest.tables["t"]).rows


def value(folder, text, rule):
    return read(folder, f"a;b\n{text};note\n", f"columns = {{ a = {rule} }}")[0]["a"]


@pytest.mark.parametrize(
    "text",
    [
        "top_speed,points\n80,1000\n90,-5\n",
        "\ufefftop_speed;points\r\n80;1000\r\n90;-5",
        "sep=;\nTop Speed;POINTS\n80;1 000\n90;\N{MINUS SIGN}5",
        "Levels, second draft\n\npoints\ttop_speed\tnote\n1000\t0x50\teasy, slow\n\n-5\t90\n\t\t",
        "#,top_speed,points\n1,80,1000\n2,90,-5",
        "# was,top_speed,points\ntop_speed,points\n80,1000\n90,-5",
        ',top_speed, points,\n,"80", 1000.0,\n# harder\n,+90, -5,',
    ],
)
def test_a_table_means_the_same_however_it_was_saved(tmp_path, text):
    assert read(tmp_path, text) == [
        {"top_speed": 80, "points": 1000},
        {"top_speed": 90, "points": -5},
    ]


@pytest.mark.parametrize("c_type", INTEGER_RANGES)
def test_each_type_holds_its_range_and_no_more(tmp_path, c_type):
    low, high = INTEGER_RANGES[c_type][0], INTEGER_RANGES[c_type][-1]
    assert high - low + 1 == 2 ** int(c_type.strip("uint_"))
    for number in (low, high):
        assert value(tmp_path, number, f'"{c_type}"') == number
    for number in (low - 1, high + 1):
        with pytest.raises(ForgeError, match=f"{c_type} holds {low} to {high}"):
            value(tmp_path, number, f'"{c_type}"')


@pytest.mark.parametrize(
    ("text", "rule", "stored"),
    [
        ("0.875", '{ type = "uint16_t", scale = 256 }', 224),
        ("1.125", '{ type = "uint16_t", scale = 256 }', 288),
        ("0,5", "{ scale = 60 }", 30),
        ("Green Pear", '{ choices = ["fig", "green_pear"] }', 1),
        ("YES", '"bool"', 1),
        ('"a;""b"""', '"string"', 'a;"b"'),
    ],
)
def test_values(tmp_path, text, rule, stored):
    assert value(tmp_path, text, rule) == stored


def test_constants(tmp_path):
    text = "Name,Value,Note\nLives,3,per game\ngravity,-4\n"
    assert read(tmp_path, text, CONSTANTS) == [{"gravity": -4, "lives": 3}]


def test_an_error_gives_place_value_limit_and_fix(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ForgeError) as caught:
        read(tmp_path, "points,top_speed\n1,2\n10, 300\n")
    assert str(caught.value).splitlines() == [
        "t.csv:3:5: top_speed is '300', but uint8_t holds 0 to 255",
        "    10, 300",
        "        ^",
        "  fix: change the value, or give it a wider type in game.toml",
    ]


@pytest.mark.parametrize(
    ("text", "rules", "message"),
    [
        ("", COLUMNS, "the table is empty"),
        ("top_speed,points", COLUMNS, "the table has no rows"),
        ("top_speed,pionts\n1,2", COLUMNS, ":1:11: the header has no column 'points'"),
        ("top_speed,points,points\n1,2,3", COLUMNS, ":1:18: the column 'points' is there twice"),
        ("top_speed,points\n1", COLUMNS, ":2:2: points is empty"),
        ("top_speed,points\n1,1,000", COLUMNS, ":2:5: the row has 3 cells and the header has 2"),
        ("top_speed;points\n1;1.000", COLUMNS, "could mark thousands or a fraction"),
        ("top_speed,points\n1.5,1", COLUMNS, "uint8_t holds whole numbers"),
        ("top_speed,points\nfast,1", COLUMNS, "'fast', which is not a number"),
        ("top_speed,points\n#REF!,1\n1,1", COLUMNS, "'#REF!', which is not a number"),
        ('top_speed,points,note\n1,2,"a\n3,4,b', COLUMNS, ":2:5: this quote is never closed"),
        ("name,value\nlives,0", CONSTANTS, "lives is '0', below its minimum of 1"),
        ("name,value\nlives,10", CONSTANTS, "lives is '10', above its maximum of 9"),
        ("name,value\nlives,1", CONSTANTS, "'gravity' has no value"),
        ("name,value\nlives,1\nlives,2", CONSTANTS, ":3:1: 'lives' is set twice"),
        ("name,value\ngravty,1", CONSTANTS, "did you mean 'gravity'"),
        ("a\nabc", 'columns = { a = { type = "string", max = 2 } }', "the limit is 2"),
        ("a\n1", 'columns = { int = "uint8_t" }', "'int' is a C keyword"),
        ("a\nab", 'columns = { a = { type = "string", min = 3 } }', "the minimum is 3"),
        ("a\n1", "", "either columns or constants"),
    ],
)
def test_refusals(tmp_path, text, rules, message):
    with pytest.raises(ForgeError) as caught:
        read(tmp_path, text, rules)
    assert message in str(caught.value)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("0123456789,,;\n\n.-+ex_' \"#\0²", max_size=24))
def test_any_text_gives_values_in_range_or_a_clear_error(tmp_path, text):
    try:
        rows = read(tmp_path, f"top_speed,points\n{text}")
    except ForgeError as error:
        assert str(error).endswith(f"fix: {error.fix}")  # noqa: PT017
    else:
        assert all(row["top_speed"] in range(256) and abs(row["points"]) <= 2**15 for row in rows)


def test_a_workbook_is_named_as_one(tmp_path):
    write_game(tmp_path, {"t.XLSX": b"PK\3\4\x99"}, f'[tables.t]\nfile = "t.XLSX"\n{COLUMNS}')
    with pytest.raises(ForgeError, match="export the sheet as CSV"):
        read_table(load_game(tmp_path).manifest.tables["t"])
