//! Multiplication and division.

use super::operands::*;
use crate::table::forms;

forms! { multiply;
    [Base] {
        MulW    "mul.w"     "00000000000111000 kkkkk jjjjj ddddd" [RD, RJ, RK];
        MulhW   "mulh.w"    "00000000000111001 kkkkk jjjjj ddddd" [RD, RJ, RK];
        MulhWu  "mulh.wu"   "00000000000111010 kkkkk jjjjj ddddd" [RD, RJ, RK];
        MulD    "mul.d"     "00000000000111011 kkkkk jjjjj ddddd" [RD, RJ, RK];
        MulhD   "mulh.d"    "00000000000111100 kkkkk jjjjj ddddd" [RD, RJ, RK];
        MulhDu  "mulh.du"   "00000000000111101 kkkkk jjjjj ddddd" [RD, RJ, RK];
        MulwDW  "mulw.d.w"  "00000000000111110 kkkkk jjjjj ddddd" [RD, RJ, RK];
        MulwDWu "mulw.d.wu" "00000000000111111 kkkkk jjjjj ddddd" [RD, RJ, RK];
        DivW    "div.w"     "00000000001000000 kkkkk jjjjj ddddd" [RD, RJ, RK];
        ModW    "mod.w"     "00000000001000001 kkkkk jjjjj ddddd" [RD, RJ, RK];
        DivWu   "div.wu"    "00000000001000010 kkkkk jjjjj ddddd" [RD, RJ, RK];
        ModWu   "mod.wu"    "00000000001000011 kkkkk jjjjj ddddd" [RD, RJ, RK];
        DivD    "div.d"     "00000000001000100 kkkkk jjjjj ddddd" [RD, RJ, RK];
        ModD    "mod.d"     "00000000001000101 kkkkk jjjjj ddddd" [RD, RJ, RK];
        DivDu   "div.du"    "00000000001000110 kkkkk jjjjj ddddd" [RD, RJ, RK];
        ModDu   "mod.du"    "00000000001000111 kkkkk jjjjj ddddd" [RD, RJ, RK];
    }
}
