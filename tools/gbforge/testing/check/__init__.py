"""Finds what would go wrong on a real console: `check` plays a ROM, `Watch` follows a test's."""

from gbforge.testing.check.findings import Finding, Location
from gbforge.testing.check.run import Report, check
from gbforge.testing.check.watch import Figures, HardwareFaultError, Watch

__all__ = ["Figures", "Finding", "HardwareFaultError", "Location", "Report", "Watch", "check"]
