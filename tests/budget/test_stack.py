"""The bound against the depth that the emulator reaches."""

import pytest

from gbforge.budget.enforce import problems
from gbforge.pipeline.build import build
from gbforge.testing import GameBoy
from tests.budget.support import measured, program
from tests.support import BACKENDS

PRELUDE = """
#include <stdio.h>
#include <string.h>
#define LOCALS(n) volatile uint8_t locals[n]; locals[0] = sink; locals[n - 1] = 1
#define DEEP(name, n) void name(void) { LOCALS(n); }
"""
FAR = """#pragma bank 255
#include <gb/gb.h>
uint8_t further(uint8_t a) BANKED { volatile uint8_t b[150]; b[0] = a; return b[0]; }
uint8_t far(uint8_t a, uint16_t b) BANKED { return further(a) + b; }
"""
WRAPPED = """.area _CODE
_wrapped::
    call wrapped
    ret
wrapped::
    call wrap
    jp _deep
wrap: pop bc
    add sp, #-100
    call 1$
    add sp, #100
    ret
1$: push bc
    ret
"""
HOP = """#pragma bank 2
#include <gb/gb.h>
#include <gbdk/far_ptr.h>
typedef void (*Far)(void) BANKED;
void inner(void) BANKED { volatile uint8_t b[99]; b[0] = 1; }
void outer(void) BANKED { FAR_CALL(to_far_ptr(inner, 2), Far); vsync(); }
void hop(void) BANKED { FAR_CALL(to_far_ptr(outer, 2), Far); vsync(); }
"""
MIXED = "typedef void (*Hook)(void); DEEP(deep, 150) DEEP(small, 5) volatile Hook other = deep;"
EXTRAS = {"src/hop.c": HOP, "src/far.c": FAR, "src/wrapped.s": WRAPPED}
# By kind: declarations, main's body, game.toml, and a function that the deepest chain must hold.
PROGRAMS = {
    "large frames, tail calls and a switch": (
        """DEEP(deep, 700) DEEP(shallow, 10)
        void pick(uint8_t n) { switch (n) { case 0: sink = 4; break; case 1: shallow(); break;
            case 2: sink = 9; break; case 3: sink = 7; break; case 4: sink = 2; break;
            case 5: deep(); break; case 6: sink = 77; } }
        long sum(long a, long b, long c) { LOCALS(5); pick(a); return a * b / c; }""",
        "for (uint8_t i = 0; i < 7; i++) sum(i, 2, 3);",
        "",
        "deep",
    ),
    "pointers that pop arguments": (
        """int small(int a, int b, int c) { return a + b + c; }
        int large(int a, int b, int c) { LOCALS(90); return a - b - c; }
        int (*const table[])(int, int, int) = {small, large};
        int (*chosen)(int, int, int) = small;
        int twice(int a, int b, int c) { return chosen(a, b, c) + chosen(c, b, a); }""",
        "for (uint8_t i = 0; i < 2; i++) { chosen = table[i]; sink = twice(1, 2, 3); }",
        "",
        "large",
    ),
    "a pointer argument called twice with a byte on the stack": (
        """void copy(const uint8_t *p, uint8_t x, uint8_t y) { LOCALS(70); sink = p[x] + y; }
        const uint8_t map[4], attributes[4];
        void both(void (*f)(const uint8_t *, uint8_t, uint8_t), uint8_t x, uint8_t y) {
            uint16_t at = y * 20 + x;
            f(map + at, x, y);
            if (sink) { vsync(); f(attributes + at, x, y); vsync(); } }""",
        "for (uint8_t i = 0; i < 3; i++) both(copy, i, 0);",
        "",
        "copy",
    ),
    "pointers behind pointers are not recursion": (
        """typedef struct Actor { uint8_t x; void (*act)(struct Actor *); } Actor;
        void walk(Actor *a) { LOCALS(120); a->x++; printf("%d", a->x); }
        const Actor walker = {1, walk};
        Actor actors[4];
        Actor *slot(uint8_t i) { return &actors[i]; }
        void spawn(Actor *a, const Actor *kind) { *a = *kind; }
        void enter(void) { spawn(slot(sink & 1), &walker); }
        void play(void) { for (Actor *a = actors; a != actors + 4; a++) if (a->act) a->act(a); }
        typedef struct { void (*enter)(void), (*update)(void); } Scene;
        const Scene scenes[] = {{enter, play}, {play, enter}};
        const Scene *scene;
        void each(void (*f)(void)) { f(); sink = 0; }""",
        "scene = &scenes[sink]; scene->enter(); each(scene->update);",
        "",
        "walk",
    ),
    "a pointer kept at a numeric address": (
        "DEEP(deep, 200)\ntypedef void (*Hook)(void); Hook *where(void) { return (Hook *)0xFFF0; }",
        "*where() = deep; (*where())();",
        "",
        "deep",
    ),
    "a pointer chosen just before its use": (
        MIXED
        + """volatile Hook first = small, second = deep;
        void go(void) { LOCALS(100); (sink ? first : second)(); sink = 0; }
        void also(void) { (sink ? second : first)(); sink = 0; }""",
        "other(); go(); also();",
        "",
        "go",
    ),
    "a pointer that is read at a numeric address on one path": (
        MIXED + "void go(void) { LOCALS(100); (sink ? small : *(Hook *)0xFFF0)(); sink = 0; }",
        "*(Hook *)0xFFF0 = deep; other(); go();",
        "",
        "go",
    ),
    "a pointer copied through a variable of one byte": (
        MIXED
        + """Hook hook = small; uint8_t byte;
        void copy(uint8_t *to, uint8_t *from) { byte = *from; vsync(); *to = byte; }
        void go(void) { LOCALS(100); hook(); sink = 0; }""",
        "for (uint8_t i = 0; i < 2; i++) copy((uint8_t *)&hook + i, (uint8_t *)&other + i);"
        "other(); go();",
        "",
        "go",
    ),
    "a mapper's register at an address inside a switch": (
        "volatile uint8_t __at(0x220) bank; DEEP(deep, 200) void pick(uint8_t n) { switch (n) {"
        + "".join(f"case {n}: sink += {n}; break;" for n in range(30))
        + "case 30: deep(); sink = 1; } }",
        "pick(30);",
        "",
        "deep",
    ),
    "longjmp": (
        """#include <setjmp.h>
        jmp_buf back; DEEP(deep, 120) void fail(void) { LOCALS(60); longjmp(back, 1); }""",
        "if (setjmp(back)) deep(); else fail();",
        "",
        "deep",
    ),
    "assembly that resumes its caller deeper": (
        "DEEP(deep, 50) void wrapped(void);",
        "wrapped();",
        "",
        "deep",
    ),
    "banked calls": (
        "uint8_t far(uint8_t a, uint16_t b) BANKED;",
        "sink = far(1, 2);",
        "",
        "further",
    ),
    "far calls within far calls": ("void hop(void) BANKED;", "hop();", "", "inner"),
    "declared recursion": (
        """int odd(int n, int a, int b);
        int even(int n, int a, int b) { LOCALS(9); return n ? odd(n - 1, b, a) + 1 : a; }
        int odd(int n, int a, int b) { LOCALS(20); return even(n, a, b) + 1; }""",
        "sink = even(11, 1, 2);",
        "[budget]\nrecursion = { even = 12 }",
        "even",
    ),
    "nested interrupts": (
        """void frame(void) { LOCALS(60); }
        void timer(void) { LOCALS(80); set_interrupts(VBL_IFLAG); vsync(); sink = 1; }
        void wait(void) { LOCALS(100); set_interrupts(VBL_IFLAG | TIM_IFLAG); while (!sink) {} }""",
        "CRITICAL { add_VBL(frame); add_TIM(timer); } TAC_REG = 4; wait();",
        "",
        "timer",
    ),
}


def depth_reached(rom, floor):
    """RAM starts as noise, so the stack has been wherever that has changed."""
    with GameBoy(rom, ram_seed=1) as gb:
        before = gb.memory[floor:0xE000]
        gb.step(40)
        after = gb.memory[floor:0xE000]
    return len(before) - next(at for at in range(len(before)) if before[at] != after[at])


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("kind", PROGRAMS)
def test_the_bound_covers_the_emulator_and_stays_close(tmp_path, kind, backend):
    declarations, body, manifest, deepest = PROGRAMS[kind]
    files = {name: text for name, text in EXTRAS.items() if name[4:-2] + "(" in declarations}
    report = measured(tmp_path, program(PRELUDE + declarations, body), manifest, files, backend)
    assert problems(report) == []
    stack = report.memory["stack"]
    reached = depth_reached(build(tmp_path, backend=backend).rom, 0xE000 - stack.capacity)
    assert deepest in [frame.name for frame in stack.parts]
    assert reached <= stack.used <= reached + (250 if kind == "nested interrupts" else 60)


@pytest.mark.parametrize(
    ("declarations", "cycle"),
    [
        ("void f(void) { if (sink--) f(); sink++; }", "f > f"),
        (
            "void f(void); void g(void) { if (sink) f(); sink++; } void f(void) { g(); sink--; }",
            "f > g > f",
        ),
        (
            """struct S { void (*next)(void); } s; void set(struct S *p, void (*n)(void));
            void f(void) { set(&s, f); if (sink) s.next(); sink++; }
            void set(struct S *p, void (*n)(void)) { p->next = n; }""",
            "f > f",
        ),
    ],
)
def test_recursion_needs_a_declared_bound(tmp_path, declarations, cycle):
    report = measured(tmp_path, program(declarations, "f();"))
    [fault] = problems(report)
    assert fault.message.endswith(f"(main.c) is recursive and has no declared bound: {cycle}")
    assert f"recursion = {{ {cycle[0]} = 8 }}" in fault.fix
    assert "stack" not in report.memory


def test_assembly_without_a_bound_can_be_declared(tmp_path):
    files = {"src/spin.s": ".area _CODE\n_spin::\n1$: push af\n dec a\n jr nz, 1$\n jp _reset\n"}
    main = program("void spin(void);", "spin();")
    [fault] = problems(measured(tmp_path, main, files=files))
    assert fault.message == "Stack: 'spin' (spin.s) has no bound: it pushes in a loop"

    report = measured(tmp_path, main, "[budget]\nstack_use = { spin = 512 }", files)
    assert ("spin", 512) in [(frame.name, frame.size) for frame in report.memory["stack"].parts]

    report = measured(tmp_path, main, "[budget]\nstack_use = { spinn = 512 }", files)
    assert problems(report)[0].fix == "did you mean 'spin'?"
