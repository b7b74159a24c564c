from gbforge.pipeline.build import measure_game
from tests.support import write_game

HEADERS = "#include <gb/gb.h>\n#include <stdint.h>\nvolatile uint8_t sink;\n"


def program(declarations="", body=""):
    return f"{HEADERS}{declarations}\nvoid main(void) {{ {body} for (;;) vsync(); }}\n"


def measured(folder, main, manifest="", files=None, backend="sdcc"):
    game = write_game(folder, {"src/main.c": main, **(files or {})}, manifest)
    return measure_game(game, backend=backend)
