"""As `prepare` and `complete_entry` in ppc.rs."""

from typing import Any

from unicorn import ppc_const


def prepare(engine: Any, harness: dict[str, Any]) -> None:
    """Problem state, with 64 bits, floats, VMX, VSX and TAR enabled."""
    is_little = harness["order"] == "little"
    modes = 1 << 63 | 1 << 25 | 1 << 23 | 1 << 13 | is_little
    engine.reg_write(ppc_const.UC_PPC_REG_MSR, modes)
    engine.mem_map(0x1000, 0x1000)
    # li 0, 256; mtspr 153, 0
    engine.mem_write(0x1000, bytes.fromhex("00010038a623197c" if is_little else "380001007c1923a6"))
    engine.emu_start(0x1000, 0x1008)
    engine.mem_unmap(0x1000, 0x1000)
    engine.reg_write(ppc_const.UC_PPC_REG_MSR, modes | 1 << 14)


def complete_entry(engine: Any, harness: dict[str, Any], words: list[int]) -> None:
    """The `mtfsf` that has loaded FPSCR clears FI."""
    start, _ = harness["fields"]["before"].get("fpscr", (0, 0))
    if start and words[start // 64] & 1 << 17:
        engine.reg_write(ppc_const.UC_PPC_REG_FPSCR, words[start // 64])
