//! A linear memory.

use std::io;
use std::ops::{Range, RangeInclusive};

use decoders::wasm::{self, Limits, PAGE};
use memmap2::{MmapMut, MmapOptions};

const MAX_PAGES: u32 = 1 << 16;
/// The first sizes that get huge pages. A smaller memory gains nothing, and a larger one is probably sparse.
const HUGE: RangeInclusive<usize> = 4 << 20..=128 << 20;

/// All that it may grow to is reserved at once, so it never moves. The host provides only the pages that are touched.
pub struct Memory {
    host: MmapMut,
    ty: wasm::Memory,
}

impl Memory {
    pub(super) fn new(ty: wasm::Memory) -> io::Result<Self> {
        let most = ty.limits.max.unwrap_or(MAX_PAGES) as usize * PAGE;
        let memory = Self { host: MmapOptions::new().len(most).no_reserve_swap().map_anon()?, ty };
        #[cfg(target_os = "linux")]
        if HUGE.contains(&memory.bytes().len()) {
            _ = memory.host.advise_range(memmap2::Advice::HugePage, 0, memory.bytes().len());
        }
        Ok(memory)
    }

    /// Its minimum is its present size.
    pub fn ty(&self) -> wasm::Memory {
        self.ty
    }

    pub fn bytes(&self) -> &[u8] {
        &self.host[..self.ty.limits.min as usize * PAGE]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.host[..self.ty.limits.min as usize * PAGE]
    }

    /// To a size that it has had. No byte changes.
    pub(super) fn resize(&mut self, pages: u32) {
        self.ty.limits.min = pages;
    }

    /// It will not grow past so many bytes.
    pub(super) fn limit_to(&mut self, bytes: u64) {
        let Limits { min, max } = &mut self.ty.limits;
        *max = Some(u64::from(max.unwrap_or(MAX_PAGES)).min(bytes / PAGE as u64).max((*min).into()) as u32);
    }

    /// The size before, in pages.
    pub(super) fn grow(&mut self, pages: u32) -> Option<u32> {
        let Limits { min, max } = &mut self.ty.limits;
        let after = min.checked_add(pages).filter(|&after| after <= max.unwrap_or(MAX_PAGES))?;
        Some(std::mem::replace(min, after))
    }
}

#[inline(always)]
pub(super) fn span(start: u32, count: u32) -> Range<usize> {
    start as usize..start as usize + count as usize
}
