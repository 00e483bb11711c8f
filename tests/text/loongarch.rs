//! LoongArch beside LLVM.

use decoders::Random;
use decoders::loongarch::Loongarch64;
use rand::{RngExt, SeedableRng};

use crate::compilers::{go_test_binary, text_agrees};
use crate::llvm::{agrees_with, object_with};

#[track_caller]
fn agrees(source: &str) {
    agrees_with::<Loongarch64>(&object_with(&["-triple=loongarch64", "-mattr=+d"], source), source);
}

#[test]
fn li_is_the_same_sequence() {
    let mut random = Random::seed_from_u64(1);
    let line = |_| {
        let [left, right] = [(); 2].map(|()| random.random_range(0..64) * random.random_range(0..2));
        let value = (random.random::<i64>() >> right) << left;
        format!("li.d $a0, {value}\nli.w $a1, {}\n", value as u32)
    };
    agrees(&(0..5000).map(line).collect::<String>());
}

#[test]
fn aliases_are_the_same() {
    agrees(
        "top: nop; move $a0, $s9; ret; jr $r21; bgt $a0, $a1, top; bgtu $a0, $a1, end; ble $a0, $a1, 8; bleu $a0, $a1, top
        bltz $a0, top; bgtz $a0, top; blez $a0, end; bgez $a0, end; amadd_db.w $a0, $a1, $a2, 0; .p2align 5; end: b top",
    );
}

#[test]
#[ignore = "needs Go, on the PATH or named by ISADIFF_GO"]
fn a_go_test_binary() {
    text_agrees::<Loongarch64>(&go_test_binary("loong64"));
}
