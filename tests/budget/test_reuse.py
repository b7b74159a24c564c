"""A report that reuses the last call graph equals one made from scratch."""

from unittest import mock

from gbforge.budget.measure import measure
from gbforge.budget.stack import analysis
from tests.budget.support import measured, program

SOURCE = """
void run(void);
const uint8_t data[] = {1, 2};
void small(void) { sink = data[sink]; }
void large(void) { volatile uint8_t a[90]; a[0] = 1; }
void (*hook)(void) = small;
void work(void) { volatile uint8_t b[10]; b[0] = 1; small(); sink = 3; }
void aim(void) { sink = 4; }
void run(void) { hook(); sink = 5; }
"""
# What to replace, its replacement, and whether the edit needs the whole analysis again.
EDITS = [
    ("{1, 2}", "{1, 2, 3, 4, 5}", False),
    ("sink = 3;", "sink += 7;", False),
    ("b[10]", "b[50]", False),
    ("= small;", "= large;", True),
    ("= large;", "= small;", True),
    ("sink = 4;", "hook = large;", True),
    ("hook = large;", "hook = work;", True),
    ("a[90]", "a[95]", False),
    ("small(); sink", "large(); sink", False),
    ("a[95]", "a[99]", False),
    ("void work(", "void spare(void) { volatile uint8_t c[200]; c[0] = 1; } void work(", False),
    ("large(); sink", "spare(); sink", False),
    ("c[0] = 1;", "c[0] = 1; hook = spare;", True),
    ("spare(); sink", "sink", True),
    ("sink += 7;", "spare();", True),
    ("hook = spare;", "", True),
    ("b[0] = 1; spare();", "b[0] = 1;", False),
    ("void spare(", "void idle(", False),
    ("hook = work;", "hook = run;", True),
]


def test_each_edit_gives_the_report_of_a_clean_build(tmp_path):
    source = SOURCE
    measured(tmp_path, program(source, "work(); aim(); run();"))
    depths = []
    for old, new, analysed in EDITS:
        assert source.count(old) == 1
        source = source.replace(old, new)
        with (
            mock.patch("gbforge.budget.measure.measure", wraps=measure) as stage,
            mock.patch.object(analysis, "analyse", wraps=analysis.analyse) as analyse,
        ):
            report = measured(tmp_path, program(source, "work(); aim(); run();"))
        assert analyse.called == analysed, new
        assert report == measure(*stage.call_args.args[:3]), new
        depths.append(report.memory["stack"].used if report.fits else None)
    assert (depths[2] - depths[1], depths[-1]) == (40, None)


def test_a_function_that_is_jumped_to_counts_with_its_new_frame(tmp_path):
    """SDCC calls a function that never returns without pushing a return address."""
    source = """NORETURN void stop(void) { volatile uint8_t a[%d]; for (;;) a[0] = 1; }
    void check(void) { volatile uint8_t b[9]; b[0] = 1; if (sink) stop(); }"""
    reports = [measured(tmp_path, program(source % size, "check();")) for size in (20, 90)]
    assert reports[1].memory["stack"].used - reports[0].memory["stack"].used == 70


def test_a_pointer_is_still_watched_after_it_moves_to_another_file(tmp_path):
    main = program("void run(void); void aim(void);", "aim(); run();")
    declared = "void small(void); void large(void); extern void (*hook)(void);\n"
    hook = "void (*hook)(void);"
    files = {
        "src/run.c": declared + "void run(void) { hook = small; hook(); }",
        "src/all.c": "void small(void) {} void large(void) { volatile char a[90]; a[0] = 1; }",
    }
    for first, second, aim in ((hook, "", ""), ("", hook, ""), ("", hook, "hook = other;")):
        files["src/first.c"] = f"char one; {first}"
        files["src/second.c"] = f"char two; {second}"
        files["src/aim.c"] = (
            f"{declared} void (*other)(void) = large; volatile char x;"
            f"void aim(void) {{ x = 1; {aim} }} "
        )
        with mock.patch.object(analysis, "analyse", wraps=analysis.analyse) as analyse:
            measured(tmp_path, main, files=files)
        assert analyse.called


def test_a_damaged_call_graph_is_made_again(tmp_path):
    report = measured(tmp_path, program(SOURCE, "run();"))
    [stored] = tmp_path.glob("build/*/call-graph")
    stored.write_bytes(stored.read_bytes()[:-9])
    assert measured(tmp_path, program(SOURCE, "run();")) == report
