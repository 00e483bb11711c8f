"""Runs a case in the agent, a static Linux program that obeys a script from its standard input."""

import os
import shlex
import struct
import subprocess
import sys
import tempfile
from typing import Any


def run(harness: dict[str, Any], regions: list[Any], words: list[int], start: int, end: int) -> Any:
    """Arguments of the script take the place of the emulator's command."""
    operation = harness["operations"]
    buffer, header = harness["record"]["buffer"], harness["record"]["header"]
    record = 64 * (4 * len(regions) + 2)
    after = record + 8 * (header + len(words))
    fields = [harness["record"]["kind"], 0, start, end, buffer + after, buffer + after] + words + [0] * header
    data, script, epilogue = struct.pack(f"<{len(fields)}Q", *fields), [], [[operation["run"], buffer + record]]
    for base, contents, allowed in regions:
        source, size = buffer + record + len(data), len(contents)
        script.append([operation["call"], harness["mmap"], base, size, 3, 0x32, (1 << 64) - 1])
        script.append([operation["copy_code" if allowed & 4 else "copy"], base, source, size])
        script.append([operation["call"], harness["mprotect"], base, size, allowed])
        epilogue.append([operation["copy"], source, base, size])
        data += contents
    request = b"".join(struct.pack("<8Q", *(line + [0] * 8)[:8]) for line in script + epilogue + [[]]) + data

    with tempfile.TemporaryDirectory() as folder:
        head, padding, code = harness["executable"]
        path = os.path.join(folder, "agent")
        with open(path, "wb") as file:
            file.write(bytes.fromhex(head) + bytes(padding) + bytes.fromhex(code))
        os.chmod(path, 0o700)
        for command in [shlex.join(sys.argv[1:])] if sys.argv[1:] else harness["commands"]:
            line, sizes = (
                ["sh", "-c", f'exec {command} "$1"', "sh", path],
                struct.pack("<2Q", len(request), len(request)),
            )
            ran = subprocess.run(line, input=sizes + request, capture_output=True, timeout=20, check=False)
            _, greeting, reply = ran.stdout.partition(b"\x7fisadiff")
            if greeting:
                break
    reply = reply[16 : 16 + len(request)]
    if len(reply) < len(request):
        sys.exit(f"it ended with status {ran.returncode}: {ran.stderr.decode(errors='replace')}")

    _, signal, pc, *rest = struct.unpack(f"<{header + len(words)}Q", reply[record:after])
    position = after + 8 * header
    for _, contents, _ in regions:
        contents[:] = reply[position : position + len(contents)]
        position += len(contents)
    has_ended = pc == end and signal in (harness["signals"]["illegal"], harness["signals"]["memory"])
    return 0 if has_ended else signal, pc, rest[header - 3 :]
