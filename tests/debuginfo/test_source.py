from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gbforge.debuginfo.constants import Constants
from gbforge.debuginfo.declarations import bare_code, find_prototype, read_declaration, top_level
from gbforge.errors import ForgeError


def constants(**files):
    return Constants([(Path(f"{name}.c"), bare_code(text)) for name, text in files.items()], {})


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3 << 1 | 1", 15),
        ("-7 / 2 + -7 % 2", -4),
        ("0x10u + 010 + 0b11 + 5UL", 32),
        ("',' + '\\n'", 54),
        ("(uint8_t)-1 + (int8_t)200", 199),
        ("~0x0Fu", 0xFFF0),
        ("~0UL >> 1", 0x7FFFFFFF),
        ("-1 / 2u", 32767),
        ("1 << 15", -32768),
        ("0xFFFF + 1 + 40000 * 2", 80000),
        ("SUM * 3", 7),
        ("B > A ? !A : ~0", 1),
        ("1 /* , 2 */ + \\\n 2 // }", 3),
    ],
)
def test_expressions_as_c_reads_them(expression, value):
    code = f"#define SUM 1 + 2\nenum e {{ A, B = 5, X = {expression}\n, NEXT }};"
    assert [constants(a=code).value(name) for name in ("X", "NEXT")] == [value, value + 1]


def test_a_long_enum():
    members = ", ".join(f"E{number}" for number in range(3000))
    assert constants(a=f"enum {{ {members} }};").value("E2999") == 2999


@pytest.mark.parametrize(
    "code",
    [
        "#define X X",
        "#define X sizeof(int)",
        "#define X 1 / 0",
        "#ifdef A\n#define X 1\n#else\n#define X 2\n#endif",
        "enum { A,\n#if 0\nB,\n#endif\nC, X };",
    ],
)
def test_no_value_is_guessed(code):
    with pytest.raises(ForgeError, match="cannot tell the value of 'X'"):
        constants(a=code).value("X")


def test_one_name_in_two_files():
    found = constants(a="#define N 1\n#define A N", b="#define N 2")
    assert [found.value(name) for name in ("a.c:N", "b.c:N", "A")] == [1, 2, 1]
    with pytest.raises(ForgeError, match=r"write 'a\.c:N' or 'b\.c:N'"):
        found.value("N")


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("unsigned", "", "uint16_t"),
        ("const unsigned char *const names[4]", "names", "uint8_t *[4]"),
        ("signed long grid[2][3]", "grid", "int32_t[2][3]"),
        ("UINT8 x", "x", "uint8_t"),
        ("void (*handlers[2])(uint8_t)", "handlers", "function *[2]"),
        ("Unknown *p", "p", "void *"),
        ("Unknown u", "u", "None"),
    ],
)
def test_declarations(text, name, kind):
    declared = read_declaration(text, lambda _: None, int)
    assert (declared.name, str(declared.type)) == (name, kind)


def test_the_definition_is_preferred_to_calls_and_declarations():
    code = """
        uint8_t f(uint8_t, int);
        void g(void) { return f(1, "f(2) {"); }
        BANKREF(f)
        static uint8_t f(uint8_t b, void (*a)(int, int)) __sdcccall (0) { if (b) { g(); } }
    """
    prototype = find_prototype(top_level(bare_code(code)), "f")
    assert prototype == ("static uint8_t", ["uint8_t b", "void (*a)(int, int)"], {"__sdcccall(0)"})


PIECES = ["enum", "#define", "X", "f", "int", "1", "<<", "\n", "/*", *"{}()[],;=*-?:'\"\\"]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map(" ".join))
def test_any_text_gives_a_value_or_a_clear_error(text):
    prototype = find_prototype(top_level(bare_code(text)), "f")
    assert prototype is None or prototype.returns
    assert read_declaration(text, lambda _: None, len).name in text
    try:
        value = constants(a=f"#define X {text}").value("X")
    except ForgeError:
        return
    assert isinstance(value, int)
