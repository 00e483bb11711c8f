//! The kinds that compiled code spends its time in. [`Signature::parse`] explains the strings.

use decoders::x86::X86_64;

use super::arithmetic::meaning::*;
use super::bitmanip::meaning::*;
use super::control::meaning::*;
use super::shifts::meaning::*;
use super::signature::Signature;
use super::transfer::meaning::*;
use super::vector::meaning::*;
use crate::dispatch::hot;

const fn signature(text: &str) -> u64 {
    Signature::parse(text).0
}

hot! { X86_64, signature;
    paired {
        Mov "q r r" (RL R) Mov "d r r" (RL R) Mov "d r i" (R) Mov "q r m" (L R) Mov "d r m" (R) Mov "q r x" (RL R)
        Mov "d r x" (RL R) Mov "q m r" (RL R) Mov "d m r" (R) Mov "b m r" (R) Mov "q x r" (R) Mov "d x r" (R)
        Mov "q r p" (R) Mov "q p r" (R) Mov "b m i" (R)
        Movzx "d r rb" (RL R) Movzx "d r mb" (R) Movzx "d r mw" (R) Movzx "d r xb" (R) Movsx "q r rd" (R)
        Lea "q r m0" (R) Lea "q r x0" (RL R) Lea "d r m0" (R) Lea "d r x0" (R) Push "q r" (R) Pop "q r" (R) Nop "d" (R)

        Add "q r i" (Rd R) Add "d r i" (Rd R) Add "q r r" (Rd R) Add "d r r" (Ld Rd R) Inc "q r" (Rd R) Inc "d r" (Rd R)
        Sub "q r r" (R) Sub "d r r" (Rd R) Xor "d r r" (Ld Rd R) Xor "q r r" (Ld R) And "d r r" (Rd R) And "d r i" (Rd R)
        Or "q r r" (Rd R) Imul "q r r" (Rd R)
        Shr "q r i" (Ld Rd R) Shr "d r i" (Rd R) Shl "q r i" (Rd R) Rol "d r i" (Ld Rd R)

        Cmp "q r i" (L R) Cmp "d r i" (L R) Cmp "b r i" (R) Cmp "q r r" (RL R) Cmp "d r r" (R) Cmp "q m i" (R)
        Test "q r r" (R) Test "d r r" (R)
        Jcc "q i /2" (R) Jcc "q i /3" (R) Jcc "q i /4" (R) Jcc "q i /5" (R) Jcc "q i /6" (R) Jcc "q i /7" (R)
        Jcc "q i /c" (R) Jcc "q i /d" (R) Jcc "q i /e" (R) Jcc "q i /f" (R)
        Jmp "q i" (Rf R) Call "q i" (Rf R) Ret "q" (Rf R) JmpIndirect "q x" (R)

        Movq "X mq" (R) Movq "X xq" (R) StoreDouble "X mq v" (RF R) Addsd "X v v" (R) Addsd "X mq v" (RF R)
        Subsd "X v v" (R) Subsd "X mq v" (R) Mulsd "X v v" (F R) Mulsd "X mq v" (R)
        Movd "X md" (R) Addss "X v v" (R) Subss "X v v" (R) Mulss "X v v" (R)
    }
    alone {
        Sub "q r i" (Rd R) Sub "d r i" (Rd R) Dec "q r" (Rd R) Dec "d r" (Rd R) Neg "q r" (Rd R) Neg "d r" (Rd R)
        And "q r r" (Rd R) And "q r i" (Rd R) Or "d r r" (Ld Rd R) Or "d r i" (Rd R) Xor "d r i" (Rd R)
        Add "d r m" (Rd R) Add "d r x" (Rd R) Add "q r m" (Rd R) Add "q r x" (Rd R)
        Shl "d r i" (Ld Rd R) Sar "q r i" (Ld Rd R) Sar "d r i" (Ld Rd R) Ror "d r i" (Ld Rd R) Rol "q r i" (Ld Rd R)
        Shl "q r rb" (Rd R) Shl "d r rb" (Rd R) Shr "q r rb" (Rd R) Shr "d r rb" (Rd R)
        Imul "d r r" (Rd R) ImulImmediate "q r r i" (Rd R) ImulImmediate "d r r i" (Rd R)
        Divsd "X v v" (F R) Sqrtsd "X v v" (F R) Vfmaddsd "X v v v" (RRF R) Vfmaddss "X v v v" (RRS R)
    }
    plain {
        [Mov Add Sub And Or Xor Cmp Test] [
            "q r r" "q r i" "q r m" "q r x" "q r p" "q m r" "q m i" "q x r" "q x i" "q p r" "q p i"
            "d r r" "d r i" "d r m" "d r x" "d r p" "d m r" "d m i" "d x r" "d x i" "d p r" "d p i"
            "b r r" "b r i" "b r m" "b r x" "b m r" "b m i" "b x r" "b x i" "b p i" "w r r" "w r i" "w m i"
        ]
        [Mov Cmp] ["w m r" "w x r" "w x i" "w r m" "b p r"]
        [Mov] ["q r l"]
        [Movzx Movsx] ["d r rb" "d r rw" "d r mb" "d r mw" "d r xb" "d r xw" "d r pb" "d r pw"]
        [Movsx] ["q r rb" "q r rw" "q r mb" "q r mw" "q r md" "q r xb" "q r xw" "q r xd" "q r pd"]
        [Lea] ["q r p0"]
        [Adc Sbb Imul] ["q r r" "q r i" "q r m" "q r x" "d r r" "d r i" "d r m" "d r x"]
        [ImulImmediate] ["q r m i" "d r m i" "q r x i" "d r x i"]
        [Inc Dec Not Neg Mul ImulWide Div Idiv] ["q r" "d r" "b r" "q m" "d m" "q x" "d x" "q p" "d p"]
        [Shl Shr Sar Rol Ror] ["q r i" "d r i" "b r i" "q r rb" "d r rb"]
        [Bswap] ["q r" "d r"]
        [Bt] ["q r i" "d r i"]
        [Cbw Cwd] ["q" "d"]
        [Bt Bsf Bsr Tzcnt Lzcnt Popcnt Xchg] ["q r r" "d r r"]
        [Jcc] ["q i /0" "q i /1" "q i /8" "q i /9" "q i /a" "q i /b"]
        [Setcc] [
            "b r /2" "b r /3" "b r /4" "b r /5" "b r /6" "b r /7" "b r /8" "b r /9" "b r /c" "b r /d" "b r /e" "b r /f"
        ]
        [Cmovcc] [
            "q r r /2" "q r r /3" "q r r /4" "q r r /5" "q r r /6" "q r r /7"
            "q r r /8" "q r r /9" "q r r /c" "q r r /d" "q r r /e" "q r r /f"
            "d r r /2" "d r r /3" "d r r /4" "d r r /5" "d r r /6" "d r r /7"
            "d r r /8" "d r r /9" "d r r /c" "d r r /d" "d r r /e" "d r r /f"
        ]
        [JmpIndirect CallIndirect] ["q r" "q m" "q x" "q p"]

        [Move] ["x v v" "x m" "x m!" "x x" "x p!" "X v v" "X m" "X m!" "X x" "X p!" "Y m" "Y x"]
        [Store] ["x m v" "x m! v" "x x v" "X m v" "X m! v" "X x v" "Y m v" "Y x v"]
        [Move] ["Y v v" "Y m!"]
        [Pcmpeqb Pminub Pandn] ["x v v" "Y v v" "Y m v" "Y x v"]
        [Pmovmskb] ["x v v" "Y v v"]
        [Vzeroupper] ["X"]
        [Pxor Pand Por Paddd Addps Subps Mulps Addpd Subpd Mulpd] ["x v v" "X v v"]
        [Movq] ["x mq" "x xq" "x pq" "X pq"]
        [Movd] ["x md" "x xd" "x pd" "X xd" "X pd"]
        [StoreDouble] ["x mq v" "x xq v" "X xq v" "X pq v"]
        [StoreSingle] ["x md v" "x xd v" "X md v" "X xd v"]
        [Addsd Subsd Mulsd Divsd Ucomisd Comisd] ["x v v" "x mq v" "x pq v" "X v v" "X mq v" "X xq v" "X pq v"]
        [Addss Subss Mulss Divss Ucomiss Comiss] ["x v v" "x md v" "x pd v" "X v v" "X md v" "X xd v" "X pd v"]
        [Vfmaddsd Vfmsubsd Vfnmaddsd Vfmaddss Vfmsubss Vfnmaddss] ["X v v v" "X v v v /1"]
        [Cvtsi2sd Cvtsi2ss] ["q r v" "d r v" "Q r v" "D r v"]
        [Movshdup] ["X v v"]
    }
}
