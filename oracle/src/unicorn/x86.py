"""As `prepare` in x86.rs."""

from typing import Any

from unicorn import x86_const


def prepare(engine: Any, _harness: dict[str, Any]) -> None:
    """Ring 3, which `sysretq` enters, with SSE and FSGSBASE enabled."""
    engine.msr_write(0xC0000080, 0x501)
    engine.msr_write(0xC0000081, 0x23 << 48)
    for register, bits in [(x86_const.UC_X86_REG_CR0, 0x22), (x86_const.UC_X86_REG_CR4, 0x10600)]:
        engine.reg_write(register, engine.reg_read(register) | bits)
    engine.mem_map(0x1000, 0x1000)
    engine.mem_write(0x1000, bytes.fromhex("480f07"))
    engine.reg_write(x86_const.UC_X86_REG_RCX, 0x1003)
    engine.reg_write(x86_const.UC_X86_REG_R11, 0x202)
    engine.emu_start(0x1000, 0x1003)
    engine.mem_unmap(0x1000, 0x1000)
