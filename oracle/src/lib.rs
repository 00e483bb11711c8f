//! Oracles, comparison, known faults and campaigns.
