//! WebAssembly through the binary.

mod oracles;
mod run;
mod text;
