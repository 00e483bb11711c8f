//! The kinds that compiled code spends its time in.

use decoders::aarch64::Aarch64;

use super::branch::meaning::*;
use super::branch::{Eq, Ge, Gt, Hi, Hs, Le, Lo, Ls, Lt, Ne};
use super::float::meaning::*;
use super::integer::meaning::*;
use super::integer::{Field, Immediate, Plain, Rotated, Signed};
use super::load_store::meaning::*;
use crate::dispatch::hot;
use crate::float::{F32, F64};

hot! { Aarch64;
    paired {
        Add<Immediate>[L P R] Add<Plain>[LP LR RR] Add<Field>[RL RR] Sub<Plain>[RL RR] Subs<Immediate>[R] Adr<u64>[R]
        Bitwise<u64>[L R] And<Plain>[LR RR] Orr<Plain>[LR RR] Eor<Plain>[LR RR] Eor<Field>[LL RR] Eor<Rotated>[RR]
        Ubfm<u64>[L R] Sbfm<u64>[R] Ror<u32>[R] Madd<u64>[LR RR] Msub<u64>[R] Csel<u64>[R]
        Cmp<Immediate>[L P R] Cmp<Plain>[LR RL RR] Ands<Immediate>[R]
        If<Eq>[R] If<Ne>[R] If<Hs>[R] If<Lo>[R] If<Hi>[R] If<Ls>[R] If<Ge>[R] If<Lt>[R] If<Gt>[R] If<Le>[R]
        IfZero<u64>[L R] IfNotZero<u64>[L R] Jump<u64>[Rfd Rf Rd R] JumpTo<u64>[Rfd Ld Rd R]
        Load<u64>[L R] Load<u32>[L R] Load<u8>[R] LoadIndexed<u64>[RL RR] LoadIndexed<u32>[RL RR] LoadIndexed<u8>[RL RR]
        LoadMoving<u64>[R] LoadMoving<u8>[R] LoadPair<u64>[R] LoadPairMoving<u64>[R]
        Store<u64>[R] Store<u32>[RRL R] Store<u8>[R] StoreIndexed<u64>[R] StoreIndexed<u32>[R] StoreIndexed<u8>[R]
        StoreMoving<u64>[R] StorePair<u64>[R] StorePairMoving<u64>[R]
        LoadFloat<F64>[R] LoadFloatIndexed<F64>[R] LoadFloatPair<F64>[R] StoreFloat<F64>[R] StoreFloatIndexed<F64>[R]
        Fadd<F64>[FR RF RR] Fsub<F64>[R] Fmul<F64>[RF RR] Fmadd<F64>[RRF RRR]
        LoadFloatPair<F32>[R] Fadd<F32>[R] Fsub<F32>[R] Fmul<F32>[R] Fmadd<F32>[R]
    }
    alone {
        Add<Signed>[LR RL] Sub<Field>[LR RL] Adds<Plain>[LR RL] Subs<Plain>[LR RL] Adc<u64>[LR RL] Cmp<Field>[LR RL]
        And<Field>[LR RL] Orr<Field>[LR RL] Bic<Plain>[LR RL] Ands<Plain>[LR RL] Bfm<u64>[LR RL]
        Ccmp<Plain>[LR RL] Ccmp<Immediate>[L] Extr<u32>[LR RL] Extr<u64>[LR RL] Rev<u32>[L] Rev<u64>[L]
        Lslv<u32>[LR RL] Lslv<u64>[LR RL] Shrv<u32>[LR RL] Shrv<u64>[LR RL] Shrv<i32>[LR RL] Shrv<i64>[LR RL]
        Madd<u32>[LR RRL] Madd<i32>[LR RRL] Mulh<u64>[LR RL] Mulh<i64>[LR RL]
        Udiv<u32>[LR RL] Udiv<u64>[LR RL] Sdiv<i32>[LR RL] Sdiv<i64>[LR RL]
        Load<u16>[L] Load<i8>[L] Load<i16>[L] Load<i32>[L] LoadSigned<u8>[RL] LoadSigned<u32>[RL] LoadSigned<u64>[RL]
        LoadIndexed<u16>[RL] LoadIndexed<i8>[RL] LoadIndexed<i16>[RL] LoadIndexed<i32>[RL]
        Fdiv<F64>[FR RF] Fsqrt<F64>[F] Fmsub<F64>[RRF FRR] Fcmp<F64>[FR RF] Fcmpe<F64>[FR RF] Fabs<F64>[F] Fneg<F64>[F]
        Fdiv<F32>[SR RS] Fsqrt<F32>[S] Fmsub<F32>[RRS SRR] Fcmp<F32>[SR RS] Fcmpe<F32>[SR RS] Fabs<F32>[S] Fneg<F32>[S]
        ToI32<F64>[F] ToI64<F64>[F] ToI32<F32>[S] FromI32<F64>[L] FromI64<F64>[L] FromI32<F32>[L]
    }
}
