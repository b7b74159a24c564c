import pytest
from hypothesis import given
from hypothesis import strategies as st

from gbforge.debuginfo.info import DebugInfo
from gbforge.debuginfo.load import load_debug_info
from gbforge.debuginfo.types import Array, Integer, Pointer
from gbforge.errors import ForgeError

SYMBOL_FILES = {
    ".sym": "; by a linker\r\n00:0200 _main\r\n02:4000 _far ; note\r\n00:4100 _spilt\r\n00:c0a0 _x",
    ".noi": "DEF l__CODE 0x5\nDEF _main 0x200\nDEF _far 0x24000\nDEF _spilt 0x4100\nDEF _x 0xC0A0",
    ".map": """
_CODE                  00000200    000000A2 =         162. bytes (REL,CON)
     00000200  _main                              main
     00024000  _far      |     00004100  _spilt      |     0000C0A0  _x
""",
}

CDB = """\
M:a
F:G$main$0_0$0({2}DF,SV:S),C,0,0,0,0,0
F:Fa$tick$0_0$0({2}DF,SV:S),C,0,0,1,256,0
F:G$__func_logo$0_0$0({2}DF,SV:S),C,0,0,0,0,0
T:Fa$Node[({0}S:S$next$0_0$0({2}DG,STNode:S),Z,0,0)({2}S:S$bits$0_0$0({1}SB2$3:S),Z,0,0)]
S:G$nodes$0_0$0({0}DA0d,STNode:S),E,0,0
S:G$nodes$0_0$0({6}DA2d,STNode:S),E,0,0
S:G$wide$0_0$0({16}DA2d,SI:U),E,0,0
S:La.main$count$1_0$3({1}SC:U),E,0,0
L:G$main$0$0:200
L:Fa$tick$0$0:210
L:Fa$__str_0$0_0$0:218
L:G$__func_logo$0$0:220
L:C$a.c$7$1_0$2:200
L:C$a.c$9$1_0$2:208
L:G$nodes$0_0$0:C000
L:G$wide$0_0$0:C006
L:La.main$count$1_0$3:C016
"""


@pytest.mark.parametrize("suffix", SYMBOL_FILES)
def test_each_format(tmp_path, suffix):
    (tmp_path / "a.gb").write_bytes(b"")
    (tmp_path / "a.sym").write_text("\fASxxxx Assembler V02.00, page 1\n")
    (tmp_path / f"a{suffix}").write_bytes(SYMBOL_FILES[suffix].encode())
    debug = load_debug_info(tmp_path / "a.gb")
    assert debug.labels == {"_main": 0x200, "_far": 0x24000, "_spilt": 0x14100, "_x": 0xC0A0}
    assert [debug.describe(at) for at in (0x4103, 0x34000)] == ["spilt+0x3", "03:4000"]


@pytest.mark.parametrize(
    ("name", "message"), [("a.noi", "holds no symbols"), ("a.debug.json", "build the game again")]
)
def test_damaged_file(tmp_path, name, message):
    (tmp_path / "a.gb").write_bytes(b"")
    (tmp_path / name).write_text("{}")
    with pytest.raises(ForgeError, match=message):
        load_debug_info(tmp_path / "a.gb")


def test_functions_lines_and_types():
    debug = DebugInfo({}, CDB)
    assert [(f.name, f.start, f.end, f.static) for f in debug.functions] == [
        ("main", 0x200, 0x210, False),
        ("tick", 0x210, 0x218, True),
    ]
    assert [debug.describe(at) for at in (0x207, 0x208, 0x211)] == [
        "main (a.c:7)",
        "main (a.c:9)",
        "tick+0x1",
    ]
    node = debug.variable("nodes").type.element
    assert debug.variable("nodes").size == 6
    assert node.members["next"].type == Pointer(node)
    assert node.members["bits"].type == Integer(1, signed=True, bits=3, shift=2)
    assert debug.variable("wide").type == Array(Integer(8, signed=False, bits=64), 2)
    assert debug.variable("a.c:main.count").address == 0xC016


@given(st.lists(st.tuples(st.integers(0, len(CDB)), st.integers(0, 9), st.text("$:,{}(0DFS\n"))))
def test_a_damaged_cdb_gives_only_what_lies_in_order(edits):
    text = CDB
    for at, length, inserted in edits:
        text = text[:at] + inserted + text[at + length :]
    debug = DebugInfo({}, text)
    assert all(function.start < function.end for function in debug.routines)
    assert all(variable.size >= 0 for variable in debug.variables)
    assert debug.describe(0x208)


def test_a_function_that_runs_on_from_bank_0_into_bank_1():
    cdb = "M:a\nF:G$f$0_0$0({2}DF,SV:S),C,0,0,0,0,0\nL:G$f$0$0:3FF0\nL:C$a.c$9$1_0$2:4004\n"
    debug = DebugInfo({"_after": 0x4010, "_ram": 0xC000}, cdb)
    assert (debug.function("f").start, debug.function("f").end) == (0x3FF0, 0x4010)
    assert [debug.describe(at) for at in (0x14002, 0x14005, 0x14010)] == [
        "f+0x12",
        "f (a.c:9)",
        "after",
    ]
