//! RISC-V's tables and text against each other.

use isadiff_decoders::riscv::Riscv64;
use isadiff_decoders::{Encoding, Insn, Options, Random, Style, Syntax, assemble};
use rand::SeedableRng;

#[test]
fn print_and_parse_are_inverses() {
    let mut random = Random::seed_from_u64(1);
    for form in Riscv64::forms() {
        for aliases in [true, false].repeat(100) {
            let (insn, mut code, mut text) = (Insn::sample(form, &mut random), Vec::new(), String::new());
            Riscv64::encode(&insn, &mut code).unwrap();
            Riscv64::print(&insn, Style { aliases }, &mut text);
            assert_eq!(assemble::<Riscv64>(&text, &Options::default()).map(|done| done.code), Ok(code), "{text}");
        }
    }
}
