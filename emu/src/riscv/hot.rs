//! The kinds that compiled code spends its time in.

use decoders::riscv::Riscv64;

use super::base::meaning::*;
use super::float::meaning::*;
use super::multiply::meaning::*;
use crate::dispatch::hot;

hot! { Riscv64;
    Lui(R) Addi(Z L P R) Addiw(L R) Andi(L R) Xori(R) Sltiu(R)
    Slli(L P R) Srli(L P R) Srai(L R) Slliw(R) Srliw(L R)
    Add(LP LR ZR PR RR) Addw(LR RR) Sub(LR RL RR) Subw(RL RR) And(LR RR) Or(LP LR RR) Xor(LP LR RR)
    Sltu(LR RR) Mul(LR RR) Mulhu(RR)
    Ld(L P R) Lw(L R) Lwu(L R) Lh(R) Lhu(R) Lbu(L R)
    Sd(LR RL RR) Sw(LR RL RR) Sh(RR) Sb(LR RL RR)
    Beq(LR RR) Bne(LR RR) Blt(LR RL RR) Bge(LR RL RR) Bltu(LR RL RR) Bgeu(LR RL RR)
    Jal(Rfd Rf Rd R) Jalr(Rfd Ld Rd R)
    Fld(L R) Fsd(RF RR) Flw(R) Fsw(RF RR)
    FaddD(FR RR) FsubD(FR RF RR) FmulD(FR RR) FsubS(RF RR) FmulS(FR RR)
}
