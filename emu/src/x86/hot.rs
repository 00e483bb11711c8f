//! The kinds that compiled code spends its time in. [`Signature::parse`] explains the strings.

use decoders::x86::X86_64;

use super::arithmetic::meaning::*;
use super::control::meaning::*;
use super::signature::Signature;
use super::transfer::meaning::*;
use crate::dispatch::hot;

const fn signature(text: &str) -> u64 {
    Signature::parse(text).0
}

hot! { X86_64, signature;
    paired {
        Mov "q r r" (RL RR) Add "q r r" (LR RR) Cmp "q r r" (LR RR) Jcc "q i /4" (R) Jcc "q i /5" (R)
        Jmp "q i" (Rf R) Call "q i" (Rf R) Ret "q" (Rf R)
    }
    alone {}
}
