//! RV64I and Zifencei.

use super::operands::*;
use crate::table::forms;

forms! { base;
    [I] {
        Lui      "lui"       "iiiiiii iiiii iiiii iii ddddd 0110111" [RD, UPPER];
        Auipc    "auipc"     "iiiiiii iiiii iiiii iii ddddd 0010111" [RD, UPPER];
        Addi     "addi"      "iiiiiii iiiii aaaaa 000 ddddd 0010011" [RD, RS1, IMM];
        Slti     "slti"      "iiiiiii iiiii aaaaa 010 ddddd 0010011" [RD, RS1, IMM];
        Sltiu    "sltiu"     "iiiiiii iiiii aaaaa 011 ddddd 0010011" [RD, RS1, IMM];
        Xori     "xori"      "iiiiiii iiiii aaaaa 100 ddddd 0010011" [RD, RS1, IMM];
        Ori      "ori"       "iiiiiii iiiii aaaaa 110 ddddd 0010011" [RD, RS1, IMM];
        Andi     "andi"      "iiiiiii iiiii aaaaa 111 ddddd 0010011" [RD, RS1, IMM];
        Slli     "slli"      "000000i iiiii aaaaa 001 ddddd 0010011" [RD, RS1, SHAMT];
        Srli     "srli"      "000000i iiiii aaaaa 101 ddddd 0010011" [RD, RS1, SHAMT];
        Srai     "srai"      "010000i iiiii aaaaa 101 ddddd 0010011" [RD, RS1, SHAMT];
        Add      "add"       "0000000 bbbbb aaaaa 000 ddddd 0110011" [RD, RS1, RS2];
        Sub      "sub"       "0100000 bbbbb aaaaa 000 ddddd 0110011" [RD, RS1, RS2];
        Sll      "sll"       "0000000 bbbbb aaaaa 001 ddddd 0110011" [RD, RS1, RS2];
        Slt      "slt"       "0000000 bbbbb aaaaa 010 ddddd 0110011" [RD, RS1, RS2];
        Sltu     "sltu"      "0000000 bbbbb aaaaa 011 ddddd 0110011" [RD, RS1, RS2];
        Xor      "xor"       "0000000 bbbbb aaaaa 100 ddddd 0110011" [RD, RS1, RS2];
        Srl      "srl"       "0000000 bbbbb aaaaa 101 ddddd 0110011" [RD, RS1, RS2];
        Sra      "sra"       "0100000 bbbbb aaaaa 101 ddddd 0110011" [RD, RS1, RS2];
        Or       "or"        "0000000 bbbbb aaaaa 110 ddddd 0110011" [RD, RS1, RS2];
        And      "and"       "0000000 bbbbb aaaaa 111 ddddd 0110011" [RD, RS1, RS2];

        Addiw    "addiw"     "iiiiiii iiiii aaaaa 000 ddddd 0011011" [RD, RS1, IMM];
        Slliw    "slliw"     "0000000 iiiii aaaaa 001 ddddd 0011011" [RD, RS1, SHAMT];
        Srliw    "srliw"     "0000000 iiiii aaaaa 101 ddddd 0011011" [RD, RS1, SHAMT];
        Sraiw    "sraiw"     "0100000 iiiii aaaaa 101 ddddd 0011011" [RD, RS1, SHAMT];
        Addw     "addw"      "0000000 bbbbb aaaaa 000 ddddd 0111011" [RD, RS1, RS2];
        Subw     "subw"      "0100000 bbbbb aaaaa 000 ddddd 0111011" [RD, RS1, RS2];
        Sllw     "sllw"      "0000000 bbbbb aaaaa 001 ddddd 0111011" [RD, RS1, RS2];
        Srlw     "srlw"      "0000000 bbbbb aaaaa 101 ddddd 0111011" [RD, RS1, RS2];
        Sraw     "sraw"      "0100000 bbbbb aaaaa 101 ddddd 0111011" [RD, RS1, RS2];

        Jal      "jal"       "iiiiiii iiiii iiiii iii ddddd 1101111" [RD, target("20|10:1|11|19:12")];
        Jalr     "jalr"      "iiiiiii iiiii aaaaa 000 ddddd 1100111" [RD, OFFSET, JUMP_BASE];
        Beq      "beq"       "iiiiiii bbbbb aaaaa 000 iiiii 1100011" [RS1, RS2, BRANCH];
        Bne      "bne"       "iiiiiii bbbbb aaaaa 001 iiiii 1100011" [RS1, RS2, BRANCH];
        Blt      "blt"       "iiiiiii bbbbb aaaaa 100 iiiii 1100011" [RS1, RS2, BRANCH];
        Bge      "bge"       "iiiiiii bbbbb aaaaa 101 iiiii 1100011" [RS1, RS2, BRANCH];
        Bltu     "bltu"      "iiiiiii bbbbb aaaaa 110 iiiii 1100011" [RS1, RS2, BRANCH];
        Bgeu     "bgeu"      "iiiiiii bbbbb aaaaa 111 iiiii 1100011" [RS1, RS2, BRANCH];

        Lb       "lb"        "iiiiiii iiiii aaaaa 000 ddddd 0000011" [RD, OFFSET, base(1)];
        Lh       "lh"        "iiiiiii iiiii aaaaa 001 ddddd 0000011" [RD, OFFSET, base(2)];
        Lw       "lw"        "iiiiiii iiiii aaaaa 010 ddddd 0000011" [RD, OFFSET, base(4)];
        Ld       "ld"        "iiiiiii iiiii aaaaa 011 ddddd 0000011" [RD, OFFSET, base(8)];
        Lbu      "lbu"       "iiiiiii iiiii aaaaa 100 ddddd 0000011" [RD, OFFSET, base(1)];
        Lhu      "lhu"       "iiiiiii iiiii aaaaa 101 ddddd 0000011" [RD, OFFSET, base(2)];
        Lwu      "lwu"       "iiiiiii iiiii aaaaa 110 ddddd 0000011" [RD, OFFSET, base(4)];
        Sb       "sb"        "iiiiiii bbbbb aaaaa 000 iiiii 0100011" [RS2, OFFSET, base(1)];
        Sh       "sh"        "iiiiiii bbbbb aaaaa 001 iiiii 0100011" [RS2, OFFSET, base(2)];
        Sw       "sw"        "iiiiiii bbbbb aaaaa 010 iiiii 0100011" [RS2, OFFSET, base(4)];
        Sd       "sd"        "iiiiiii bbbbb aaaaa 011 iiiii 0100011" [RS2, OFFSET, base(8)];

        // A fence's unused fields are reserved, and a machine must ignore them.
        FenceTso "fence.tso" "1000001 10011 00000 000 00000 0001111" [] within Fence;
        Fence    "fence"     "----ppp pssss ----- 000 ----- 0001111" [PREDECESSORS, SUCCESSORS];
        Ecall    "ecall"     "0000000 00000 00000 000 00000 1110011" [];
        Ebreak   "ebreak"    "0000000 00001 00000 000 00000 1110011" [];
    }
    [Zifencei] {
        FenceI "fence.i" "------- ----- ----- 001 ----- 0001111" [];
    }
}
