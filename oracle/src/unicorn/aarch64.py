"""As `prepare` in aarch64.rs."""

from typing import Any

from unicorn import arm64_const


def prepare(engine: Any, _harness: dict[str, Any]) -> None:
    """User mode, with floats and the upkeep of caches enabled by SCR_EL3, SCTLR_EL1 and CPACR_EL1."""
    engine.reg_write(arm64_const.UC_ARM64_REG_PSTATE, 0)
    for name, bits in [((6, 1, 1, 0), 1 << 10), ((0, 1, 0, 0), 0x405C000), ((0, 1, 0, 2), 3 << 20)]:
        engine.cpr_write(3, *name, engine.cpr_read(3, *name) | bits)
