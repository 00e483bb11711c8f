//! Loads and stores of one register or two.

use super::operands::*;
use crate::table::forms;

forms! { load_store;
    [Base] {
        // Unsigned offset
        Strb  "strb"  "00 111 0 01 00 iiiiiiiiiiii nnnnn ttttt" [rt(W), base(1), offset("11:0")];
        Ldrb  "ldrb"  "00 111 0 01 01 iiiiiiiiiiii nnnnn ttttt" [loaded(W), base(1), offset("11:0")];
        Strh  "strh"  "01 111 0 01 00 iiiiiiiiiiii nnnnn ttttt" [rt(W), base(2), offset("12:1")];
        Ldrh  "ldrh"  "01 111 0 01 01 iiiiiiiiiiii nnnnn ttttt" [loaded(W), base(2), offset("12:1")];
        StrW  "str"   "10 111 0 01 00 iiiiiiiiiiii nnnnn ttttt" [rt(W), base(4), offset("13:2")];
        LdrW  "ldr"   "10 111 0 01 01 iiiiiiiiiiii nnnnn ttttt" [loaded(W), base(4), offset("13:2")];
        StrX  "str"   "11 111 0 01 00 iiiiiiiiiiii nnnnn ttttt" [rt(X), base(8), offset("14:3")];
        LdrX  "ldr"   "11 111 0 01 01 iiiiiiiiiiii nnnnn ttttt" [loaded(X), base(8), offset("14:3")];
        Ldrsb "ldrsb" "00 111 0 01 1W iiiiiiiiiiii nnnnn ttttt" [ANY, loaded(R_SIGNED), base(1), offset("11:0")];
        Ldrsh "ldrsh" "01 111 0 01 1W iiiiiiiiiiii nnnnn ttttt" [ANY, loaded(R_SIGNED), base(2), offset("12:1")];
        Ldrsw "ldrsw" "10 111 0 01 10 iiiiiiiiiiii nnnnn ttttt" [loaded(X), base(4), offset("13:2")];
        Prfm  "prfm"  "11 111 0 01 10 iiiiiiiiiiii nnnnn ttttt" [PREFETCH, base(8), offset("14:3")];

        // Register offset
        StrbReg  "strb"  "00 111 0 00 00 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, rt(W), base(1), INDEX, BYTE_SCALE];
        LdrbReg  "ldrb"  "00 111 0 00 01 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, loaded(W), base(1), INDEX, BYTE_SCALE];
        StrhReg  "strh"  "01 111 0 00 00 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, rt(W), base(2), INDEX, SCALE];
        LdrhReg  "ldrh"  "01 111 0 00 01 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, loaded(W), base(2), INDEX, SCALE];
        StrWReg  "str"   "10 111 0 00 00 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, rt(W), base(4), INDEX, SCALE];
        LdrWReg  "ldr"   "10 111 0 00 01 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, loaded(W), base(4), INDEX, SCALE];
        StrXReg  "str"   "11 111 0 00 00 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, rt(X), base(8), INDEX, SCALE];
        LdrXReg  "ldr"   "11 111 0 00 01 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, loaded(X), base(8), INDEX, SCALE];
        LdrsbReg "ldrsb" "00 111 0 00 1W 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, loaded(R_SIGNED), base(1), INDEX, BYTE_SCALE];
        LdrshReg "ldrsh" "01 111 0 00 1W 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, loaded(R_SIGNED), base(2), INDEX, SCALE];
        LdrswReg "ldrsw" "10 111 0 00 10 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, loaded(X), base(4), INDEX, SCALE];
        PrfmReg  "prfm"  "11 111 0 00 10 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, PREFETCH, base(8), INDEX, SCALE];

        // Unscaled offset
        Sturb  "sturb"  "00 111 0 00 00 0 iiiiiiiii 00 nnnnn ttttt" [rt(W), base(1), UNSCALED];
        Ldurb  "ldurb"  "00 111 0 00 01 0 iiiiiiiii 00 nnnnn ttttt" [loaded(W), base(1), UNSCALED];
        Sturh  "sturh"  "01 111 0 00 00 0 iiiiiiiii 00 nnnnn ttttt" [rt(W), base(2), UNSCALED];
        Ldurh  "ldurh"  "01 111 0 00 01 0 iiiiiiiii 00 nnnnn ttttt" [loaded(W), base(2), UNSCALED];
        SturW  "stur"   "10 111 0 00 00 0 iiiiiiiii 00 nnnnn ttttt" [rt(W), base(4), UNSCALED];
        LdurW  "ldur"   "10 111 0 00 01 0 iiiiiiiii 00 nnnnn ttttt" [loaded(W), base(4), UNSCALED];
        SturX  "stur"   "11 111 0 00 00 0 iiiiiiiii 00 nnnnn ttttt" [rt(X), base(8), UNSCALED];
        LdurX  "ldur"   "11 111 0 00 01 0 iiiiiiiii 00 nnnnn ttttt" [loaded(X), base(8), UNSCALED];
        Ldursb "ldursb" "00 111 0 00 1W 0 iiiiiiiii 00 nnnnn ttttt" [ANY, loaded(R_SIGNED), base(1), UNSCALED];
        Ldursh "ldursh" "01 111 0 00 1W 0 iiiiiiiii 00 nnnnn ttttt" [ANY, loaded(R_SIGNED), base(2), UNSCALED];
        Ldursw "ldursw" "10 111 0 00 10 0 iiiiiiiii 00 nnnnn ttttt" [loaded(X), base(4), UNSCALED];
        Prfum  "prfum"  "11 111 0 00 10 0 iiiiiiiii 00 nnnnn ttttt" [PREFETCH, base(8), UNSCALED];

        // Post-indexed
        StrbPost  "strb"  "00 111 0 00 00 0 iiiiiiiii 01 nnnnn ttttt" [rt(W), post(1), step("")];
        LdrbPost  "ldrb"  "00 111 0 00 01 0 iiiiiiiii 01 nnnnn ttttt" [loaded(W), post(1), step("")];
        StrhPost  "strh"  "01 111 0 00 00 0 iiiiiiiii 01 nnnnn ttttt" [rt(W), post(2), step("")];
        LdrhPost  "ldrh"  "01 111 0 00 01 0 iiiiiiiii 01 nnnnn ttttt" [loaded(W), post(2), step("")];
        StrWPost  "str"   "10 111 0 00 00 0 iiiiiiiii 01 nnnnn ttttt" [rt(W), post(4), step("")];
        LdrWPost  "ldr"   "10 111 0 00 01 0 iiiiiiiii 01 nnnnn ttttt" [loaded(W), post(4), step("")];
        StrXPost  "str"   "11 111 0 00 00 0 iiiiiiiii 01 nnnnn ttttt" [rt(X), post(8), step("")];
        LdrXPost  "ldr"   "11 111 0 00 01 0 iiiiiiiii 01 nnnnn ttttt" [loaded(X), post(8), step("")];
        LdrsbPost "ldrsb" "00 111 0 00 1W 0 iiiiiiiii 01 nnnnn ttttt" [ANY, loaded(R_SIGNED), post(1), step("")];
        LdrshPost "ldrsh" "01 111 0 00 1W 0 iiiiiiiii 01 nnnnn ttttt" [ANY, loaded(R_SIGNED), post(2), step("")];
        LdrswPost "ldrsw" "10 111 0 00 10 0 iiiiiiiii 01 nnnnn ttttt" [loaded(X), post(4), step("")];

        // Pre-indexed
        StrbPre  "strb"  "00 111 0 00 00 0 iiiiiiiii 11 nnnnn ttttt" [rt(W), pre(1), moving("")];
        LdrbPre  "ldrb"  "00 111 0 00 01 0 iiiiiiiii 11 nnnnn ttttt" [loaded(W), pre(1), moving("")];
        StrhPre  "strh"  "01 111 0 00 00 0 iiiiiiiii 11 nnnnn ttttt" [rt(W), pre(2), moving("")];
        LdrhPre  "ldrh"  "01 111 0 00 01 0 iiiiiiiii 11 nnnnn ttttt" [loaded(W), pre(2), moving("")];
        StrWPre  "str"   "10 111 0 00 00 0 iiiiiiiii 11 nnnnn ttttt" [rt(W), pre(4), moving("")];
        LdrWPre  "ldr"   "10 111 0 00 01 0 iiiiiiiii 11 nnnnn ttttt" [loaded(W), pre(4), moving("")];
        StrXPre  "str"   "11 111 0 00 00 0 iiiiiiiii 11 nnnnn ttttt" [rt(X), pre(8), moving("")];
        LdrXPre  "ldr"   "11 111 0 00 01 0 iiiiiiiii 11 nnnnn ttttt" [loaded(X), pre(8), moving("")];
        LdrsbPre "ldrsb" "00 111 0 00 1W 0 iiiiiiiii 11 nnnnn ttttt" [ANY, loaded(R_SIGNED), pre(1), moving("")];
        LdrshPre "ldrsh" "01 111 0 00 1W 0 iiiiiiiii 11 nnnnn ttttt" [ANY, loaded(R_SIGNED), pre(2), moving("")];
        LdrswPre "ldrsw" "10 111 0 00 10 0 iiiiiiiii 11 nnnnn ttttt" [loaded(X), pre(4), moving("")];

        // Unprivileged
        Sttrb  "sttrb"  "00 111 0 00 00 0 iiiiiiiii 10 nnnnn ttttt" [rt(W), base(1), UNSCALED];
        Ldtrb  "ldtrb"  "00 111 0 00 01 0 iiiiiiiii 10 nnnnn ttttt" [loaded(W), base(1), UNSCALED];
        Sttrh  "sttrh"  "01 111 0 00 00 0 iiiiiiiii 10 nnnnn ttttt" [rt(W), base(2), UNSCALED];
        Ldtrh  "ldtrh"  "01 111 0 00 01 0 iiiiiiiii 10 nnnnn ttttt" [loaded(W), base(2), UNSCALED];
        SttrW  "sttr"   "10 111 0 00 00 0 iiiiiiiii 10 nnnnn ttttt" [rt(W), base(4), UNSCALED];
        LdtrW  "ldtr"   "10 111 0 00 01 0 iiiiiiiii 10 nnnnn ttttt" [loaded(W), base(4), UNSCALED];
        SttrX  "sttr"   "11 111 0 00 00 0 iiiiiiiii 10 nnnnn ttttt" [rt(X), base(8), UNSCALED];
        LdtrX  "ldtr"   "11 111 0 00 01 0 iiiiiiiii 10 nnnnn ttttt" [loaded(X), base(8), UNSCALED];
        Ldtrsb "ldtrsb" "00 111 0 00 1W 0 iiiiiiiii 10 nnnnn ttttt" [ANY, loaded(R_SIGNED), base(1), UNSCALED];
        Ldtrsh "ldtrsh" "01 111 0 00 1W 0 iiiiiiiii 10 nnnnn ttttt" [ANY, loaded(R_SIGNED), base(2), UNSCALED];
        Ldtrsw "ldtrsw" "10 111 0 00 10 0 iiiiiiiii 10 nnnnn ttttt" [loaded(X), base(4), UNSCALED];

        // Literals
        LdrWLiteral  "ldr"   "00 011 0 00 iiiiiiiiiiiiiiiiiii ttttt" [loaded(W), literal(4)];
        LdrXLiteral  "ldr"   "01 011 0 00 iiiiiiiiiiiiiiiiiii ttttt" [loaded(X), literal(8)];
        LdrswLiteral "ldrsw" "10 011 0 00 iiiiiiiiiiiiiiiiiii ttttt" [loaded(X), literal(4)];
        PrfmLiteral  "prfm"  "11 011 0 00 iiiiiiiiiiiiiiiiiii ttttt" [PREFETCH, PREFETCHED];

        // Pairs
        StpW  "stp"   "00 101 0 010 0 iiiiiii uuuuu nnnnn ttttt" [rt(W), rt2(W), base(8), signed("8:2")];
        LdpW  "ldp"   "00 101 0 010 1 iiiiiii uuuuu nnnnn ttttt" [loaded(W), loaded2(W), base(8), signed("8:2")];
        StpX  "stp"   "10 101 0 010 0 iiiiiii uuuuu nnnnn ttttt" [rt(X), rt2(X), base(16), signed("9:3")];
        LdpX  "ldp"   "10 101 0 010 1 iiiiiii uuuuu nnnnn ttttt" [loaded(X), loaded2(X), base(16), signed("9:3")];
        Ldpsw "ldpsw" "01 101 0 010 1 iiiiiii uuuuu nnnnn ttttt" [loaded(X), loaded2(X), base(8), signed("8:2")];

        // Non-temporal pairs
        StnpW "stnp" "00 101 0 000 0 iiiiiii uuuuu nnnnn ttttt" [rt(W), rt2(W), base(8), signed("8:2")];
        LdnpW "ldnp" "00 101 0 000 1 iiiiiii uuuuu nnnnn ttttt" [loaded(W), loaded2(W), base(8), signed("8:2")];
        StnpX "stnp" "10 101 0 000 0 iiiiiii uuuuu nnnnn ttttt" [rt(X), rt2(X), base(16), signed("9:3")];
        LdnpX "ldnp" "10 101 0 000 1 iiiiiii uuuuu nnnnn ttttt" [loaded(X), loaded2(X), base(16), signed("9:3")];

        // Post-indexed pairs
        StpWPost  "stp"   "00 101 0 001 0 iiiiiii uuuuu nnnnn ttttt" [rt(W), rt2(W), post(8), step("8:2")];
        LdpWPost  "ldp"   "00 101 0 001 1 iiiiiii uuuuu nnnnn ttttt" [loaded(W), loaded2(W), post(8), step("8:2")];
        StpXPost  "stp"   "10 101 0 001 0 iiiiiii uuuuu nnnnn ttttt" [rt(X), rt2(X), post(16), step("9:3")];
        LdpXPost  "ldp"   "10 101 0 001 1 iiiiiii uuuuu nnnnn ttttt" [loaded(X), loaded2(X), post(16), step("9:3")];
        LdpswPost "ldpsw" "01 101 0 001 1 iiiiiii uuuuu nnnnn ttttt" [loaded(X), loaded2(X), post(8), step("8:2")];

        // Pre-indexed pairs
        StpWPre  "stp"   "00 101 0 011 0 iiiiiii uuuuu nnnnn ttttt" [rt(W), rt2(W), pre(8), moving("8:2")];
        LdpWPre  "ldp"   "00 101 0 011 1 iiiiiii uuuuu nnnnn ttttt" [loaded(W), loaded2(W), pre(8), moving("8:2")];
        StpXPre  "stp"   "10 101 0 011 0 iiiiiii uuuuu nnnnn ttttt" [rt(X), rt2(X), pre(16), moving("9:3")];
        LdpXPre  "ldp"   "10 101 0 011 1 iiiiiii uuuuu nnnnn ttttt" [loaded(X), loaded2(X), pre(16), moving("9:3")];
        LdpswPre "ldpsw" "01 101 0 011 1 iiiiiii uuuuu nnnnn ttttt" [loaded(X), loaded2(X), pre(8), moving("8:2")];
    }
    [FP] {
        // Unsigned offset
        StrFb "str" "00 111 1 01 00 iiiiiiiiiiii nnnnn ttttt" [vt(B), base(1), offset("11:0")];
        LdrFb "ldr" "00 111 1 01 01 iiiiiiiiiiii nnnnn ttttt" [vloaded(B), base(1), offset("11:0")];
        StrFh "str" "01 111 1 01 00 iiiiiiiiiiii nnnnn ttttt" [vt(H), base(2), offset("12:1")];
        LdrFh "ldr" "01 111 1 01 01 iiiiiiiiiiii nnnnn ttttt" [vloaded(H), base(2), offset("12:1")];
        StrFs "str" "10 111 1 01 00 iiiiiiiiiiii nnnnn ttttt" [vt(S), base(4), offset("13:2")];
        LdrFs "ldr" "10 111 1 01 01 iiiiiiiiiiii nnnnn ttttt" [vloaded(S), base(4), offset("13:2")];
        StrFd "str" "11 111 1 01 00 iiiiiiiiiiii nnnnn ttttt" [vt(D), base(8), offset("14:3")];
        LdrFd "ldr" "11 111 1 01 01 iiiiiiiiiiii nnnnn ttttt" [vloaded(D), base(8), offset("14:3")];
        StrFq "str" "00 111 1 01 10 iiiiiiiiiiii nnnnn ttttt" [vt(Q), base(16), offset("15:4")];
        LdrFq "ldr" "00 111 1 01 11 iiiiiiiiiiii nnnnn ttttt" [vloaded(Q), base(16), offset("15:4")];

        // Register offset
        StrFbReg "str" "00 111 1 00 00 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, vt(B), base(1), INDEX, BYTE_SCALE];
        LdrFbReg "ldr" "00 111 1 00 01 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, vloaded(B), base(1), INDEX, BYTE_SCALE];
        StrFhReg "str" "01 111 1 00 00 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, vt(H), base(2), INDEX, SCALE];
        LdrFhReg "ldr" "01 111 1 00 01 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, vloaded(H), base(2), INDEX, SCALE];
        StrFsReg "str" "10 111 1 00 00 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, vt(S), base(4), INDEX, SCALE];
        LdrFsReg "ldr" "10 111 1 00 01 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, vloaded(S), base(4), INDEX, SCALE];
        StrFdReg "str" "11 111 1 00 00 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, vt(D), base(8), INDEX, SCALE];
        LdrFdReg "ldr" "11 111 1 00 01 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, vloaded(D), base(8), INDEX, SCALE];
        StrFqReg "str" "00 111 1 00 10 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, vt(Q), base(16), INDEX, SCALE];
        LdrFqReg "ldr" "00 111 1 00 11 1 mmmmm O1O S 10 nnnnn ttttt" [ANY, vloaded(Q), base(16), INDEX, SCALE];

        // Unscaled offset
        SturFb "stur" "00 111 1 00 00 0 iiiiiiiii 00 nnnnn ttttt" [vt(B), base(1), UNSCALED];
        LdurFb "ldur" "00 111 1 00 01 0 iiiiiiiii 00 nnnnn ttttt" [vloaded(B), base(1), UNSCALED];
        SturFh "stur" "01 111 1 00 00 0 iiiiiiiii 00 nnnnn ttttt" [vt(H), base(2), UNSCALED];
        LdurFh "ldur" "01 111 1 00 01 0 iiiiiiiii 00 nnnnn ttttt" [vloaded(H), base(2), UNSCALED];
        SturFs "stur" "10 111 1 00 00 0 iiiiiiiii 00 nnnnn ttttt" [vt(S), base(4), UNSCALED];
        LdurFs "ldur" "10 111 1 00 01 0 iiiiiiiii 00 nnnnn ttttt" [vloaded(S), base(4), UNSCALED];
        SturFd "stur" "11 111 1 00 00 0 iiiiiiiii 00 nnnnn ttttt" [vt(D), base(8), UNSCALED];
        LdurFd "ldur" "11 111 1 00 01 0 iiiiiiiii 00 nnnnn ttttt" [vloaded(D), base(8), UNSCALED];
        SturFq "stur" "00 111 1 00 10 0 iiiiiiiii 00 nnnnn ttttt" [vt(Q), base(16), UNSCALED];
        LdurFq "ldur" "00 111 1 00 11 0 iiiiiiiii 00 nnnnn ttttt" [vloaded(Q), base(16), UNSCALED];

        // Post-indexed
        StrFbPost "str" "00 111 1 00 00 0 iiiiiiiii 01 nnnnn ttttt" [vt(B), post(1), step("")];
        LdrFbPost "ldr" "00 111 1 00 01 0 iiiiiiiii 01 nnnnn ttttt" [vloaded(B), post(1), step("")];
        StrFhPost "str" "01 111 1 00 00 0 iiiiiiiii 01 nnnnn ttttt" [vt(H), post(2), step("")];
        LdrFhPost "ldr" "01 111 1 00 01 0 iiiiiiiii 01 nnnnn ttttt" [vloaded(H), post(2), step("")];
        StrFsPost "str" "10 111 1 00 00 0 iiiiiiiii 01 nnnnn ttttt" [vt(S), post(4), step("")];
        LdrFsPost "ldr" "10 111 1 00 01 0 iiiiiiiii 01 nnnnn ttttt" [vloaded(S), post(4), step("")];
        StrFdPost "str" "11 111 1 00 00 0 iiiiiiiii 01 nnnnn ttttt" [vt(D), post(8), step("")];
        LdrFdPost "ldr" "11 111 1 00 01 0 iiiiiiiii 01 nnnnn ttttt" [vloaded(D), post(8), step("")];
        StrFqPost "str" "00 111 1 00 10 0 iiiiiiiii 01 nnnnn ttttt" [vt(Q), post(16), step("")];
        LdrFqPost "ldr" "00 111 1 00 11 0 iiiiiiiii 01 nnnnn ttttt" [vloaded(Q), post(16), step("")];

        // Pre-indexed
        StrFbPre "str" "00 111 1 00 00 0 iiiiiiiii 11 nnnnn ttttt" [vt(B), pre(1), moving("")];
        LdrFbPre "ldr" "00 111 1 00 01 0 iiiiiiiii 11 nnnnn ttttt" [vloaded(B), pre(1), moving("")];
        StrFhPre "str" "01 111 1 00 00 0 iiiiiiiii 11 nnnnn ttttt" [vt(H), pre(2), moving("")];
        LdrFhPre "ldr" "01 111 1 00 01 0 iiiiiiiii 11 nnnnn ttttt" [vloaded(H), pre(2), moving("")];
        StrFsPre "str" "10 111 1 00 00 0 iiiiiiiii 11 nnnnn ttttt" [vt(S), pre(4), moving("")];
        LdrFsPre "ldr" "10 111 1 00 01 0 iiiiiiiii 11 nnnnn ttttt" [vloaded(S), pre(4), moving("")];
        StrFdPre "str" "11 111 1 00 00 0 iiiiiiiii 11 nnnnn ttttt" [vt(D), pre(8), moving("")];
        LdrFdPre "ldr" "11 111 1 00 01 0 iiiiiiiii 11 nnnnn ttttt" [vloaded(D), pre(8), moving("")];
        StrFqPre "str" "00 111 1 00 10 0 iiiiiiiii 11 nnnnn ttttt" [vt(Q), pre(16), moving("")];
        LdrFqPre "ldr" "00 111 1 00 11 0 iiiiiiiii 11 nnnnn ttttt" [vloaded(Q), pre(16), moving("")];

        // Literals
        LdrFsLiteral "ldr" "00 011 1 00 iiiiiiiiiiiiiiiiiii ttttt" [vloaded(S), literal(4)];
        LdrFdLiteral "ldr" "01 011 1 00 iiiiiiiiiiiiiiiiiii ttttt" [vloaded(D), literal(8)];
        LdrFqLiteral "ldr" "10 011 1 00 iiiiiiiiiiiiiiiiiii ttttt" [vloaded(Q), literal(16)];

        // Pairs
        StpFs "stp" "00 101 1 010 0 iiiiiii uuuuu nnnnn ttttt" [vt(S), vt2(S), base(8), signed("8:2")];
        LdpFs "ldp" "00 101 1 010 1 iiiiiii uuuuu nnnnn ttttt" [vloaded(S), vloaded2(S), base(8), signed("8:2")];
        StpFd "stp" "01 101 1 010 0 iiiiiii uuuuu nnnnn ttttt" [vt(D), vt2(D), base(16), signed("9:3")];
        LdpFd "ldp" "01 101 1 010 1 iiiiiii uuuuu nnnnn ttttt" [vloaded(D), vloaded2(D), base(16), signed("9:3")];
        StpFq "stp" "10 101 1 010 0 iiiiiii uuuuu nnnnn ttttt" [vt(Q), vt2(Q), base(32), signed("10:4")];
        LdpFq "ldp" "10 101 1 010 1 iiiiiii uuuuu nnnnn ttttt" [vloaded(Q), vloaded2(Q), base(32), signed("10:4")];

        // Non-temporal pairs
        StnpFs "stnp" "00 101 1 000 0 iiiiiii uuuuu nnnnn ttttt" [vt(S), vt2(S), base(8), signed("8:2")];
        LdnpFs "ldnp" "00 101 1 000 1 iiiiiii uuuuu nnnnn ttttt" [vloaded(S), vloaded2(S), base(8), signed("8:2")];
        StnpFd "stnp" "01 101 1 000 0 iiiiiii uuuuu nnnnn ttttt" [vt(D), vt2(D), base(16), signed("9:3")];
        LdnpFd "ldnp" "01 101 1 000 1 iiiiiii uuuuu nnnnn ttttt" [vloaded(D), vloaded2(D), base(16), signed("9:3")];
        StnpFq "stnp" "10 101 1 000 0 iiiiiii uuuuu nnnnn ttttt" [vt(Q), vt2(Q), base(32), signed("10:4")];
        LdnpFq "ldnp" "10 101 1 000 1 iiiiiii uuuuu nnnnn ttttt" [vloaded(Q), vloaded2(Q), base(32), signed("10:4")];

        // Post-indexed pairs
        StpFsPost "stp" "00 101 1 001 0 iiiiiii uuuuu nnnnn ttttt" [vt(S), vt2(S), post(8), step("8:2")];
        LdpFsPost "ldp" "00 101 1 001 1 iiiiiii uuuuu nnnnn ttttt" [vloaded(S), vloaded2(S), post(8), step("8:2")];
        StpFdPost "stp" "01 101 1 001 0 iiiiiii uuuuu nnnnn ttttt" [vt(D), vt2(D), post(16), step("9:3")];
        LdpFdPost "ldp" "01 101 1 001 1 iiiiiii uuuuu nnnnn ttttt" [vloaded(D), vloaded2(D), post(16), step("9:3")];
        StpFqPost "stp" "10 101 1 001 0 iiiiiii uuuuu nnnnn ttttt" [vt(Q), vt2(Q), post(32), step("10:4")];
        LdpFqPost "ldp" "10 101 1 001 1 iiiiiii uuuuu nnnnn ttttt" [vloaded(Q), vloaded2(Q), post(32), step("10:4")];

        // Pre-indexed pairs
        StpFsPre "stp" "00 101 1 011 0 iiiiiii uuuuu nnnnn ttttt" [vt(S), vt2(S), pre(8), moving("8:2")];
        LdpFsPre "ldp" "00 101 1 011 1 iiiiiii uuuuu nnnnn ttttt" [vloaded(S), vloaded2(S), pre(8), moving("8:2")];
        StpFdPre "stp" "01 101 1 011 0 iiiiiii uuuuu nnnnn ttttt" [vt(D), vt2(D), pre(16), moving("9:3")];
        LdpFdPre "ldp" "01 101 1 011 1 iiiiiii uuuuu nnnnn ttttt" [vloaded(D), vloaded2(D), pre(16), moving("9:3")];
        StpFqPre "stp" "10 101 1 011 0 iiiiiii uuuuu nnnnn ttttt" [vt(Q), vt2(Q), pre(32), moving("10:4")];
        LdpFqPre "ldp" "10 101 1 011 1 iiiiiii uuuuu nnnnn ttttt" [vloaded(Q), vloaded2(Q), pre(32), moving("10:4")];
    }
}
