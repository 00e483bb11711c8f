//! Oracles, comparison, known faults and campaigns.

pub mod text;
