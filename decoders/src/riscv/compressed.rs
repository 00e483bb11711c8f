//! C and Zcb. Each row names the instruction that it expands to, which gives it its meaning.

use super::operands::*;
use super::registers::{SP, ZERO};
use crate::Operand;
use crate::table::{Argument, forms};

const P0: Argument = Argument::Operand(0);
const P1: Argument = Argument::Operand(1);
const P2: Argument = Argument::Operand(2);
const X0: Argument = Argument::Fixed(ZERO as i64);
const NO_OFFSET: Argument = Argument::Fixed(0);

const WORD: Operand = offset("5:3|2|6");
const DOUBLE: Operand = offset("5:3|7:6");
const FRAME_SIZE: Operand = nonzero(IMM).bits("9|4|6|8:7|5");
const FRAME_OFFSET: Operand = nonzero(UIMM).bits("5:4|9:6|2|3");
const SHORT_BRANCH: Operand = target("8|4:3|7:6|2:1|5");
const RD_NOT_SP: Operand = RD.only("not sp", |register| register != SP as i64);

forms! { compressed;
    [C] {
        CLwsp     "c.lwsp"     "010 i ddddd iiiii 10"  [nonzero(RD), offset("5|4:2|7:6"), sp(base(4))] => Lw(P0, P1, P2);
        CLdsp     "c.ldsp"     "011 i ddddd iiiii 10"  [nonzero(RD), offset("5|4:3|8:6"), sp(base(8))] => Ld(P0, P1, P2);
        CSwsp     "c.swsp"     "110 iiiiii bbbbb 10"   [RS2, offset("5:2|7:6"), sp(base(4))] => Sw(P0, P1, P2);
        CSdsp     "c.sdsp"     "111 iiiiii bbbbb 10"   [RS2, offset("5:3|8:6"), sp(base(8))] => Sd(P0, P1, P2);
        CLw       "c.lw"       "010 iii aaa ii ddd 00" [short(RD), WORD, short(base(4))] => Lw(P0, P1, P2);
        CLd       "c.ld"       "011 iii aaa ii ddd 00" [short(RD), DOUBLE, short(base(8))] => Ld(P0, P1, P2);
        CSw       "c.sw"       "110 iii aaa ii bbb 00" [short(RS2), WORD, short(base(4))] => Sw(P0, P1, P2);
        CSd       "c.sd"       "111 iii aaa ii bbb 00" [short(RS2), DOUBLE, short(base(8))] => Sd(P0, P1, P2);

        CJ        "c.j"        "101 iiiiiiiiiii 01"    [target("11|4|9:8|10|6|7|3:1|5")] => Jal(X0, P0);
        CJr       "c.jr"       "100 0 aaaaa 00000 10"  [JUMP_TO] => Jalr(X0, NO_OFFSET, P0);
        CJalr     "c.jalr"     "100 1 aaaaa 00000 10"  [JUMP_TO, LINK] => Jalr(P1, NO_OFFSET, P0);
        CBeqz     "c.beqz"     "110 iii aaa iiiii 01"  [short(RS1), SHORT_BRANCH] => Beq(P0, X0, P1);
        CBnez     "c.bnez"     "111 iii aaa iiiii 01"  [short(RS1), SHORT_BRANCH] => Bne(P0, X0, P1);

        CLi       "c.li"       "010 i ddddd iiiii 01"  [RD, IMM] => Addi(P0, X0, P1);
        CLui      "c.lui"      "011 i ddddd iiiii 01"  [RD_NOT_SP, nonzero(UPPER)] => Lui(P0, P1);
        CNop      "c.nop"      "000 i 00000 iiiii 01"  [HINT] => Addi(X0, X0, P0);
        CAddi     "c.addi"     "000 i ddddd iiiii 01"  [nonzero(RDS), IMM] => Addi(P0, P0, P1);
        CAddiw    "c.addiw"    "001 i ddddd iiiii 01"  [nonzero(RDS), IMM] => Addiw(P0, P0, P1);
        CAddi16sp "c.addi16sp" "011 i 00010 iiiii 01"  [sp(RDS), FRAME_SIZE] => Addi(P0, P0, P1);
        CAddi4spn "c.addi4spn" "000 iiiiiiii ddd 00"   [short(RD), sp(RS1), FRAME_OFFSET] => Addi(P0, P1, P2);
        CSlli     "c.slli"     "000 i ddddd iiiii 10"  [RDS, SHAMT] => Slli(P0, P0, P1);
        CSrli     "c.srli"     "100 i 00 ddd iiiii 01" [short(RDS), SHAMT] => Srli(P0, P0, P1);
        CSrai     "c.srai"     "100 i 01 ddd iiiii 01" [short(RDS), SHAMT] => Srai(P0, P0, P1);
        CAndi     "c.andi"     "100 i 10 ddd iiiii 01" [short(RDS), IMM] => Andi(P0, P0, P1);
        CMv       "c.mv"       "100 0 ddddd bbbbb 10"  [RD, nonzero(RS2)] => Add(P0, X0, P1);
        CAdd      "c.add"      "100 1 ddddd bbbbb 10"  [RDS, nonzero(RS2)] => Add(P0, P0, P1);
        CAnd      "c.and"      "100 011 ddd 11 bbb 01" [short(RDS), short(RS2)] => And(P0, P0, P1);
        COr       "c.or"       "100 011 ddd 10 bbb 01" [short(RDS), short(RS2)] => Or(P0, P0, P1);
        CXor      "c.xor"      "100 011 ddd 01 bbb 01" [short(RDS), short(RS2)] => Xor(P0, P0, P1);
        CSub      "c.sub"      "100 011 ddd 00 bbb 01" [short(RDS), short(RS2)] => Sub(P0, P0, P1);
        CAddw     "c.addw"     "100 111 ddd 01 bbb 01" [short(RDS), short(RS2)] => Addw(P0, P0, P1);
        CSubw     "c.subw"     "100 111 ddd 00 bbb 01" [short(RDS), short(RS2)] => Subw(P0, P0, P1);
        CEbreak   "c.ebreak"   "100 1 00000 00000 10"  [] => Ebreak();
    }
    [C, D] {
        CFldsp "c.fldsp" "001 i ddddd iiiii 10"  [fd(64), offset("5|4:3|8:6"), sp(base(8))] => Fld(P0, P1, P2);
        CFsdsp "c.fsdsp" "101 iiiiii bbbbb 10"   [fs2(64), offset("5:3|8:6"), sp(base(8))] => Fsd(P0, P1, P2);
        CFld   "c.fld"   "001 iii aaa ii ddd 00" [short(fd(64)), DOUBLE, short(base(8))] => Fld(P0, P1, P2);
        CFsd   "c.fsd"   "101 iii aaa ii bbb 00" [short(fs2(64)), DOUBLE, short(base(8))] => Fsd(P0, P1, P2);
    }
    [Zcb] {
        CLbu   "c.lbu"    "100 000 aaa ii ddd 00" [short(RD), offset("0|1"), short(base(1))] => Lbu(P0, P1, P2);
        CLhu   "c.lhu"    "100 001 aaa 0i ddd 00" [short(RD), offset("1"), short(base(2))] => Lhu(P0, P1, P2);
        CLh    "c.lh"     "100 001 aaa 1i ddd 00" [short(RD), offset("1"), short(base(2))] => Lh(P0, P1, P2);
        CSb    "c.sb"     "100 010 aaa ii bbb 00" [short(RS2), offset("0|1"), short(base(1))] => Sb(P0, P1, P2);
        CSh    "c.sh"     "100 011 aaa 0i bbb 00" [short(RS2), offset("1"), short(base(2))] => Sh(P0, P1, P2);
        CZextB "c.zext.b" "100 111 ddd 11 000 01" [short(RDS)] => Andi(P0, P0, Argument::Fixed(0xff));
        CNot   "c.not"    "100 111 ddd 11 101 01" [short(RDS)] => Xori(P0, P0, Argument::Fixed(-1));
    }
    [Zcb, Zbb] {
        CSextB "c.sext.b" "100 111 ddd 11 001 01" [short(RDS)] => SextB(P0, P0);
        CZextH "c.zext.h" "100 111 ddd 11 010 01" [short(RDS)] => ZextH(P0, P0);
        CSextH "c.sext.h" "100 111 ddd 11 011 01" [short(RDS)] => SextH(P0, P0);
    }
    [Zcb, Zba] {
        CZextW "c.zext.w" "100 111 ddd 11 100 01" [short(RDS)] => AddUw(P0, P0, X0);
    }
    [Zcb, M] {
        CMul "c.mul" "100 111 ddd 10 bbb 01" [short(RDS), short(RS2)] => Mul(P0, P0, P1);
    }
}
