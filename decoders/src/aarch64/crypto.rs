//! The cryptographic extensions.

use super::operands::*;
use crate::table::forms;

forms! { crypto;
    [AES] {
        Aese   "aese"   "01001110 00 10100 00100 10 nnnnn ddddd" [vx(B16), vn(B16)];
        Aesd   "aesd"   "01001110 00 10100 00101 10 nnnnn ddddd" [vx(B16), vn(B16)];
        Aesmc  "aesmc"  "01001110 00 10100 00110 10 nnnnn ddddd" [vd(B16), vn(B16)];
        Aesimc "aesimc" "01001110 00 10100 00111 10 nnnnn ddddd" [vd(B16), vn(B16)];
    }
    [PMULL] {
        PmullLong  "pmull"  "00001110 11 1 mmmmm 1110 00 nnnnn ddddd" [vd(T_WIDE), VN, VM];
        Pmull2Long "pmull2" "01001110 11 1 mmmmm 1110 00 nnnnn ddddd" [vd(T_WIDE), VN, VM];
    }
    [SHA1] {
        Sha1c   "sha1c"   "01011110 00 0 mmmmm 0000 00 nnnnn ddddd" [vx(Q), vn(S), vm(S4)];
        Sha1p   "sha1p"   "01011110 00 0 mmmmm 0001 00 nnnnn ddddd" [vx(Q), vn(S), vm(S4)];
        Sha1m   "sha1m"   "01011110 00 0 mmmmm 0010 00 nnnnn ddddd" [vx(Q), vn(S), vm(S4)];
        Sha1su0 "sha1su0" "01011110 00 0 mmmmm 0011 00 nnnnn ddddd" [vx(S4), vn(S4), vm(S4)];
        Sha1h   "sha1h"   "01011110 00 10100 00000 10 nnnnn ddddd" [vd(S), vn(S)];
        Sha1su1 "sha1su1" "01011110 00 10100 00001 10 nnnnn ddddd" [vx(S4), vn(S4)];
    }
    [SHA256] {
        Sha256h   "sha256h"   "01011110 00 0 mmmmm 0100 00 nnnnn ddddd" [vx(Q), vn(Q), vm(S4)];
        Sha256h2  "sha256h2"  "01011110 00 0 mmmmm 0101 00 nnnnn ddddd" [vx(Q), vn(Q), vm(S4)];
        Sha256su0 "sha256su0" "01011110 00 10100 00010 10 nnnnn ddddd" [vx(S4), vn(S4)];
        Sha256su1 "sha256su1" "01011110 00 0 mmmmm 0110 00 nnnnn ddddd" [vx(S4), vn(S4), vm(S4)];
    }
    [SHA512] {
        Sha512h   "sha512h"   "11001110 011 mmmmm 100000 nnnnn ddddd" [vx(Q), vn(Q), vm(D2)];
        Sha512h2  "sha512h2"  "11001110 011 mmmmm 100001 nnnnn ddddd" [vx(Q), vn(Q), vm(D2)];
        Sha512su0 "sha512su0" "11001110 110 00000 100000 nnnnn ddddd" [vx(D2), vn(D2)];
        Sha512su1 "sha512su1" "11001110 011 mmmmm 100010 nnnnn ddddd" [vx(D2), vn(D2), vm(D2)];
    }
    [SHA3] {
        Eor3 "eor3" "11001110 000 mmmmm 0aaaaa nnnnn ddddd" [vd(B16), vn(B16), vm(B16), va(B16)];
        Bcax "bcax" "11001110 001 mmmmm 0aaaaa nnnnn ddddd" [vd(B16), vn(B16), vm(B16), va(B16)];
        Rax1 "rax1" "11001110 011 mmmmm 100011 nnnnn ddddd" [vd(D2), vn(D2), vm(D2)];
        Xar  "xar"  "11001110 100 mmmmm iiiiii nnnnn ddddd" [vd(D2), vn(D2), vm(D2), IMM];
    }
}
