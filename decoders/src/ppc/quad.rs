//! VSX: quadruple precision.

use super::operands::*;
use crate::table::forms;

forms! { quad;
    [Quad] {
        Xsabsqp    "xsabsqp"    "111111 ttttt 00000 bbbbb 1100100100 -"   [vrt(QUAD), vrb(QUAD)];
        Xsaddqp    "xsaddqp"    "111111 ttttt aaaaa bbbbb 0000000100 o"   [RO, vrt(QUAD), vra(QUAD), vrb(QUAD)];
        Xscmpexpqp "xscmpexpqp" "111111 fff -- aaaaa bbbbb 0010100100 -"  [BF, vra(QUAD), vrb(QUAD)];
        Xscmpoqp   "xscmpoqp"   "111111 fff -- aaaaa bbbbb 0010000100 -"  [BF, vra(QUAD), vrb(QUAD)];
        Xscmpuqp   "xscmpuqp"   "111111 fff -- aaaaa bbbbb 1010000100 -"  [BF, vra(QUAD), vrb(QUAD)];
        Xscpsgnqp  "xscpsgnqp"  "111111 ttttt aaaaa bbbbb 0001100100 -"   [vrt(QUAD), vra(QUAD), vrb(QUAD)];
        Xscvdpqp   "xscvdpqp"   "111111 ttttt 10110 bbbbb 1101000100 -"   [vrt(QUAD), vrb(DOUBLE)];
        Xscvqpdp   "xscvqpdp"   "111111 ttttt 10100 bbbbb 1101000100 o"   [RO, vrt(QUAD), vrb(QUAD)];
        Xscvqpsdz  "xscvqpsdz"  "111111 ttttt 11001 bbbbb 1101000100 -"   [vrt(QUAD), vrb(QUAD)];
        Xscvqpswz  "xscvqpswz"  "111111 ttttt 01001 bbbbb 1101000100 -"   [vrt(QUAD), vrb(QUAD)];
        Xscvqpudz  "xscvqpudz"  "111111 ttttt 10001 bbbbb 1101000100 -"   [vrt(QUAD), vrb(QUAD)];
        Xscvqpuwz  "xscvqpuwz"  "111111 ttttt 00001 bbbbb 1101000100 -"   [vrt(QUAD), vrb(QUAD)];
        Xscvsdqp   "xscvsdqp"   "111111 ttttt 01010 bbbbb 1101000100 -"   [vrt(QUAD), vrb(INTEGER)];
        Xscvudqp   "xscvudqp"   "111111 ttttt 00010 bbbbb 1101000100 -"   [vrt(QUAD), vrb(INTEGER)];
        Xsdivqp    "xsdivqp"    "111111 ttttt aaaaa bbbbb 1000100100 o"   [RO, vrt(QUAD), vra(QUAD), vrb(QUAD)];
        Xsiexpqp   "xsiexpqp"   "111111 ttttt aaaaa bbbbb 1101100100 -"   [vrt(QUAD), vra(QUAD), vrb(QUAD)];
        Xsmaddqp   "xsmaddqp"   "111111 ttttt aaaaa bbbbb 0110000100 o"   [RO, both(vrt(QUAD)), vra(QUAD), vrb(QUAD)];
        Xsmsubqp   "xsmsubqp"   "111111 ttttt aaaaa bbbbb 0110100100 o"   [RO, both(vrt(QUAD)), vra(QUAD), vrb(QUAD)];
        Xsmulqp    "xsmulqp"    "111111 ttttt aaaaa bbbbb 0000100100 o"   [RO, vrt(QUAD), vra(QUAD), vrb(QUAD)];
        Xsnabsqp   "xsnabsqp"   "111111 ttttt 01000 bbbbb 1100100100 -"   [vrt(QUAD), vrb(QUAD)];
        Xsnegqp    "xsnegqp"    "111111 ttttt 10000 bbbbb 1100100100 -"   [vrt(QUAD), vrb(QUAD)];
        Xsnmaddqp  "xsnmaddqp"  "111111 ttttt aaaaa bbbbb 0111000100 o"   [RO, both(vrt(QUAD)), vra(QUAD), vrb(QUAD)];
        Xsnmsubqp  "xsnmsubqp"  "111111 ttttt aaaaa bbbbb 0111100100 o"   [RO, both(vrt(QUAD)), vra(QUAD), vrb(QUAD)];
        Xsrqpi     "xsrqpi"     "111111 ttttt ---- l bbbbb ii 00000101 o" [EX, flag("R"), vrt(QUAD), vrb(QUAD), number("RMC")];
        Xsrqpxp    "xsrqpxp"    "111111 ttttt ---- l bbbbb ii 00100101 -" [flag("R"), vrt(QUAD), vrb(QUAD), number("RMC")];
        Xssqrtqp   "xssqrtqp"   "111111 ttttt 11011 bbbbb 1100100100 o"   [RO, vrt(QUAD), vrb(QUAD)];
        Xssubqp    "xssubqp"    "111111 ttttt aaaaa bbbbb 1000000100 o"   [RO, vrt(QUAD), vra(QUAD), vrb(QUAD)];
        Xststdcqp  "xststdcqp"  "111111 fff iiiiiii bbbbb 1011000100 -"   [BF, vrb(QUAD), number("DCMX")];
        Xsxexpqp   "xsxexpqp"   "111111 ttttt 00010 bbbbb 1100100100 -"   [vrt(QUAD), vrb(QUAD)];
        Xsxsigqp   "xsxsigqp"   "111111 ttttt 10010 bbbbb 1100100100 -"   [vrt(QUAD), vrb(QUAD)];
    }
}
