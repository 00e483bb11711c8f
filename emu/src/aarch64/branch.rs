//! Branches.

use super::access::untagged;
use super::family::{families, members};
use super::flags;

macro_rules! conditions {
    ($($name:ident)*) => {
        $(pub struct $name;)*
        members! { 0 => $($name),*; }
    };
}

conditions! { Eq Ne Hs Lo Mi Pl Vs Vc Hi Ls Ge Lt Gt Le }

families! { super::integer::END, h;
    Jump <u64> => h.link_and_branch();
    JumpTo <u64> => h.link_and_jump(untagged(h, h.a()));
    If <Eq Ne Hs Lo Mi Pl Vs Vc Hi Ls Ge Lt Gt Le> => h.branch(flags::hold::<{ T::POSITION as usize }>(h));
    // `extra` masks the width or the one bit that is tested.
    IfZero <u64> => h.branch(h.a() & h.extra()[0] == 0);
    IfNotZero <u64> => h.branch(h.a() & h.extra()[0] != 0);
}
