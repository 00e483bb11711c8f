"""Lays a case out, has a `run` of the other files run it, and compares."""

import sys
from collections.abc import Callable
from typing import Any


def check(case: dict[str, Any], harness: dict[str, Any], run: Callable[..., Any]) -> int:
    start, end, page = int(case["from"], 0), int(case["until"], 0), harness["page"]
    # An illegal instruction marks the end.
    blocks = [(end, harness["halt"])] + [(int(at, 0), data) for at, data in case["bytes"].items()]
    regions = []
    for region in case["mapped"]:
        first, last, letters = region.split()
        base = int(first, 0) // page * page
        contents = bytearray((int(last, 0) - base + page - 1) // page * page)
        for address, data in blocks:
            for offset, byte in enumerate(bytes.fromhex(data), address - base):
                if 0 <= offset < len(contents):
                    contents[offset] = byte
        regions.append((base, contents, sum(1 << "rwx".index(letter) for letter in letters)))

    # All the registers are one number, which a small guest program loads before the case and stores after it.
    size = len(harness["state"]) // 2
    state = int.from_bytes(bytes.fromhex(harness["state"]), "little")
    for name, value in case["registers"].items():
        shift, mask = harness["fields"]["before"][name]
        state = state & ~(int(mask, 0) << shift) | (int(value, 0) & int(mask, 0)) << shift
    words = [state >> shift & (1 << 64) - 1 for shift in range(0, 8 * size, 64)]
    before = [bytes(contents) for _, contents, _ in regions]
    signal, pc, words = run(harness, regions, words, start, end)
    state = sum(word << 64 * position for position, word in enumerate(words))

    wanted, wrong = case["wanted"], []
    if signal not in ([harness["signals"][trap] for trap in wanted["traps"]] or [0]):
        found = [trap for trap, number in harness["signals"].items() if number == signal]
        wrong.append(f"trap: expected {' or '.join(wanted['traps']) or 'none'}, got {' or '.join(found) or 'none'}")
    for name, text in wanted["registers"].items():
        value, _, checked = text.partition(" & ")
        shift, mask = harness["fields"]["after"].get(name, (0, "-1"))
        bits, got = int(mask, 0) & int(checked or "-1", 0), pc if name == "pc" else state >> shift
        if (got ^ int(value, 0)) & bits:
            wrong.append(f"{name}: expected {int(value, 0) & bits:#x}, got {got & bits:#x}")
    # Memory that is not named must stay as it was, unless it is undefined.
    stored = {
        int(at, 0) + n: byte for at, data in wanted["bytes"].items() for n, byte in enumerate(bytes.fromhex(data))
    }
    for (base, contents, _), old in zip(regions, before, strict=True):
        for address, (was, held) in enumerate(zip(old, contents, strict=True), base):
            if held != stored.get(address, was) and address not in wanted["undefined"]:
                wrong.append(f"[{address:#x}]: expected {stored.get(address, was):#x}, got {held:#x}")
    sys.stdout.write("\n".join(wrong or ["as expected"]) + "\n")
    return 1 if wrong else 0
