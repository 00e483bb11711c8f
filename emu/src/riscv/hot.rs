//! The kinds that compiled code spends its time in.

use decoders::riscv::Riscv64;

use super::base::meaning::*;
use super::bitmanip::meaning::*;
use super::float::meaning::*;
use super::multiply::meaning::*;
use crate::dispatch::hot;

hot! { Riscv64;
    paired {
        Lui(R) Auipc(R) Addi(Z L R) Addiw(L R) Andi(L R) Xori(R) Sltiu(R)
        Slli(L P R) Srli(L R) Srai(L R) Slliw(L R) Srliw(L R) Sraiw(R)
        Add(LP LR ZR PR RR) Addw(LR RR) Sub(LR RL RR) Subw(RL RR) And(LR RR) Or(LP LR RR) Xor(LP LR RR)
        Sll(RR) Srl(RR) Slt(RR) Sltu(LR RR) Mul(LR RR) Mulw(RR) Mulhu(RR)
        Sh2add(LR RR) Sh3add(LR RR) Roriw(R)
        Ld(L R) Lw(L P R) Lwu(L R) Lh(R) Lhu(L R) Lbu(L R)
        Sd(LR RL RR) Sw(RL RR) Sh(RR) Sb(RL RR)
        Beq(LP LR PR RR) Bne(LP LR PR RR) Blt(LR RL RR) Bge(LR RL RR) Bltu(LR RL RP RR) Bgeu(LR RL RR)
        Jal(Rfd Rf Rd R) Jalr(Rfd Ld Rd R)
        Fld(L R) Fsd(RF RR) FaddD(FR RR) FsubD(RF RR) FmulD(FR RR) FmaddD(RRF RRR)
        Flw(R) Fsw(RR) FaddS(SR RR) FsubS(RR) FmulS(SR RR) FmaddS(RRS RRR)
    }
    alone {
        Ori(L) Slti(L) Lb(L) Sra(LR RL) Sllw(LR RL) Srlw(LR RL) Sraw(LR RL) Mulh(LR)
        Div(LR RL) Divu(LR RL) Divw(LR RL) Divuw(LR RL) Rem(LR RL) Remu(LR RL) Remw(LR RL) Remuw(LR RL)
        AddUw(LR RL) Sh1add(LR RL) Sh1addUw(LR) Sh2addUw(LR) Sh3addUw(LR) SlliUw(L) Andn(LR RL) Rori(L)
        Min(LR) Minu(LR) Max(LR) Maxu(LR) SextB(L) SextH(L) ZextH(L)
        FmsubD(RRF FRR) FnmsubD(RRF FRR) FdivD(FR RF) FsqrtD(F) FltD(FR RF) FleD(FR RF) FcvtWD(F) FcvtLD(F) FcvtSD(F)
        FmsubS(RRS SRR) FnmsubS(RRS SRR) FdivS(SR RS) FsqrtS(S) FltS(SR RS) FleS(SR RS) FcvtWS(S) FcvtLS(S) FcvtDS(S)
        FcvtDW(L) FcvtDL(L) FcvtSW(L) FmvXD(F) FmvDX(L) FmvWX(L)
    }
}
