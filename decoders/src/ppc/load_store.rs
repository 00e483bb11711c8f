//! Fixed-point loads and stores, atomic ones included.

use super::operands::*;
use crate::table::forms;

forms! { load_store;
    [AMO] {
        Ldat  "ldat"  "011111 ttttt aaaaa iiiii 1001100110 -" [RT, aligned_alone(16), LOAD_FUNCTION];
        Lwat  "lwat"  "011111 ttttt aaaaa iiiii 1001000110 -" [RT, aligned_alone(8), LOAD_FUNCTION];
        Stdat "stdat" "011111 ttttt aaaaa iiiii 1011100110 -" [RS, aligned_alone(16), STORE_FUNCTION];
        Stwat "stwat" "011111 ttttt aaaaa iiiii 1011000110 -" [RS, aligned_alone(8), STORE_FUNCTION];
    }
    [Base] {
        Lbarx  "lbarx"  "011111 ttttt aaaaa bbbbb 0000110100 l" [RT, RA_INDEX, aligned(1), EH];
        Lbz    "lbz"    "100010 ttttt aaaaa iiiiiiiiiiiiiiii"   [RT, D, base(1)];
        Lbzu   "lbzu"   "100011 ttttt aaaaa iiiiiiiiiiiiiiii"   [RT, D, updated_base(1)];
        Lbzux  "lbzux"  "011111 ttttt aaaaa bbbbb 0001110111 -" [RT, updated(1), RB_INDEX];
        Lbzx   "lbzx"   "011111 ttttt aaaaa bbbbb 0001010111 -" [RT, RA_INDEX, pointer(1)];
        Ld     "ld"     "111010 ttttt aaaaa iiiiiiiiiiiiii 00"  [RT, DS, base(8)];
        Ldarx  "ldarx"  "011111 ttttt aaaaa bbbbb 0001010100 l" [RT, RA_INDEX, aligned(8), EH];
        Ldbrx  "ldbrx"  "011111 ttttt aaaaa bbbbb 1000010100 -" [RT, RA_INDEX, pointer(8)];
        Ldu    "ldu"    "111010 ttttt aaaaa iiiiiiiiiiiiii 01"  [RT, DS, updated_base(8)];
        Ldux   "ldux"   "011111 ttttt aaaaa bbbbb 0000110101 -" [RT, updated(8), RB_INDEX];
        Ldx    "ldx"    "011111 ttttt aaaaa bbbbb 0000010101 -" [RT, RA_INDEX, pointer(8)];
        Lha    "lha"    "101010 ttttt aaaaa iiiiiiiiiiiiiiii"   [RT, D, base(2)];
        Lharx  "lharx"  "011111 ttttt aaaaa bbbbb 0001110100 l" [RT, RA_INDEX, aligned(2), EH];
        Lhau   "lhau"   "101011 ttttt aaaaa iiiiiiiiiiiiiiii"   [RT, D, updated_base(2)];
        Lhaux  "lhaux"  "011111 ttttt aaaaa bbbbb 0101110111 -" [RT, updated(2), RB_INDEX];
        Lhax   "lhax"   "011111 ttttt aaaaa bbbbb 0101010111 -" [RT, RA_INDEX, pointer(2)];
        Lhbrx  "lhbrx"  "011111 ttttt aaaaa bbbbb 1100010110 -" [RT, RA_INDEX, pointer(2)];
        Lhz    "lhz"    "101000 ttttt aaaaa iiiiiiiiiiiiiiii"   [RT, D, base(2)];
        Lhzu   "lhzu"   "101001 ttttt aaaaa iiiiiiiiiiiiiiii"   [RT, D, updated_base(2)];
        Lhzux  "lhzux"  "011111 ttttt aaaaa bbbbb 0100110111 -" [RT, updated(2), RB_INDEX];
        Lhzx   "lhzx"   "011111 ttttt aaaaa bbbbb 0100010111 -" [RT, RA_INDEX, pointer(2)];
        Lmw    "lmw"    "101110 ttttt aaaaa iiiiiiiiiiiiiiii"   [RT, D, base(32)] implying HIGH_REGISTERS;
        Lq     "lq"     "111000 ttttt aaaaa iiiiiiiiiiii ----"  [RTP, DQ, aligned_base(16)];
        Lqarx  "lqarx"  "011111 ttttt aaaaa bbbbb 0100010100 l" [RTP, RA_INDEX, aligned(16), EH];
        Lswi   "lswi"   "011111 ttttt aaaaa iiiii 1001010101 -" [RT, alone(32), NB] implying HIGH_REGISTERS;
        Lswx   "lswx"   "011111 ttttt aaaaa bbbbb 1000010101 -" [RT, RA_INDEX, pointer(32)] implying HIGH_REGISTERS;
        Lwa    "lwa"    "111010 ttttt aaaaa iiiiiiiiiiiiii 10"  [RT, DS, base(4)];
        Lwarx  "lwarx"  "011111 ttttt aaaaa bbbbb 0000010100 l" [RT, RA_INDEX, aligned(4), EH];
        Lwaux  "lwaux"  "011111 ttttt aaaaa bbbbb 0101110101 -" [RT, updated(4), RB_INDEX];
        Lwax   "lwax"   "011111 ttttt aaaaa bbbbb 0101010101 -" [RT, RA_INDEX, pointer(4)];
        Lwbrx  "lwbrx"  "011111 ttttt aaaaa bbbbb 1000010110 -" [RT, RA_INDEX, pointer(4)];
        Lwz    "lwz"    "100000 ttttt aaaaa iiiiiiiiiiiiiiii"   [RT, D, base(4)];
        Lwzu   "lwzu"   "100001 ttttt aaaaa iiiiiiiiiiiiiiii"   [RT, D, updated_base(4)];
        Lwzux  "lwzux"  "011111 ttttt aaaaa bbbbb 0000110111 -" [RT, updated(4), RB_INDEX];
        Lwzx   "lwzx"   "011111 ttttt aaaaa bbbbb 0000010111 -" [RT, RA_INDEX, pointer(4)];
        Stb    "stb"    "100110 ttttt aaaaa iiiiiiiiiiiiiiii"   [RS, D, base(1)];
        Stbcx  "stbcx." "011111 ttttt aaaaa bbbbb 1010110110 1" [RS, RA_INDEX, aligned(1)];
        Stbu   "stbu"   "100111 ttttt aaaaa iiiiiiiiiiiiiiii"   [RS, D, updated_base(1)];
        Stbux  "stbux"  "011111 ttttt aaaaa bbbbb 0011110111 -" [RS, updated(1), RB_INDEX];
        Stbx   "stbx"   "011111 ttttt aaaaa bbbbb 0011010111 -" [RS, RA_INDEX, pointer(1)];
        Std    "std"    "111110 ttttt aaaaa iiiiiiiiiiiiii 00"  [RS, DS, base(8)];
        Stdbrx "stdbrx" "011111 ttttt aaaaa bbbbb 1010010100 -" [RS, RA_INDEX, pointer(8)];
        Stdcx  "stdcx." "011111 ttttt aaaaa bbbbb 0011010110 1" [RS, RA_INDEX, aligned(8)];
        Stdu   "stdu"   "111110 ttttt aaaaa iiiiiiiiiiiiii 01"  [RS, DS, updated_base(8)];
        Stdux  "stdux"  "011111 ttttt aaaaa bbbbb 0010110101 -" [RS, updated(8), RB_INDEX];
        Stdx   "stdx"   "011111 ttttt aaaaa bbbbb 0010010101 -" [RS, RA_INDEX, pointer(8)];
        Sth    "sth"    "101100 ttttt aaaaa iiiiiiiiiiiiiiii"   [RS, D, base(2)];
        Sthbrx "sthbrx" "011111 ttttt aaaaa bbbbb 1110010110 -" [RS, RA_INDEX, pointer(2)];
        Sthcx  "sthcx." "011111 ttttt aaaaa bbbbb 1011010110 1" [RS, RA_INDEX, aligned(2)];
        Sthu   "sthu"   "101101 ttttt aaaaa iiiiiiiiiiiiiiii"   [RS, D, updated_base(2)];
        Sthux  "sthux"  "011111 ttttt aaaaa bbbbb 0110110111 -" [RS, updated(2), RB_INDEX];
        Sthx   "sthx"   "011111 ttttt aaaaa bbbbb 0110010111 -" [RS, RA_INDEX, pointer(2)];
        Stmw   "stmw"   "101111 ttttt aaaaa iiiiiiiiiiiiiiii"   [RS, D, base(32)];
        Stq    "stq"    "111110 ttttt aaaaa iiiiiiiiiiiiii 10"  [RSP, DS, aligned_base(16)];
        Stqcx  "stqcx." "011111 ttttt aaaaa bbbbb 0010110110 1" [RSP, RA_INDEX, aligned(16)];
        Stswi  "stswi"  "011111 ttttt aaaaa iiiii 1011010101 -" [RS, alone(32), NB];
        Stswx  "stswx"  "011111 ttttt aaaaa bbbbb 1010010101 -" [RS, RA_INDEX, pointer(32)];
        Stw    "stw"    "100100 ttttt aaaaa iiiiiiiiiiiiiiii"   [RS, D, base(4)];
        Stwbrx "stwbrx" "011111 ttttt aaaaa bbbbb 1010010110 -" [RS, RA_INDEX, pointer(4)];
        Stwcx  "stwcx." "011111 ttttt aaaaa bbbbb 0010010110 1" [RS, RA_INDEX, aligned(4)];
        Stwu   "stwu"   "100101 ttttt aaaaa iiiiiiiiiiiiiiii"   [RS, D, updated_base(4)];
        Stwux  "stwux"  "011111 ttttt aaaaa bbbbb 0010110111 -" [RS, updated(4), RB_INDEX];
        Stwx   "stwx"   "011111 ttttt aaaaa bbbbb 0010010111 -" [RS, RA_INDEX, pointer(4)];
    }
}
