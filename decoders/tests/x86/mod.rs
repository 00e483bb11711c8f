//! x86-64's tables, codec and text.

mod codec;
mod text;
