import pytest

from gbforge.errors import ForgeError
from gbforge.pipeline.build import build
from gbforge.testing import GameBoy
from tests.support import BACKENDS, IDLE_MAIN, build_game, write_game

CASES = {
    "syntax": ({"src/main.c": "void main(void) {\n    int x = ;\n}\n"}, "src/main.c", 2, "syntax"),
    "missing brace": (
        {"src/main.c": "void main(void) {\n    for (;;) {\n}\n\n"},
        "src/main.c",
        3,
        "add the missing }",
    ),
    "a name of the engine's": (
        {
            "src/main.c": "#include <engine/frame.h>\nvoid main(void) { frame_next(); }\n",
            "src/a.c": "void input_poll(void) {}\n",
        },
        "src/a.c",
        None,
        "the engine has its own 'input_poll'",
    ),
    "in a header": (
        {"src/main.c": '#include "my café/a.h"\n', "src/my café/a.h": "\n\nint x = nothing;\n"},
        "src/my café/a.h",
        3,
        "nothing",
    ),
    "forgotten header": (
        {"src/main.c": "void main(void) {\n    fade_to(1);\n}\n"},
        "src/main.c",
        2,
        'add #include "engine/palette.h"',
    ),
    "misspelt constant": (
        {"src/main.c": IDLE_MAIN + "char key = J_STRAT;\n"},
        "src/main.c",
        3,
        "did you mean 'J_START'?",
    ),
    "failed assertion": (
        {"src/main.c": IDLE_MAIN + '_Static_assert(1 > 2, "too wide");\n'},
        "src/main.c",
        3,
        "too wide",
    ),
    "missing header": ({"src/main.c": '\n#include "gone.h"\n'}, "src/main.c", 2, "gone.h"),
    "misspelt header": (
        {"src/main.c": '#include "inpt.h"\n', "src/input.h": ""},
        "src/main.c",
        1,
        "mean 'input.h'",
    ),
    "assembly": (
        {"src/main.c": IDLE_MAIN, "src/fast.s": "\t.area _CODE\n\tnop\n\tld q, q, q\n"},
        "src/fast.s",
        3,
        "",
    ),
    "inline assembly": (
        {"src/main.c": 'void main(void) {\n\n    __asm__("ld q, q, q");\n}\n'},
        "src/main.c",
        3,
        "",
    ),
    "undefined": (
        {"src/main.c": "void hop(void);\nvoid hops(void) {}\nvoid main(void) {\n    hop();\n}\n"},
        "src/main.c",
        4,
        "did you mean 'hops'?",
    ),
    "defined twice": (
        {"src/main.c": IDLE_MAIN + "int lives;\n", "src/a.c": "int lives;\n"},
        "src/a.c",
        None,
        "'lives' is defined both here and in",
    ),
    "template": (
        {"src/main.c": IDLE_MAIN, "src/a.h.j2": "\n#define A {{ asets }}\n"},
        "src/a.h.j2",
        2,
        "'asets' is undefined",
    ),
    "template syntax": (
        {"src/main.c": IDLE_MAIN, "src/a.h.j2": "\n\n{% for %}\n"},
        "src/a.h.j2",
        3,
        "the template failed",
    ),
}


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("case", CASES)
def test_errors_point_at_the_users_file_and_line(tmp_path, case, backend):
    files, path, line, words = CASES[case]
    with pytest.raises(ForgeError) as caught:
        build_game(tmp_path, files, backend=backend)
    assert (caught.value.path, caught.value.line) == (tmp_path / path, line)
    assert words in str(caught.value)


def test_a_game_without_main_is_told_so(tmp_path):
    with pytest.raises(ForgeError, match="no function main"):
        build_game(tmp_path, {"src/a.c": "int x;\n"})


def test_warnings_name_the_users_file(tmp_path):
    built = build(write_game(tmp_path, {"src/main.c": "void main(void) {\n int idle;\n}\n"}))
    assert f"{tmp_path}/src/main.c:1: warning 85" in built.warnings[0]


def test_a_macro_of_game_toml_is_blamed_on_it(tmp_path):
    files = {"src/main.c": f"#define LIVES 4\n{IDLE_MAIN}"}
    (warning,) = build(write_game(tmp_path, files, "[build]\ndefines = { LIVES = 3 }")).warnings
    assert f"{tmp_path}/game.toml: note: this is the location of the previous" in warning


def test_a_file_that_includes_the_engines_header_may_replace_its_function(tmp_path):
    main = "#include <engine/frame.h>\nvoid main(void) { for (;;) frame_next(); }\n"
    own = "#include <engine/input.h>\nchar polled;\nvoid input_poll(void) { polled = 1; }\n"
    with GameBoy(build_game(tmp_path, {"src/main.c": main, "src/a.c": own})) as gb:
        gb.step(10)
        assert gb.vars.polled == 1
