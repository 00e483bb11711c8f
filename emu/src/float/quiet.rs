//! What the host's FPU may do without anyone computing flags.

use super::Float;
use super::host::{Host, has_fused};

/// A digest of the guest's flags. Once inexact is set, an operation with a moderate result cannot
/// change them, and one comparison shows that. The default allows only exact results.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Quiet {
    /// For singles and doubles, the span of moderate results, or zero.
    spans: [u32; 2],
    /// Inexact is set, and the host has fused multiply-add.
    fused: bool,
}

impl Quiet {
    /// For a machine that has no flags.
    pub const FLAGLESS: Self = Self { spans: [f32::MODERATE_SPAN, f64::MODERATE_SPAN], fused: false };

    #[inline]
    pub fn new(inexact_already_set: bool) -> Self {
        if inexact_already_set {
            Self { spans: [f32::MODERATE_SPAN, f64::MODERATE_SPAN], fused: has_fused() }
        } else {
            Self::default()
        }
    }

    #[inline(always)]
    pub(super) fn allows_inexact(&self) -> bool {
        self.spans[0] != 0
    }

    /// Whether rounding to `result` leaves the flags as they are.
    #[inline(always)]
    pub(super) fn allows<H: Host>(&self, result: H) -> bool {
        result.is_within(self.spans[usize::from(H::Format::WIDTH == 64)])
    }

    /// `a * b + c`, if the host can fuse it and the flags stay as they are.
    #[inline(always)]
    pub(super) fn fuse<H: Host>(&self, a: H, b: H, c: H) -> Option<H> {
        if !self.fused {
            return None;
        }
        // SAFETY: only `new` sets `fused`, from `has_fused`.
        let result = unsafe { a.fused(b, c) };
        if result.is_moderate() { Some(result) } else { None }
    }
}
