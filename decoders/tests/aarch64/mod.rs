//! AArch64's tables and text.

mod tables;
mod text;
