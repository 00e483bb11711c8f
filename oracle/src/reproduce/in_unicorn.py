"""Runs a case in Unicorn. Guest code moves the registers that its interface does not reach."""

import struct
from typing import Any

import unicorn


def run(harness: dict[str, Any], regions: list[Any], words: list[int], start: int, end: int) -> Any:
    engine = unicorn.Uc(harness["arch"], harness["mode"])
    for model in harness["models"]:
        engine.ctl_set_cpu_model(model)
    engine.ctl_set_tlb_mode(unicorn.UC_TLB_VIRTUAL)
    globals()["prepare"](engine, harness)  # A file of the ISA defines it.
    (agent, code), (variables, limit, current) = harness["code"], harness["variables"]
    engine.mem_map(agent, 1 << 16)
    engine.mem_write(agent, bytes.fromhex(code))
    engine.mem_map(variables, limit - variables)
    for base, contents, allowed in regions:
        engine.mem_map(base, len(contents), allowed)
        engine.mem_write(base, bytes(contents))
    record, header = harness["record"]["buffer"], harness["record"]["header"]
    after = record + 8 * (header + len(words))
    fields = [harness["record"]["kind"], 0, start, end, after, after] + words
    engine.mem_write(record, struct.pack(f"<{len(fields)}Q", *fields))
    engine.mem_write(variables + current, struct.pack("<Q", record))
    engine.emu_start(*harness["load"])

    traps = []

    def interrupt(engine: Any, number: int, _: object) -> None:
        traps.append(harness["exceptions"][min(number, len(harness["exceptions"]) - 1)])
        engine.emu_stop()

    engine.hook_add(unicorn.UC_HOOK_INTR, interrupt)
    for word, register, ones in harness["registers"]:
        engine.reg_write(register, words[word] | ones)
    if "complete_entry" in globals():
        globals()["complete_entry"](engine, harness, words)
    try:
        engine.emu_start(start, end, timeout=20 * unicorn.UC_SECOND_SCALE)
    except unicorn.UcError as error:
        misaligned = error.errno in (unicorn.UC_ERR_READ_UNALIGNED, unicorn.UC_ERR_WRITE_UNALIGNED)
        is_invalid = error.errno == unicorn.UC_ERR_INSN_INVALID
        traps.append(harness["invalid"] if is_invalid else "misaligned" if misaligned else "memory")
    signal, pc = harness["signals"][traps[0]] if traps else 0, engine.reg_read(harness["pc"])
    held = {word: engine.reg_read(register) for word, register, _ in harness["registers"]}

    engine.emu_start(*harness["store"])
    stored = struct.unpack(f"<{len(words)}Q", engine.mem_read(record + 8 * header, 8 * len(words)))
    for base, contents, _ in regions:
        contents[:] = engine.mem_read(base, len(contents))
    return 0 if pc == end and traps == ["memory"] else signal, pc, [held.get(*each) for each in enumerate(stored)]
