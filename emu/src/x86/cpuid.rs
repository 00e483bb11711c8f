//! What `cpuid` reports: the extensions that we implement.

/// The bits of XCR0: x87, SSE and AVX.
pub const ENABLED_STATE: u64 = 7;
/// Of an `xsave` area, and where the upper halves of the `ymm` registers lie in it.
const SAVE_BYTES: u32 = 832;
const UPPER_HALVES: u32 = 576;
/// glibc reads no feature of a vendor that it does not know.
const VENDOR: &[u8; 12] = b"AuthenticAMD";
const BRAND: &[u8; 48] = b"isadiff x86-64-v3 interpreter\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";
const EXTENDED: u32 = 0x8000_0000;

/// `eax`, `ebx`, `ecx` and `edx`.
pub fn cpuid(leaf: u32, subleaf: u32) -> [u32; 4] {
    let bits = |positions: &[u32]| positions.iter().map(|position| 1 << position).sum();
    let [b, d, c] = bytemuck::cast(*VENDOR);
    match (leaf, subleaf) {
        (0, _) => [0xd, b, c, d],
        (1, _) => [
            // Family 0x17, and lines of 64 bytes for `clflush`.
            0x0080_0f00,
            8 << 8,
            // SSE3, PCLMULQDQ, SSSE3, FMA, CX16, SSE4.1, SSE4.2, MOVBE, POPCNT, AES, XSAVE, OSXSAVE, AVX, F16C.
            bits(&[0, 1, 9, 12, 13, 19, 20, 22, 23, 25, 26, 27, 28, 29]),
            // FPU, TSC, CX8, CMOV, CLFSH, MMX, FXSR, SSE, SSE2.
            bits(&[0, 4, 8, 15, 19, 23, 24, 25, 26]),
        ],
        // FSGSBASE, BMI1, AVX2, BMI2, ADX, SHA.
        (7, 0) => [0, bits(&[0, 3, 5, 8, 19, 29]), 0, 0],
        (0xd, 0) => [ENABLED_STATE as u32, SAVE_BYTES, SAVE_BYTES, 0],
        (0xd, 2) => [SAVE_BYTES - UPPER_HALVES, UPPER_HALVES, 0, 0],
        (EXTENDED, _) => [EXTENDED + 6, b, c, d],
        // LAHF, LZCNT, PREFETCHW; SYSCALL, NX, RDTSCP, long mode.
        (0x8000_0001, _) => [0, 0, bits(&[0, 5, 8]), bits(&[11, 20, 27, 29])],
        (0x8000_0002..=0x8000_0004, _) => bytemuck::cast::<_, [[u32; 4]; 3]>(*BRAND)[(leaf - EXTENDED - 2) as usize],
        // Caches of 32 KiB, 512 KiB and 8 MiB, with lines of 64 bytes. glibc's `memcpy` goes wrong if there are none.
        (0x8000_0005, _) => [0, 0, 0x2008_0140, 0x2008_0140],
        (0x8000_0006, _) => [0, 0, 0x0200_6140, 0x0040_8140],
        _ => [0; 4],
    }
}
