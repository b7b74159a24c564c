import threading

from gbforge.pipeline import watch as watching
from tests.support import IDLE_MAIN, write_game


def test_watching_builds_after_each_save_and_outlives_an_error(tmp_path, monkeypatch, capsys):
    main = write_game(tmp_path, {"src/main.c": IDLE_MAIN}) / "src/main.c"
    saves = ["oops", IDLE_MAIN + "char added;"]

    def save_soon(_):
        threading.Timer(0.05, main.write_text, [saves.pop(0)]).start()

    monkeypatch.setattr(watching, "announce", save_soon)
    builds = watching.watch(tmp_path, None, None)
    symbols = next(builds).rom.with_suffix(".sym")
    assert "_added" not in symbols.read_text()
    assert not next(builds).was_current
    assert "_added" in symbols.read_text()
    assert capsys.readouterr().err.startswith(f"error: {main}:1: ")
