//! Both syntaxes, both ways.

use isadiff_decoders::x86::X86_64;
use isadiff_decoders::{Encoding, Options, Random, Style, Syntax, assemble};
use rand::SeedableRng;

#[test]
fn parsing_undoes_printing() {
    let (mut random, mut bad) = (Random::seed_from_u64(1), 0);
    for (round, form) in (0..20).flat_map(|round| X86_64::forms().iter().map(move |form| (round, form))) {
        let (mut code, mut text) = (Vec::new(), String::new());
        X86_64::encode(&X86_64::sample(form, &mut random), &mut code).unwrap();
        let (insn, syntax) = (X86_64::decode(&code).unwrap(), round % 2);
        X86_64::print(&insn, Style { aliases: round & 2 == 0, syntax }, &mut text);
        let again =
            assemble::<X86_64>(&text, &Options { syntax, ..Options::default() }).map(|it| X86_64::decode(&it.code));
        if !matches!(again, Ok(Ok(again)) if X86_64::same(&insn, &again)) {
            bad += 1;
            println!("{text}: {again:?}");
        }
    }
    assert_eq!(bad, 0);
}
