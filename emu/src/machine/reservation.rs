//! What a load-reserved holds, and when a store-conditional may use it.

use super::{Behaviours, Choices, Hart};
use crate::PAGE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reservation {
    pub address: u64,
    pub size: u64,
    /// The value of [`Cpu::executed`](super::Cpu::executed) after the load.
    pub since: u64,
}

impl Reservation {
    #[inline(always)]
    pub(crate) fn take(hart: &mut impl Hart, address: u64, size: usize) {
        *hart.reservation() = Some(Self { address, size: size as u64, since: hart.executed() + 1 });
    }

    /// Notes what a store-conditional finds.
    #[inline(always)]
    pub(crate) fn note(hart: &mut impl Hart, address: u64, size: usize) {
        let held = *hart.reservation();
        hart.note(match held.filter(|held| held.address == address) {
            None => Behaviours::NO_RESERVATION,
            Some(held) if held.size != size as u64 => Behaviours::MIXED_WIDTH,
            Some(_) => Behaviours::RESERVATION_USED,
        });
    }

    /// Whether a store-conditional succeeds. The hart's own stores need not end a reservation.
    #[inline(always)]
    pub(crate) fn permits(hart: &mut impl Hart, address: u64, size: usize) -> bool {
        let (reservation, size) = (*hart.reservation(), size as u64);
        reservation.is_some_and(|held| {
            if held == (Self { address, size, since: hart.executed() }) {
                !hart.chooses(Choices::UNDISTURBED_STORE_FAILS)
            } else if size <= held.size && address.wrapping_sub(held.address) < held.size {
                !hart.chooses(Choices::CONDITIONAL_STORE_FAILS)
            } else {
                held.address / PAGE == address / PAGE && hart.chooses(Choices::WIDE_RESERVATION)
            }
        })
    }
}
