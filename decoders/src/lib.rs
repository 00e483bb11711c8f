//! Instruction tables that decode, encode, print, parse and sample.
