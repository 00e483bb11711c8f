//! Decimal integers: in general registers, as aids to decimal floating point, and in vectors.

use super::operands::*;
use crate::table::forms;

forms! { decimal;
    [BCDA] {
        Addg6s "addg6s" "011111 ttttt aaaaa bbbbb - 001001010 -" [RT, RA, RB];
        Cbcdtd "cbcdtd" "011111 ttttt aaaaa ----- 0100111010 -" [RA_RESULT, RS];
        Cdtbcd "cdtbcd" "011111 ttttt aaaaa ----- 0100011010 -" [RA_RESULT, RS];
    }
    [BCD] {
        Bcdadd "bcdadd." "000100 ttttt aaaaa bbbbb 1 l 000000001" [vrt(DIGITS), vra(DIGITS), vrb(DIGITS), PS];
        Bcdsub "bcdsub." "000100 ttttt aaaaa bbbbb 1 l 001000001" [vrt(DIGITS), vra(DIGITS), vrb(DIGITS), PS];
    }
    [BCD3] {
        Bcdcfn    "bcdcfn."    "000100 ttttt 00111 bbbbb 1 l 110000001" [vrt(DIGITS), vrb(DIGITS), PS];
        Bcdcfsq   "bcdcfsq."   "000100 ttttt 00010 bbbbb 1 l 110000001" [vrt(DIGITS), vrb(INTEGERS), PS];
        Bcdcfz    "bcdcfz."    "000100 ttttt 00110 bbbbb 1 l 110000001" [vrt(DIGITS), vrb(DIGITS), PS];
        Bcdcpsgn  "bcdcpsgn."  "000100 ttttt aaaaa bbbbb 01101000001"   [vrt(DIGITS), vra(DIGITS), vrb(DIGITS)];
        Bcdctn    "bcdctn."    "000100 ttttt 00101 bbbbb 1 - 110000001" [vrt(DIGITS), vrb(DIGITS)];
        Bcdctsq   "bcdctsq."   "000100 ttttt 00000 bbbbb 1 - 110000001" [vrt(DIGITS), vrb(DIGITS)];
        Bcdctz    "bcdctz."    "000100 ttttt 00100 bbbbb 1 l 110000001" [vrt(DIGITS), vrb(DIGITS), PS];
        Bcds      "bcds."      "000100 ttttt aaaaa bbbbb 1 l 011000001" [vrt(DIGITS), vra(DIGITS), vrb(DIGITS), PS];
        Bcdsetsgn "bcdsetsgn." "000100 ttttt 11111 bbbbb 1 l 110000001" [vrt(DIGITS), vrb(DIGITS), PS];
        Bcdsr     "bcdsr."     "000100 ttttt aaaaa bbbbb 1 l 111000001" [vrt(DIGITS), vra(DIGITS), vrb(DIGITS), PS];
        Bcdtrunc  "bcdtrunc."  "000100 ttttt aaaaa bbbbb 1 l 100000001" [vrt(DIGITS), vra(DIGITS), vrb(DIGITS), PS];
        Bcdus     "bcdus."     "000100 ttttt aaaaa bbbbb 1 - 010000001" [vrt(DIGITS), vra(DIGITS), vrb(DIGITS)];
        Bcdutrunc "bcdutrunc." "000100 ttttt aaaaa bbbbb 1 - 101000001" [vrt(DIGITS), vra(DIGITS), vrb(DIGITS)];
    }
}
