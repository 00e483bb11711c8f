//! Loads and stores of vectors of structures.

use super::operands::*;
use crate::table::forms;

forms! { structure;
    [NEON] {
        // Whole registers
        Ld1         "ld1" "0Q 001100 0 1 0 00000 0111 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), base(16)];
        Ld1Post     "ld1" "0Q 001100 1 1 0 11111 0111 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(16), amount("step", WHOLE_BYTES)];
        Ld1Stride   "ld1" "0Q 001100 1 1 0 mmmmm 0111 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(16), STRIDE];
        Ld1x2       "ld1" "0Q 001100 0 1 0 00000 1010 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), base(32)];
        Ld1x2Post   "ld1" "0Q 001100 1 1 0 11111 1010 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(32), amount("step", WHOLE_BYTES)];
        Ld1x2Stride "ld1" "0Q 001100 1 1 0 mmmmm 1010 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(32), STRIDE];
        Ld1x3       "ld1" "0Q 001100 0 1 0 00000 0110 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), base(48)];
        Ld1x3Post   "ld1" "0Q 001100 1 1 0 11111 0110 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(48), amount("step", WHOLE_BYTES)];
        Ld1x3Stride "ld1" "0Q 001100 1 1 0 mmmmm 0110 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(48), STRIDE];
        Ld1x4       "ld1" "0Q 001100 0 1 0 00000 0010 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), base(64)];
        Ld1x4Post   "ld1" "0Q 001100 1 1 0 11111 0010 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(64), amount("step", WHOLE_BYTES)];
        Ld1x4Stride "ld1" "0Q 001100 1 1 0 mmmmm 0010 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(64), STRIDE];
        Ld2         "ld2" "0Q 001100 0 1 0 00000 1000 ZZ nnnnn ttttt" [INTERLEAVED, listed(vloaded(WHOLE)), base(32)];
        Ld2Post     "ld2" "0Q 001100 1 1 0 11111 1000 ZZ nnnnn ttttt" [INTERLEAVED, listed(vloaded(WHOLE)), post(32), amount("step", WHOLE_BYTES)];
        Ld2Stride   "ld2" "0Q 001100 1 1 0 mmmmm 1000 ZZ nnnnn ttttt" [INTERLEAVED, listed(vloaded(WHOLE)), post(32), STRIDE];
        Ld3         "ld3" "0Q 001100 0 1 0 00000 0100 ZZ nnnnn ttttt" [INTERLEAVED, listed(vloaded(WHOLE)), base(48)];
        Ld3Post     "ld3" "0Q 001100 1 1 0 11111 0100 ZZ nnnnn ttttt" [INTERLEAVED, listed(vloaded(WHOLE)), post(48), amount("step", WHOLE_BYTES)];
        Ld3Stride   "ld3" "0Q 001100 1 1 0 mmmmm 0100 ZZ nnnnn ttttt" [INTERLEAVED, listed(vloaded(WHOLE)), post(48), STRIDE];
        Ld4         "ld4" "0Q 001100 0 1 0 00000 0000 ZZ nnnnn ttttt" [INTERLEAVED, listed(vloaded(WHOLE)), base(64)];
        Ld4Post     "ld4" "0Q 001100 1 1 0 11111 0000 ZZ nnnnn ttttt" [INTERLEAVED, listed(vloaded(WHOLE)), post(64), amount("step", WHOLE_BYTES)];
        Ld4Stride   "ld4" "0Q 001100 1 1 0 mmmmm 0000 ZZ nnnnn ttttt" [INTERLEAVED, listed(vloaded(WHOLE)), post(64), STRIDE];

        St1         "st1" "0Q 001100 0 0 0 00000 0111 ZZ nnnnn ttttt" [ANY, listed(vt(WHOLE)), base(16)];
        St1Post     "st1" "0Q 001100 1 0 0 11111 0111 ZZ nnnnn ttttt" [ANY, listed(vt(WHOLE)), post(16), amount("step", WHOLE_BYTES)];
        St1Stride   "st1" "0Q 001100 1 0 0 mmmmm 0111 ZZ nnnnn ttttt" [ANY, listed(vt(WHOLE)), post(16), STRIDE];
        St1x2       "st1" "0Q 001100 0 0 0 00000 1010 ZZ nnnnn ttttt" [ANY, listed(vt(WHOLE)), base(32)];
        St1x2Post   "st1" "0Q 001100 1 0 0 11111 1010 ZZ nnnnn ttttt" [ANY, listed(vt(WHOLE)), post(32), amount("step", WHOLE_BYTES)];
        St1x2Stride "st1" "0Q 001100 1 0 0 mmmmm 1010 ZZ nnnnn ttttt" [ANY, listed(vt(WHOLE)), post(32), STRIDE];
        St1x3       "st1" "0Q 001100 0 0 0 00000 0110 ZZ nnnnn ttttt" [ANY, listed(vt(WHOLE)), base(48)];
        St1x3Post   "st1" "0Q 001100 1 0 0 11111 0110 ZZ nnnnn ttttt" [ANY, listed(vt(WHOLE)), post(48), amount("step", WHOLE_BYTES)];
        St1x3Stride "st1" "0Q 001100 1 0 0 mmmmm 0110 ZZ nnnnn ttttt" [ANY, listed(vt(WHOLE)), post(48), STRIDE];
        St1x4       "st1" "0Q 001100 0 0 0 00000 0010 ZZ nnnnn ttttt" [ANY, listed(vt(WHOLE)), base(64)];
        St1x4Post   "st1" "0Q 001100 1 0 0 11111 0010 ZZ nnnnn ttttt" [ANY, listed(vt(WHOLE)), post(64), amount("step", WHOLE_BYTES)];
        St1x4Stride "st1" "0Q 001100 1 0 0 mmmmm 0010 ZZ nnnnn ttttt" [ANY, listed(vt(WHOLE)), post(64), STRIDE];
        St2         "st2" "0Q 001100 0 0 0 00000 1000 ZZ nnnnn ttttt" [INTERLEAVED, listed(vt(WHOLE)), base(32)];
        St2Post     "st2" "0Q 001100 1 0 0 11111 1000 ZZ nnnnn ttttt" [INTERLEAVED, listed(vt(WHOLE)), post(32), amount("step", WHOLE_BYTES)];
        St2Stride   "st2" "0Q 001100 1 0 0 mmmmm 1000 ZZ nnnnn ttttt" [INTERLEAVED, listed(vt(WHOLE)), post(32), STRIDE];
        St3         "st3" "0Q 001100 0 0 0 00000 0100 ZZ nnnnn ttttt" [INTERLEAVED, listed(vt(WHOLE)), base(48)];
        St3Post     "st3" "0Q 001100 1 0 0 11111 0100 ZZ nnnnn ttttt" [INTERLEAVED, listed(vt(WHOLE)), post(48), amount("step", WHOLE_BYTES)];
        St3Stride   "st3" "0Q 001100 1 0 0 mmmmm 0100 ZZ nnnnn ttttt" [INTERLEAVED, listed(vt(WHOLE)), post(48), STRIDE];
        St4         "st4" "0Q 001100 0 0 0 00000 0000 ZZ nnnnn ttttt" [INTERLEAVED, listed(vt(WHOLE)), base(64)];
        St4Post     "st4" "0Q 001100 1 0 0 11111 0000 ZZ nnnnn ttttt" [INTERLEAVED, listed(vt(WHOLE)), post(64), amount("step", WHOLE_BYTES)];
        St4Stride   "st4" "0Q 001100 1 0 0 mmmmm 0000 ZZ nnnnn ttttt" [INTERLEAVED, listed(vt(WHOLE)), post(64), STRIDE];

        // One lane
        Ld1Lane       "ld1" "0Q 001101 0 1 0 00000 OO0 S ZZ nnnnn ttttt" [ONE_LANE, listed(vmerged(LANES)), lane(LANE_INDEX), base(8)];
        Ld1LanePost   "ld1" "0Q 001101 1 1 0 11111 OO0 S ZZ nnnnn ttttt" [ONE_LANE, listed(vmerged(LANES)), lane(LANE_INDEX), post(8), amount("step", LANE_BYTES)];
        Ld1LaneStride "ld1" "0Q 001101 1 1 0 mmmmm OO0 S ZZ nnnnn ttttt" [ONE_LANE, listed(vmerged(LANES)), lane(LANE_INDEX), post(8), STRIDE];
        Ld2Lane       "ld2" "0Q 001101 0 1 1 00000 OO0 S ZZ nnnnn ttttt" [ONE_LANE, listed(vmerged(LANES)), lane(LANE_INDEX), base(16)];
        Ld2LanePost   "ld2" "0Q 001101 1 1 1 11111 OO0 S ZZ nnnnn ttttt" [ONE_LANE, listed(vmerged(LANES)), lane(LANE_INDEX), post(16), amount("step", LANE_BYTES)];
        Ld2LaneStride "ld2" "0Q 001101 1 1 1 mmmmm OO0 S ZZ nnnnn ttttt" [ONE_LANE, listed(vmerged(LANES)), lane(LANE_INDEX), post(16), STRIDE];
        Ld3Lane       "ld3" "0Q 001101 0 1 0 00000 OO1 S ZZ nnnnn ttttt" [ONE_LANE, listed(vmerged(LANES)), lane(LANE_INDEX), base(24)];
        Ld3LanePost   "ld3" "0Q 001101 1 1 0 11111 OO1 S ZZ nnnnn ttttt" [ONE_LANE, listed(vmerged(LANES)), lane(LANE_INDEX), post(24), amount("step", LANE_BYTES)];
        Ld3LaneStride "ld3" "0Q 001101 1 1 0 mmmmm OO1 S ZZ nnnnn ttttt" [ONE_LANE, listed(vmerged(LANES)), lane(LANE_INDEX), post(24), STRIDE];
        Ld4Lane       "ld4" "0Q 001101 0 1 1 00000 OO1 S ZZ nnnnn ttttt" [ONE_LANE, listed(vmerged(LANES)), lane(LANE_INDEX), base(32)];
        Ld4LanePost   "ld4" "0Q 001101 1 1 1 11111 OO1 S ZZ nnnnn ttttt" [ONE_LANE, listed(vmerged(LANES)), lane(LANE_INDEX), post(32), amount("step", LANE_BYTES)];
        Ld4LaneStride "ld4" "0Q 001101 1 1 1 mmmmm OO1 S ZZ nnnnn ttttt" [ONE_LANE, listed(vmerged(LANES)), lane(LANE_INDEX), post(32), STRIDE];

        St1Lane       "st1" "0Q 001101 0 0 0 00000 OO0 S ZZ nnnnn ttttt" [ONE_LANE, listed(vt(LANES)), lane(LANE_INDEX), base(8)];
        St1LanePost   "st1" "0Q 001101 1 0 0 11111 OO0 S ZZ nnnnn ttttt" [ONE_LANE, listed(vt(LANES)), lane(LANE_INDEX), post(8), amount("step", LANE_BYTES)];
        St1LaneStride "st1" "0Q 001101 1 0 0 mmmmm OO0 S ZZ nnnnn ttttt" [ONE_LANE, listed(vt(LANES)), lane(LANE_INDEX), post(8), STRIDE];
        St2Lane       "st2" "0Q 001101 0 0 1 00000 OO0 S ZZ nnnnn ttttt" [ONE_LANE, listed(vt(LANES)), lane(LANE_INDEX), base(16)];
        St2LanePost   "st2" "0Q 001101 1 0 1 11111 OO0 S ZZ nnnnn ttttt" [ONE_LANE, listed(vt(LANES)), lane(LANE_INDEX), post(16), amount("step", LANE_BYTES)];
        St2LaneStride "st2" "0Q 001101 1 0 1 mmmmm OO0 S ZZ nnnnn ttttt" [ONE_LANE, listed(vt(LANES)), lane(LANE_INDEX), post(16), STRIDE];
        St3Lane       "st3" "0Q 001101 0 0 0 00000 OO1 S ZZ nnnnn ttttt" [ONE_LANE, listed(vt(LANES)), lane(LANE_INDEX), base(24)];
        St3LanePost   "st3" "0Q 001101 1 0 0 11111 OO1 S ZZ nnnnn ttttt" [ONE_LANE, listed(vt(LANES)), lane(LANE_INDEX), post(24), amount("step", LANE_BYTES)];
        St3LaneStride "st3" "0Q 001101 1 0 0 mmmmm OO1 S ZZ nnnnn ttttt" [ONE_LANE, listed(vt(LANES)), lane(LANE_INDEX), post(24), STRIDE];
        St4Lane       "st4" "0Q 001101 0 0 1 00000 OO1 S ZZ nnnnn ttttt" [ONE_LANE, listed(vt(LANES)), lane(LANE_INDEX), base(32)];
        St4LanePost   "st4" "0Q 001101 1 0 1 11111 OO1 S ZZ nnnnn ttttt" [ONE_LANE, listed(vt(LANES)), lane(LANE_INDEX), post(32), amount("step", LANE_BYTES)];
        St4LaneStride "st4" "0Q 001101 1 0 1 mmmmm OO1 S ZZ nnnnn ttttt" [ONE_LANE, listed(vt(LANES)), lane(LANE_INDEX), post(32), STRIDE];

        // One structure into every lane
        Ld1r       "ld1r" "0Q 001101 0 1 0 00000 110 0 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), base(8)];
        Ld1rPost   "ld1r" "0Q 001101 1 1 0 11111 110 0 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(8), amount("step", REPLICATED_BYTES)];
        Ld1rStride "ld1r" "0Q 001101 1 1 0 mmmmm 110 0 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(8), STRIDE];
        Ld2r       "ld2r" "0Q 001101 0 1 1 00000 110 0 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), base(16)];
        Ld2rPost   "ld2r" "0Q 001101 1 1 1 11111 110 0 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(16), amount("step", REPLICATED_BYTES)];
        Ld2rStride "ld2r" "0Q 001101 1 1 1 mmmmm 110 0 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(16), STRIDE];
        Ld3r       "ld3r" "0Q 001101 0 1 0 00000 111 0 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), base(24)];
        Ld3rPost   "ld3r" "0Q 001101 1 1 0 11111 111 0 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(24), amount("step", REPLICATED_BYTES)];
        Ld3rStride "ld3r" "0Q 001101 1 1 0 mmmmm 111 0 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(24), STRIDE];
        Ld4r       "ld4r" "0Q 001101 0 1 1 00000 111 0 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), base(32)];
        Ld4rPost   "ld4r" "0Q 001101 1 1 1 11111 111 0 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(32), amount("step", REPLICATED_BYTES)];
        Ld4rStride "ld4r" "0Q 001101 1 1 1 mmmmm 111 0 ZZ nnnnn ttttt" [ANY, listed(vloaded(WHOLE)), post(32), STRIDE];
    }
}
