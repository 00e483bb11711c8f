//! Exclusive, ordered and atomic accesses.

use super::operands::*;
use crate::table::forms;

forms! { atomic;
    [Base] {
        // Exclusives
        Stxrb  "stxrb"  "00 001000 0 0 0 sssss 0 +++++ nnnnn ttttt" [STATUS, rt(W), atomic(1)];
        Stlxrb "stlxrb" "00 001000 0 0 0 sssss 1 +++++ nnnnn ttttt" [STATUS, rt(W), atomic(1)];
        Ldxrb  "ldxrb"  "00 001000 0 1 0 +++++ 0 +++++ nnnnn ttttt" [loaded(W), atomic(1)];
        Ldaxrb "ldaxrb" "00 001000 0 1 0 +++++ 1 +++++ nnnnn ttttt" [loaded(W), atomic(1)];
        Stxrh  "stxrh"  "01 001000 0 0 0 sssss 0 +++++ nnnnn ttttt" [STATUS, rt(W), atomic(2)];
        Stlxrh "stlxrh" "01 001000 0 0 0 sssss 1 +++++ nnnnn ttttt" [STATUS, rt(W), atomic(2)];
        Ldxrh  "ldxrh"  "01 001000 0 1 0 +++++ 0 +++++ nnnnn ttttt" [loaded(W), atomic(2)];
        Ldaxrh "ldaxrh" "01 001000 0 1 0 +++++ 1 +++++ nnnnn ttttt" [loaded(W), atomic(2)];
        Stxr   "stxr"   "1Z 001000 0 0 0 sssss 0 +++++ nnnnn ttttt" [ANY, STATUS, rt(R30), atomic(8)];
        Stlxr  "stlxr"  "1Z 001000 0 0 0 sssss 1 +++++ nnnnn ttttt" [ANY, STATUS, rt(R30), atomic(8)];
        Ldxr   "ldxr"   "1Z 001000 0 1 0 +++++ 0 +++++ nnnnn ttttt" [ANY, loaded(R30), atomic(8)];
        Ldaxr  "ldaxr"  "1Z 001000 0 1 0 +++++ 1 +++++ nnnnn ttttt" [ANY, loaded(R30), atomic(8)];
        Stxp   "stxp"   "1Z 001000 0 0 1 sssss 0 uuuuu nnnnn ttttt" [ANY, STATUS, rt(R30), rt2(R30), atomic(16)];
        Stlxp  "stlxp"  "1Z 001000 0 0 1 sssss 1 uuuuu nnnnn ttttt" [ANY, STATUS, rt(R30), rt2(R30), atomic(16)];
        Ldxp   "ldxp"   "1Z 001000 0 1 1 +++++ 0 uuuuu nnnnn ttttt" [ANY, loaded(R30), loaded2(R30), atomic(16)];
        Ldaxp  "ldaxp"  "1Z 001000 0 1 1 +++++ 1 uuuuu nnnnn ttttt" [ANY, loaded(R30), loaded2(R30), atomic(16)];

        // Acquire and release
        Stlrb "stlrb" "00 001000 1 0 0 +++++ 1 +++++ nnnnn ttttt" [rt(W), atomic(1)];
        Ldarb "ldarb" "00 001000 1 1 0 +++++ 1 +++++ nnnnn ttttt" [loaded(W), atomic(1)];
        Stlrh "stlrh" "01 001000 1 0 0 +++++ 1 +++++ nnnnn ttttt" [rt(W), atomic(2)];
        Ldarh "ldarh" "01 001000 1 1 0 +++++ 1 +++++ nnnnn ttttt" [loaded(W), atomic(2)];
        Stlr  "stlr"  "1Z 001000 1 0 0 +++++ 1 +++++ nnnnn ttttt" [ANY, rt(R30), atomic(8)];
        Ldar  "ldar"  "1Z 001000 1 1 0 +++++ 1 +++++ nnnnn ttttt" [ANY, loaded(R30), atomic(8)];
    }
    [LOR] {
        Stllrb "stllrb" "00 001000 1 0 0 +++++ 0 +++++ nnnnn ttttt" [rt(W), atomic(1)];
        Ldlarb "ldlarb" "00 001000 1 1 0 +++++ 0 +++++ nnnnn ttttt" [loaded(W), atomic(1)];
        Stllrh "stllrh" "01 001000 1 0 0 +++++ 0 +++++ nnnnn ttttt" [rt(W), atomic(2)];
        Ldlarh "ldlarh" "01 001000 1 1 0 +++++ 0 +++++ nnnnn ttttt" [loaded(W), atomic(2)];
        Stllr  "stllr"  "1Z 001000 1 0 0 +++++ 0 +++++ nnnnn ttttt" [ANY, rt(R30), atomic(8)];
        Ldlar  "ldlar"  "1Z 001000 1 1 0 +++++ 0 +++++ nnnnn ttttt" [ANY, loaded(R30), atomic(8)];
    }
    [RCpc] {
        Ldaprb "ldaprb" "00 111000 1 0 1 +++++ 1 100 00 nnnnn ttttt" [loaded(W), atomic(1)];
        Ldaprh "ldaprh" "01 111000 1 0 1 +++++ 1 100 00 nnnnn ttttt" [loaded(W), atomic(2)];
        Ldapr  "ldapr"  "1Z 111000 1 0 1 +++++ 1 100 00 nnnnn ttttt" [ANY, loaded(R30), atomic(8)];
    }
    [RCpc2] {
        Stlurb   "stlurb"   "00 011001 00 0 iiiiiiiii 00 nnnnn ttttt" [rt(W), aligned(1), UNSCALED];
        Ldapurb  "ldapurb"  "00 011001 01 0 iiiiiiiii 00 nnnnn ttttt" [loaded(W), aligned(1), UNSCALED];
        Stlurh   "stlurh"   "01 011001 00 0 iiiiiiiii 00 nnnnn ttttt" [rt(W), aligned(2), UNSCALED];
        Ldapurh  "ldapurh"  "01 011001 01 0 iiiiiiiii 00 nnnnn ttttt" [loaded(W), aligned(2), UNSCALED];
        Stlur    "stlur"    "1Z 011001 00 0 iiiiiiiii 00 nnnnn ttttt" [ANY, rt(R30), aligned(8), UNSCALED];
        Ldapur   "ldapur"   "1Z 011001 01 0 iiiiiiiii 00 nnnnn ttttt" [ANY, loaded(R30), aligned(8), UNSCALED];
        Ldapursb "ldapursb" "00 011001 1W 0 iiiiiiiii 00 nnnnn ttttt" [ANY, loaded(R_SIGNED), aligned(1), UNSCALED];
        Ldapursh "ldapursh" "01 011001 1W 0 iiiiiiiii 00 nnnnn ttttt" [ANY, loaded(R_SIGNED), aligned(2), UNSCALED];
        Ldapursw "ldapursw" "10 011001 10 0 iiiiiiiii 00 nnnnn ttttt" [loaded(X), aligned(4), UNSCALED];
    }
    [LSE] {
        // Compare and swap
        Casb   "casb"   "00 001000 1 0 1 sssss 0 11111 nnnnn ttttt" [compared(W), rt(W), atomic(1)];
        Casab  "casab"  "00 001000 1 1 1 sssss 0 11111 nnnnn ttttt" [compared(W), rt(W), atomic(1)];
        Caslb  "caslb"  "00 001000 1 0 1 sssss 1 11111 nnnnn ttttt" [compared(W), rt(W), atomic(1)];
        Casalb "casalb" "00 001000 1 1 1 sssss 1 11111 nnnnn ttttt" [compared(W), rt(W), atomic(1)];
        Cash   "cash"   "01 001000 1 0 1 sssss 0 11111 nnnnn ttttt" [compared(W), rt(W), atomic(2)];
        Casah  "casah"  "01 001000 1 1 1 sssss 0 11111 nnnnn ttttt" [compared(W), rt(W), atomic(2)];
        Caslh  "caslh"  "01 001000 1 0 1 sssss 1 11111 nnnnn ttttt" [compared(W), rt(W), atomic(2)];
        Casalh "casalh" "01 001000 1 1 1 sssss 1 11111 nnnnn ttttt" [compared(W), rt(W), atomic(2)];
        Cas    "cas"    "1Z 001000 1 0 1 sssss 0 11111 nnnnn ttttt" [ANY, compared(R30), rt(R30), atomic(8)];
        Casa   "casa"   "1Z 001000 1 1 1 sssss 0 11111 nnnnn ttttt" [ANY, compared(R30), rt(R30), atomic(8)];
        Casl   "casl"   "1Z 001000 1 0 1 sssss 1 11111 nnnnn ttttt" [ANY, compared(R30), rt(R30), atomic(8)];
        Casal  "casal"  "1Z 001000 1 1 1 sssss 1 11111 nnnnn ttttt" [ANY, compared(R30), rt(R30), atomic(8)];
        Casp   "casp"   "0Z 001000 0 0 1 sssss 0 11111 nnnnn ttttt" [ANY, pair(compared(R30)), pair(rt(R30)), atomic(16)];
        Caspa  "caspa"  "0Z 001000 0 1 1 sssss 0 11111 nnnnn ttttt" [ANY, pair(compared(R30)), pair(rt(R30)), atomic(16)];
        Caspl  "caspl"  "0Z 001000 0 0 1 sssss 1 11111 nnnnn ttttt" [ANY, pair(compared(R30)), pair(rt(R30)), atomic(16)];
        Caspal "caspal" "0Z 001000 0 1 1 sssss 1 11111 nnnnn ttttt" [ANY, pair(compared(R30)), pair(rt(R30)), atomic(16)];

        Ldaddb   "ldaddb"   "00 111000 00 1 sssss 0000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldaddab  "ldaddab"  "00 111000 10 1 sssss 0000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldaddlb  "ldaddlb"  "00 111000 01 1 sssss 0000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldaddalb "ldaddalb" "00 111000 11 1 sssss 0000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldaddh   "ldaddh"   "01 111000 00 1 sssss 0000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldaddah  "ldaddah"  "01 111000 10 1 sssss 0000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldaddlh  "ldaddlh"  "01 111000 01 1 sssss 0000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldaddalh "ldaddalh" "01 111000 11 1 sssss 0000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldadd    "ldadd"    "1Z 111000 00 1 sssss 0000 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldadda   "ldadda"   "1Z 111000 10 1 sssss 0000 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldaddl   "ldaddl"   "1Z 111000 01 1 sssss 0000 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldaddal  "ldaddal"  "1Z 111000 11 1 sssss 0000 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];

        Ldclrb   "ldclrb"   "00 111000 00 1 sssss 0001 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldclrab  "ldclrab"  "00 111000 10 1 sssss 0001 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldclrlb  "ldclrlb"  "00 111000 01 1 sssss 0001 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldclralb "ldclralb" "00 111000 11 1 sssss 0001 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldclrh   "ldclrh"   "01 111000 00 1 sssss 0001 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldclrah  "ldclrah"  "01 111000 10 1 sssss 0001 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldclrlh  "ldclrlh"  "01 111000 01 1 sssss 0001 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldclralh "ldclralh" "01 111000 11 1 sssss 0001 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldclr    "ldclr"    "1Z 111000 00 1 sssss 0001 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldclra   "ldclra"   "1Z 111000 10 1 sssss 0001 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldclrl   "ldclrl"   "1Z 111000 01 1 sssss 0001 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldclral  "ldclral"  "1Z 111000 11 1 sssss 0001 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];

        Ldeorb   "ldeorb"   "00 111000 00 1 sssss 0010 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldeorab  "ldeorab"  "00 111000 10 1 sssss 0010 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldeorlb  "ldeorlb"  "00 111000 01 1 sssss 0010 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldeoralb "ldeoralb" "00 111000 11 1 sssss 0010 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldeorh   "ldeorh"   "01 111000 00 1 sssss 0010 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldeorah  "ldeorah"  "01 111000 10 1 sssss 0010 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldeorlh  "ldeorlh"  "01 111000 01 1 sssss 0010 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldeoralh "ldeoralh" "01 111000 11 1 sssss 0010 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldeor    "ldeor"    "1Z 111000 00 1 sssss 0010 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldeora   "ldeora"   "1Z 111000 10 1 sssss 0010 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldeorl   "ldeorl"   "1Z 111000 01 1 sssss 0010 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldeoral  "ldeoral"  "1Z 111000 11 1 sssss 0010 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];

        Ldsetb   "ldsetb"   "00 111000 00 1 sssss 0011 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldsetab  "ldsetab"  "00 111000 10 1 sssss 0011 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldsetlb  "ldsetlb"  "00 111000 01 1 sssss 0011 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldsetalb "ldsetalb" "00 111000 11 1 sssss 0011 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldseth   "ldseth"   "01 111000 00 1 sssss 0011 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldsetah  "ldsetah"  "01 111000 10 1 sssss 0011 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldsetlh  "ldsetlh"  "01 111000 01 1 sssss 0011 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldsetalh "ldsetalh" "01 111000 11 1 sssss 0011 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldset    "ldset"    "1Z 111000 00 1 sssss 0011 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldseta   "ldseta"   "1Z 111000 10 1 sssss 0011 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldsetl   "ldsetl"   "1Z 111000 01 1 sssss 0011 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldsetal  "ldsetal"  "1Z 111000 11 1 sssss 0011 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];

        Ldsmaxb   "ldsmaxb"   "00 111000 00 1 sssss 0100 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldsmaxab  "ldsmaxab"  "00 111000 10 1 sssss 0100 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldsmaxlb  "ldsmaxlb"  "00 111000 01 1 sssss 0100 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldsmaxalb "ldsmaxalb" "00 111000 11 1 sssss 0100 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldsmaxh   "ldsmaxh"   "01 111000 00 1 sssss 0100 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldsmaxah  "ldsmaxah"  "01 111000 10 1 sssss 0100 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldsmaxlh  "ldsmaxlh"  "01 111000 01 1 sssss 0100 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldsmaxalh "ldsmaxalh" "01 111000 11 1 sssss 0100 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldsmax    "ldsmax"    "1Z 111000 00 1 sssss 0100 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldsmaxa   "ldsmaxa"   "1Z 111000 10 1 sssss 0100 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldsmaxl   "ldsmaxl"   "1Z 111000 01 1 sssss 0100 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldsmaxal  "ldsmaxal"  "1Z 111000 11 1 sssss 0100 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];

        Ldsminb   "ldsminb"   "00 111000 00 1 sssss 0101 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldsminab  "ldsminab"  "00 111000 10 1 sssss 0101 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldsminlb  "ldsminlb"  "00 111000 01 1 sssss 0101 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldsminalb "ldsminalb" "00 111000 11 1 sssss 0101 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldsminh   "ldsminh"   "01 111000 00 1 sssss 0101 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldsminah  "ldsminah"  "01 111000 10 1 sssss 0101 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldsminlh  "ldsminlh"  "01 111000 01 1 sssss 0101 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldsminalh "ldsminalh" "01 111000 11 1 sssss 0101 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldsmin    "ldsmin"    "1Z 111000 00 1 sssss 0101 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldsmina   "ldsmina"   "1Z 111000 10 1 sssss 0101 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldsminl   "ldsminl"   "1Z 111000 01 1 sssss 0101 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldsminal  "ldsminal"  "1Z 111000 11 1 sssss 0101 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];

        Ldumaxb   "ldumaxb"   "00 111000 00 1 sssss 0110 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldumaxab  "ldumaxab"  "00 111000 10 1 sssss 0110 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldumaxlb  "ldumaxlb"  "00 111000 01 1 sssss 0110 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldumaxalb "ldumaxalb" "00 111000 11 1 sssss 0110 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Ldumaxh   "ldumaxh"   "01 111000 00 1 sssss 0110 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldumaxah  "ldumaxah"  "01 111000 10 1 sssss 0110 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldumaxlh  "ldumaxlh"  "01 111000 01 1 sssss 0110 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldumaxalh "ldumaxalh" "01 111000 11 1 sssss 0110 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldumax    "ldumax"    "1Z 111000 00 1 sssss 0110 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldumaxa   "ldumaxa"   "1Z 111000 10 1 sssss 0110 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldumaxl   "ldumaxl"   "1Z 111000 01 1 sssss 0110 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldumaxal  "ldumaxal"  "1Z 111000 11 1 sssss 0110 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];

        Lduminb   "lduminb"   "00 111000 00 1 sssss 0111 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Lduminab  "lduminab"  "00 111000 10 1 sssss 0111 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Lduminlb  "lduminlb"  "00 111000 01 1 sssss 0111 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Lduminalb "lduminalb" "00 111000 11 1 sssss 0111 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Lduminh   "lduminh"   "01 111000 00 1 sssss 0111 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Lduminah  "lduminah"  "01 111000 10 1 sssss 0111 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Lduminlh  "lduminlh"  "01 111000 01 1 sssss 0111 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Lduminalh "lduminalh" "01 111000 11 1 sssss 0111 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Ldumin    "ldumin"    "1Z 111000 00 1 sssss 0111 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Ldumina   "ldumina"   "1Z 111000 10 1 sssss 0111 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Lduminl   "lduminl"   "1Z 111000 01 1 sssss 0111 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Lduminal  "lduminal"  "1Z 111000 11 1 sssss 0111 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];

        Swpb   "swpb"   "00 111000 00 1 sssss 1000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Swpab  "swpab"  "00 111000 10 1 sssss 1000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Swplb  "swplb"  "00 111000 01 1 sssss 1000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Swpalb "swpalb" "00 111000 11 1 sssss 1000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(1)];
        Swph   "swph"   "01 111000 00 1 sssss 1000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Swpah  "swpah"  "01 111000 10 1 sssss 1000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Swplh  "swplh"  "01 111000 01 1 sssss 1000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Swpalh "swpalh" "01 111000 11 1 sssss 1000 00 nnnnn ttttt" [rs(W), loaded(W), atomic(2)];
        Swp    "swp"    "1Z 111000 00 1 sssss 1000 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Swpa   "swpa"   "1Z 111000 10 1 sssss 1000 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Swpl   "swpl"   "1Z 111000 01 1 sssss 1000 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
        Swpal  "swpal"  "1Z 111000 11 1 sssss 1000 00 nnnnn ttttt" [ANY, rs(R30), loaded(R30), atomic(8)];
    }
}
