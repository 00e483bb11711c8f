//! A case as something that an oracle's maintainers can run without this product.

mod machine;
mod text;
mod wasm;

pub use self::machine::{UnicornFacts, executed};
pub use self::text::read;
pub use self::wasm::script;

pub struct Reproducer {
    /// That of its file, which tells its language.
    pub extension: &'static str,
    pub text: String,
    /// The words of the command that takes the file, and what that needs.
    pub command: String,
    pub needs: &'static str,
}
