"""`gbforge web` in a real browser, offline."""

import base64
import hashlib
import shutil

import pytest
from playwright.sync_api import sync_playwright

from gbforge.web import emulator
from gbforge.web.page import render_page
from tests.probe_game import KEYS, read_log, write_probe
from tests.support import run_gbforge
from tests.testing.check.roms import IDLE, make_rom, with_checksums

TITLE = "</title><script>window.broken = 1</script> & Co"
BROWSER_KEYS = {"Return": "Enter", "space": "Space", "BackSpace": "Backspace"}
MBC7 = 0x22
SAVE_KEY = "gbforge/game/GAME"
SAVE = f"localStorage.getItem('{SAVE_KEY}')"
CENTRE = "document.querySelector('canvas').getContext('2d').getImageData(80, 72, 1, 1).data[1]"
LISTEN = """
window.loudest = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
  start.call(this, when);
};
"""

pytestmark = pytest.mark.skipif(
    not (emulator.is_cached() or shutil.which("npm")), reason="needs npm"
)


@pytest.fixture(scope="module")
def page_file(tmp_path_factory):
    game = write_probe(tmp_path_factory.mktemp("web"))
    result = run_gbforge("web", game, "--title", TITLE)
    assert result.returncode == 0, result.stderr
    return game / "build/game.html"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic"]
        )


def open_page(browser, page_file, **device):
    page = browser.new_context(offline=True, **device).new_page()
    page.set_default_timeout(120_000)
    page.problems = []
    page.on("pageerror", lambda error: page.problems.append(error))
    page.on(
        "request", lambda r: r.url.startswith(("file:", "blob:")) or page.problems.append(r.url)
    )
    page.add_init_script(LISTEN)
    page.goto(page_file.as_uri())
    page.wait_for_function(f"{CENTRE} > 200 && {SAVE}")
    return page


def log_after(page, presses, boots=1):
    page.wait_for_function(
        f"(s => s.charCodeAt(3) >= {presses} && s.charCodeAt(2) == {boots})(atob({SAVE}))"
    )
    return read_log(base64.b64decode(page.evaluate(SAVE)))[2]


def let_frames_pass(page):
    page.evaluate("new Promise(done => setTimeout(() => requestAnimationFrame(done), 40))")


def test_keyboard_sound_and_a_save_that_survives_reloading(browser, page_file):
    page = open_page(browser, page_file)
    assert page.title() == TITLE
    for key in KEYS:
        page.keyboard.press(
            f"Arrow{key}" if key.lower() == KEYS[key] else BROWSER_KEYS.get(key, key)
        )
        let_frames_pass(page)
        let_frames_pass(page)
    assert log_after(page, len(KEYS)) == list(KEYS.values())
    page.wait_for_function(f"{CENTRE} < 50 && window.loudest > 0.05")
    # As if an earlier build had had more RAM.
    page.add_init_script(f"localStorage.setItem('{SAVE_KEY}', btoa(atob({SAVE}) + 'more'))")
    page.reload()
    assert log_after(page, len(KEYS), boots=2) == list(KEYS.values())
    assert base64.b64decode(page.evaluate(SAVE)).endswith(b"more")
    assert page.problems == []
    page.context.close()


def test_the_later_of_two_opposite_directions_wins(browser, page_file):
    page = open_page(browser, page_file)
    page.keyboard.down("ArrowLeft")
    log_after(page, 1)
    page.keyboard.down("ArrowRight")
    log_after(page, 2)
    page.keyboard.up("ArrowRight")
    # The game sees left go down again only if it was up meanwhile.
    let_frames_pass(page)
    page.keyboard.press("x")
    page.wait_for_function(f"(s => s.charCodeAt(3 + s.charCodeAt(3)) == 16)(atob({SAVE}))")
    assert log_after(page, 3) == ["left", "right", "left", "a"]
    page.context.close()


def test_a_slow_browser_still_plays(browser, page_file):
    page = open_page(browser, page_file)
    page.evaluate(
        "() => { requestAnimationFrame = (f) => setTimeout(() => f(performance.now()), 150) }"
    )
    let_frames_pass(page)
    page.keyboard.press("x")
    assert log_after(page, 1) == ["a"]
    page.context.close()


def test_touch(browser, page_file):
    page = open_page(
        browser, page_file, has_touch=True, is_mobile=True, viewport={"width": 390, "height": 700}
    )
    buttons = ["Up", "Left", "Right", "Down", "A", "B", "Select", "Start"]
    for button in buttons:
        page.tap(f"[data-shows={button}]")
        let_frames_pass(page)
    assert log_after(page, len(buttons)) == [button.lower() for button in buttons]
    assert page.problems == []
    page.context.close()


def test_a_cartridge_that_the_emulator_lacks_is_named_on_the_page(browser, tmp_path):
    rom = bytearray(make_rom(IDLE))
    rom[0x147] = MBC7
    (tmp_path / "tilt.html").write_text(render_page(with_checksums(rom), "tilt"), "utf-8")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "tilt.html").as_uri())
        page.get_by_text("The game has stopped: No MBC controller").wait_for()


def test_the_page_credits_its_emulator_and_leaves_out_nintendos_boot_rom(page_file):
    assert "Apache License" in page_file.read_text()
    original = (emulator.cached_folder() / "boytacean_bg.wasm").read_bytes()
    start = emulator.NINTENDO_BOOT_ROMS[0][0]
    boot_rom = original[start : start + 256]
    assert hashlib.md5(boot_rom).hexdigest() == "32fbbd84168d3482956eb3c5051637f5"
    assert boot_rom[:32] not in emulator.load_emulator().wasm


def test_a_file_that_is_no_rom_is_refused(tmp_path):
    (tmp_path / "notes.gb").write_text("hello")
    result = run_gbforge("web", tmp_path / "notes.gb")
    assert result.returncode == 1
    assert "not a Game Boy ROM" in result.stderr
