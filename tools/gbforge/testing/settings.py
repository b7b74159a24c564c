"""What the pytest plugin tells the rest of the harness about the test that is running."""

from dataclasses import dataclass
from pathlib import Path


@dataclass
class Settings:
    update_golden: bool = False
    folder: Path = Path()
    """What the paths of golden pictures start from."""
    failure_stem: Path | None = None
    """How the paths of the test's evidence begin; None outside pytest."""

    def failure_path(self, suffix: str) -> Path | None:
        return Path(f"{self.failure_stem}{suffix}") if self.failure_stem else None


settings = Settings()
