//! The kinds that compiled code spends its time in.

use decoders::loongarch::Loongarch64;

use super::base::meaning::*;
use super::bitmanip::meaning::*;
use super::float::meaning::*;
use super::multiply::meaning::*;
use crate::dispatch::hot;

hot! { Loongarch64;
    paired {
        Lu12iW(R) AddiD(L R) AddiW(L R) Andi(L R) Ori(Z L R) SlliD(L R) SrliD(L R) RotriW(R) SrliW(R)
        AddD(LP LR RR) AddW(LR RR) SubD(LR RL RR) And(LR RR) Or(LP ZR LR RR) Xor(LP LR RR) AlslD(LR RR)
        Slt(RR) Sltu(LR RR) Maskeqz(RL RP RR) Masknez(RL RP RR) MulD(LR RR) BstrpickD(L R)
        LdD(L R) LdW(L R) LdBu(R) LdHu(R) LdxD(RL RR) LdxW(RL RR) LdxBu(RL RR)
        StD(RL RR) StW(RL RR) StB(RR) StxD(RRL RRR) StxW(RRR) StxB(RRR)
        Beq(LR RR) Bne(LR RR) Blt(LR RL RR) Bge(LR RL RR) Bltu(LR RL RR) Bgeu(LR RL RR) Beqz(L R) Bnez(L R)
        B(Rf R) Bl(Rf R) Jirl(Rfd Ld Rd R)
        FldD(R) FstD(RF RR) FaddD(FR RF RR) FsubD(RF RR) FmulD(FR RF RR) FmaddD(RRF RRR)
        FldS(R) FaddS(RS RR) FmulS(RR)
    }
    alone {
        Xori(L) Slti(L) Sltui(L) SraiD(L) SraiW(L) SlliW(L) RotriD(L) Lu32iD(RL) Lu52iD(L) SubW(LR RL) Andn(LR RL) Nor(LR)
        SllD(LR RL) SrlD(LR RL) SllW(LR RL) SrlW(LR RL) MulW(LR) MulhDu(LR) AlslW(LR RL) BstrinsD(LR RL) BstrpickW(L)
        LdB(L) LdH(L) LdWu(L) LdxB(RL) LdxH(RL) LdxHu(RL) LdxWu(RL) StH(RL) FldxD(RL) FldxS(RL)
        FdivD(FR RF) FsqrtD(F) FcmpCafD(FR RF) FsubS(SR RS) FdivS(SR RS) FsqrtS(S) FcmpCafS(SR RS)
        Movgr2frD(L) Movgr2frW(L) Movfr2grD(F)
    }
}
