import functools
import hashlib
import http.server
import io
import os
import platform
import shutil
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from gbforge.errors import ForgeError
from gbforge.resources import cache_folder
from gbforge.toolchain import debian, install
from gbforge.toolchain.discover import choose_backend
from tests.support import IDLE_MAIN, run_gbforge, write_game


def fake_compiler(version):
    """The files that an installation of either kind is recognised by."""
    banner = f"#!/bin/sh\necho 'SDCC : sm83 TD- {version} #1 (Linux)'\n".encode()
    libraries = ("lib/sm83/sm83.lib", "lib/gb/gb.lib", "share/sdcc/lib/sm83/sm83.lib")
    return {"bin/sdcc": banner, "bin/lcc": banner} | dict.fromkeys(libraries, b"")


def put_compiler(home, version):
    for name, content in fake_compiler(version).items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(content)
        (home / name).chmod(0o755)
    return home


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """No compiler, an empty cache, no apt and no archive to fetch."""
    monkeypatch.delenv("GBDK_HOME", raising=False)
    monkeypatch.setenv("GBFORGE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    monkeypatch.setattr(install, "GBDK_ARCHIVES", {})


@pytest.fixture
def release(bare_machine, monkeypatch):
    """A local server that stands in for GBDK's release page."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in fake_compiler("4.5.1").items():
            entry = tarfile.TarInfo(f"gbdk/{name}")
            entry.size, entry.mode = len(content), 0o755
            archive.addfile(entry, io.BytesIO(content))

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests += 1
            self.send_response(200)
            self.send_header("Content-Length", str(len(server.archive)))
            self.end_headers()
            self.wfile.write(server.archive[: server.cut_at])

        def log_message(self, *_):
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.archive, server.requests, server.cut_at = packed.getvalue(), 0, None
    pinned = ("gbdk.tar.gz", hashlib.sha256(server.archive).hexdigest())
    monkeypatch.setattr(install, "GBDK_ARCHIVES", {(platform.system(), platform.machine()): pinned})
    monkeypatch.setattr(install, "GBDK_RELEASE", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=functools.partial(server.serve_forever, 0.01), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def test_the_archive_is_installed_once_however_many_builds_ask(release, tmp_path, capsys):
    with ThreadPoolExecutor(4) as pool:
        backends = set(pool.map(lambda _: choose_backend(), range(4)))
    assert backends == {choose_backend()}
    assert backends.pop().home == tmp_path / "cache/compilers/gbdk"
    assert release.requests == 1
    assert capsys.readouterr().err.count("Installing GBDK") == 1


def test_an_altered_archive_is_not_installed(release, tmp_path):
    release.archive += b"\0"
    with pytest.raises(ForgeError, match="does not have the expected SHA-256"):
        choose_backend()
    assert [path.name for path in tmp_path.glob("cache/compilers/*") if path.is_dir()] == []


def test_a_broken_download_leaves_nothing_and_the_next_try_works(release, tmp_path):
    release.cut_at = 100
    with pytest.raises(ForgeError):
        choose_backend()
    assert not (tmp_path / "cache/compilers/gbdk").exists()
    release.cut_at = None
    assert choose_backend().name == "gbdk"


def test_a_damaged_installation_is_replaced(release):
    (choose_backend().home / "bin/sdcc").unlink()
    assert choose_backend().sdcc_version == "4.5.1 #1"
    assert release.requests == 2


def test_with_an_old_sdcc_and_no_network_the_error_says_what_to_install(
    release, tmp_path, monkeypatch
):
    release.shutdown()
    release.server_close()
    home = put_compiler(tmp_path / "old", "4.2.0")
    (home / "bin/lcc").unlink()
    monkeypatch.setenv("PATH", str(home / "bin"))
    with pytest.raises(ForgeError) as caught:
        choose_backend()
    for words in (
        "SDCC 4.2.0 #1 is not used",
        "cannot download",
        "set GBDK_HOME",
        "SDCC 4.5 or newer",
    ):
        assert words in str(caught.value)


def test_the_order_of_choice(bare_machine, tmp_path, monkeypatch):
    cached = put_compiler(tmp_path / "cache/compilers/sdcc", "4.5.0")
    assert choose_backend().home == cached
    on_path = put_compiler(tmp_path / "on path", "4.10.0")
    monkeypatch.setenv("PATH", str(on_path / "bin"))
    assert (choose_backend().name, choose_backend().home) == ("gbdk", on_path)
    named = put_compiler(tmp_path / "named", "4.5.1")
    monkeypatch.setenv("GBDK_HOME", str(named))
    assert choose_backend().home == named
    assert (choose_backend("sdcc").name, choose_backend("sdcc").home) == ("sdcc", on_path)


def test_an_unusable_gbdk_home_is_an_error_rather_than_ignored(bare_machine, tmp_path, monkeypatch):
    put_compiler(tmp_path / "cache/compilers/sdcc", "4.5.0")
    monkeypatch.setenv("GBDK_HOME", str(put_compiler(tmp_path / "old", "4.4.1")))
    with pytest.raises(ForgeError, match=r"GBDK_HOME: GBDK with SDCC 4\.4\.1 #1 is not used"):
        choose_backend()
    doctor = run_gbforge("doctor")
    assert doctor.returncode == 1
    assert "Unset GBDK_HOME" in doctor.stdout


@pytest.mark.skipif(not os.environ.get("CI"), reason="downloads 20 MB; runs when CI is set")
def test_the_debian_route_installs_a_compiler_that_builds(tmp_path):
    if not debian.mirrors() or shutil.which("sdcc"):
        pytest.skip("needs Debian without SDCC")
    cache = tmp_path / "my caché"
    cache.mkdir()
    (cache / "objects").symlink_to(cache_folder("objects"))
    game = write_game(tmp_path / "game", {"src/main.c": IDLE_MAIN})
    environment = os.environ | {"GBFORGE_CACHE": str(cache)}
    first, second = (run_gbforge("build", game, "--backend", "sdcc", env=environment) for _ in "12")
    assert (first.returncode, second.returncode) == (0, 0), first.stderr
    assert "Installing SDCC" in first.stderr
    assert second.stderr == ""
