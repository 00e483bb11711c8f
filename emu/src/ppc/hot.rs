//! The kinds that compiled code spends its time in.

use decoders::ppc::Ppc64le;

use super::arithmetic::meaning::*;
use super::branch::meaning::*;
use super::condition::meaning::*;
use super::fixed::meaning::*;
use super::float_compare::meaning::*;
use super::float_memory::meaning::*;
use super::load_store::meaning::*;
use super::mode::signature;
use super::rotate::meaning::*;
use crate::dispatch::hot;

hot! { Ppc64le, signature;
    paired {
        Add "i"(Z L R) Add ""(LP LR RR) Subf ""(LR RL RR) And ""(LR RR) Or ""(LP LR RR) Or "i"(L R) Xor ""(LP LR RR)
        Rlwinm "i"(L R) Rldicl "i"(L R) Rldimi "i"(R) Extsw ""(L R) Mulld ""(LR RR) And "i."(R)
        Cmpd ""(R) Cmpld ""(LR RL RR) Cmpw ""(R) Cmplw ""(LR RR) Cmpd "i"(R) Cmpld "i"(L R) Cmpw "i"(R) Cmplw "i"(L R)
        IfSet "i"(L R) IfClear "i"(L R) Bdnz "i"(R) Isel ""(RRL R) B "i"(Rf R) Bl "i"(Rf R) JumpTo "i"(Rfd Ld Rd R)
        Ld "i"(L R) Lwz "i"(L R) Lbz "i"(R) Ld ""(RL RR) Lwz ""(RL RR) Lbz ""(RL RR) Ld "iu"(R) Lwz "iu"(R) Lbz "iu"(R)
        Std "i"(RRL R) Stw "i"(R) Stb "i"(R) Std ""(R) Stw ""(R) Stb ""(R) Std "iu"(R)
        Lfd "i"(R) Stfd "i"(RRF R) Fadd ""(FR RF RR) Fsub ""(R) Fmul ""(FR RF RR) Fmadd ""(RRF RRR)
    }
    alone {
        Fdiv ""(FR RF R) Fsqrt ""(F R) Fcmpu ""(FR RF R)
    }
    plain {
        [Lbz Lhz Lha Lwz Lwa Ld Stb Sth Stw Std Lfs Lfd Stfs Stfd] ["" "i" "iu" "b" "ib" "iub"]
    }
}
