"""Unpacks Debian's SDCC into a folder, as an ordinary user and without touching the system.

apt checks the packages against Debian's signatures. They come from a newer suite than the
machine may run, so that suite's C library comes along and the programs are pointed at it.
"""

import os
import platform
import shutil
import subprocess
import sysconfig
from pathlib import Path

from gbforge.errors import ForgeError
from gbforge.progress import announce

SUITE = "trixie"
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
PACKAGES = ("sdcc", "sdcc-libraries", "libc6", "libstdc++6", "libgcc-s1", "libzstd1", "zlib1g")
APT_SETTINGS = """\
Dir::Etc::SourceList "{0}/sources.list";
Dir::Etc::SourceParts "/dev/null";
Dir::Etc::Preferences "/dev/null";
Dir::Etc::PreferencesParts "/dev/null";
Dir::State::Lists "{0}/lists";
Dir::State::status "/dev/null";
Dir::Cache "{0}/cache";
APT::Default-Release "";
APT::Get::AllowUnauthenticated "false";
APT::Update::Error-Mode "any";
Acquire::AllowInsecureRepositories "false";
Acquire::Languages "none";
Acquire::Retries "1";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
"""


def _run(*command: str | Path, cwd: Path | None = None) -> str:
    result = subprocess.run(
        command,
        cwd=cwd,
        capture_output=True,
        text=True,
        check=False,
        env=os.environ | {"LC_ALL": "C"},
    )
    if result.returncode:
        lines = result.stderr.strip().splitlines() or ["no message"]
        cause = next((line for line in lines if line.startswith("E:")), lines[-1])
        raise ForgeError(f"{Path(command[0]).name} failed: {cause}")
    return result.stdout


def mirrors() -> list[str]:
    """The sources in this machine's apt settings that may be Debian itself."""
    if not (shutil.which("apt-get") and KEYRING.exists()):
        return []
    system = platform.freedesktop_os_release()
    if system.get("ID") != "debian":
        return []
    listed = _run(
        "apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE)",
        "Component: main",
    )  # fmt: skip
    suites = {system.get("VERSION_CODENAME"), "oldstable", "stable", "testing", "unstable", "sid"}
    pairs = (line.split() for line in listed.splitlines())
    return list(dict.fromkeys(pair[0] for pair in pairs if pair and pair[-1] in suites))


def unpack_sdcc(mirror: str, scratch: Path, final_home: Path) -> Path:
    """Returns a folder in `scratch` whose programs run once it is moved to `final_home`."""
    for folder in ("lists/partial", "cache/archives/partial"):
        (scratch / folder).mkdir(parents=True)
    (scratch / "sources.list").write_text(f"deb [signed-by={KEYRING}] {mirror} {SUITE} main\n")
    (scratch / "apt.conf").write_bytes(os.fsencode(APT_SETTINGS.format(scratch)))
    apt = ("apt-get", "-q", "-c", scratch / "apt.conf")
    announce(f"  1/3 reading Debian's signed package list ({SUITE})")
    _run(*apt, "update")
    announce("  2/3 downloading SDCC and its libraries")
    _run(*apt, "download", *PACKAGES, cwd=scratch)
    announce("  3/3 unpacking")
    for package in scratch.glob("*.deb"):
        _run("dpkg-deb", "-x", package, scratch / "root")

    home = scratch / "root" / "usr"
    loader = final_home / next(home.glob("lib/*/ld-*.so.*")).relative_to(home)
    patchelf = shutil.which("patchelf", path=sysconfig.get_path("scripts")) or "patchelf"
    for program in (*home.glob("bin/*"), *home.glob("libexec/sdcc/*/*/cc1")):
        if program.is_file() and program.read_bytes().startswith(b"\x7fELF"):
            final_folder = (final_home / program.relative_to(home)).parent
            libraries = f"$ORIGIN/{os.path.relpath(loader.parent, final_folder)}"
            _run(
                patchelf,
                "--set-interpreter",
                loader,
                "--force-rpath",
                "--set-rpath",
                libraries,
                program,
            )
    return home
