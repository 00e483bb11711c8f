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
use super::system::meaning::*;
use crate::dispatch::hot;

hot! { Ppc64le, signature;
    paired {
        Add "i"(Z L P R) Add ""(LP LR RR) Subf ""(LR RL RR) And ""(LR RR) And "i."(R) Or ""(LP LR RR) Or "i"(L R)
        Xor ""(LP LR RR) Rlwinm "i"(L P R) Rldicl "i"(L P R) Extsw ""(L R) Mulld ""(LR RR) Mulld "i"(R) Mullw ""(R)
        Addc ""(R) Adde ""(R) Addze ""(R) Sync "i"(R) Isel ""(RRL R)
        Cmpd ""(R) Cmpld ""(R) Cmpw ""(LR RR) Cmplw ""(R) Cmpd "i"(R) Cmpld "i"(L R) Cmpw "i"(L R) Cmplw "i"(L R)
        IfSet "i"(L R) IfClear "i"(L R) Bdnz "i"(R) B "i"(Rf R) Bl "i"(Rf R) JumpTo "i"(Rfd Ld Rd R)
        Ld "i"(L R) Lwz "i"(L R) Lbz "i"(L R) Lhz "i"(R) Ld ""(RL RR) Lwz ""(RL RR) Lbz ""(RL RR)
        Ld "iu"(R) Lwz "iu"(R) Lbz "iu"(R)
        Std "i"(RRL R) Stw "i"(RRL R) Stb "i"(RRL R) Std ""(R) Stw ""(R) Stb ""(R) Std "iu"(R) Stb "iu"(R)
        Lfd "i"(R) Lfd "iu"(R) Stfd "i"(RRF R) Fadd ""(FR RF RR) Fsub ""(R) Fmul ""(RF RR) Fmadd ""(RRF RRR)
    }
    alone {
        Xor "i"(L R) Andc ""(LR RL R) Nor ""(L R) Neg ""(L R) Rlwimi "i"(L R) Rldimi "i"(L R) Mulhdu ""(LR R) Mulhwu ""(LR R)
        Slw ""(RL LR R) Srw ""(RL LR R) Sld ""(RL LR R) Srd ""(RL LR R) Sraw "i"(L R) Srad "i"(L R) Cntlzw ""(L R)
        Lfs "i"(L R) Stfs "i"(RRF R) Fdiv ""(FR RF R) Fsqrt ""(F R) Fcmpu ""(FR RF R) Fmsub ""(R) Fnmsub ""(RRF R)
        Fadds ""(FR RF R) Fsubs ""(FR RF R) Fmuls ""(FR RF R) Fmadds ""(RRF R)
    }
    plain {
        [Lbz Lhz Lha Lwz Lwa Ld Stb Sth Stw Std Lfs Lfd Stfs Stfd] ["" "i" "iu" "b" "ib" "iub"]
    }
}
