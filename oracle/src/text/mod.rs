//! Assemblers and disassemblers as oracles.
