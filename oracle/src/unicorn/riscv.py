"""As `prepare` in riscv.rs."""

from typing import Any

from unicorn import riscv_const


def prepare(engine: Any, _harness: dict[str, Any]) -> None:
    """User mode, with floats enabled."""
    engine.reg_write(riscv_const.UC_RISCV_REG_MSTATUS, 3 << 13)
    engine.reg_write(riscv_const.UC_RISCV_REG_PRIV, 0)
