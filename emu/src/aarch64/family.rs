//! Meanings that share a body and differ in a type, such as that of their lanes.

use decoders::FormId;

use crate::float::Float;

/// How many ids each family has.
pub const MEMBERS: u16 = 16;
/// Added to the position of a signed integer.
pub const SIGNED: u16 = 8;

/// A type that picks a member of a family.
pub trait Member {
    /// For a number, the logarithm of its bytes.
    const POSITION: u16;
    const IS_FLOAT: bool = false;
}

macro_rules! members {
    ($($first:expr => $($member:ty),+;)*) => {$(
        $crate::aarch64::family::members!(@from $first; $($member),+);
    )*};
    (@from $position:expr; $member:ty $(, $rest:ty)*) => {
        impl $crate::aarch64::family::Member for $member {
            const POSITION: u16 = $position;
        }
        $crate::aarch64::family::members!(@from $position + 1; $($rest),*);
    };
    (@from $position:expr;) => {};
}
pub(super) use members;

members! {
    0 => u8, u16, u32, u64, u128;
    SIGNED => i8, i16, i32, i64;
}

impl<F: Float> Member for F {
    const POSITION: u16 = (F::WIDTH / 8).ilog2() as u16;
    const IS_FLOAT: bool = true;
}

#[derive(Clone, Copy)]
pub struct Family {
    pub first: u16,
    /// The position of its only member, if it has one.
    pub sole: Option<u16>,
}

impl Family {
    #[inline]
    pub const fn at(self, position: u16) -> FormId {
        FormId(self.first + if let Some(sole) = self.sole { sole } else { position })
    }

    #[inline]
    pub const fn of<T: Member>(self) -> FormId {
        self.at(T::POSITION)
    }

    /// Its only member.
    #[inline]
    pub const fn id(self) -> FormId {
        self.at(0)
    }
}

/// The families of a file, whose ids follow those of an earlier file. Each name is a [`Family`], and with a member's
/// type it is that member's meaning, in whose body the type is `T`. A family may list the mnemonics that it stands
/// for; those after `|` take its signed members.
///
/// ```text
/// families! { super::float::END, hart;
///     Max "umax" | "smax" <u8 u16 u32 i8 i16 i32> => same(hart, T::max);
/// }
/// ```
macro_rules! families {
    ($first:expr, $hart:ident; $(
        $name:ident $($mnemonic:literal)* $(| $($signed:literal)+)? <$($member:ident)+> => $body:expr;
    )*) => {
        use $crate::aarch64::family::{Family, MEMBERS, Member};

        enum Position { $($name,)* }
        pub(super) const END: u16 = $first + MEMBERS * [$(Position::$name),*].len() as u16;

        #[allow(non_upper_case_globals)]
        pub(super) mod meaning {
            use super::*;
            $(
                pub struct $name<T> { _member: T }
                pub const $name: Family = Family {
                    first: END - MEMBERS * (COUNT - Position::$name as u16),
                    sole: if let [sole] = [$($member::POSITION),+].as_slice() { Some(*sole) } else { None },
                };
            )*
            const COUNT: u16 = [$(Position::$name),*].len() as u16;
        }

        $($(impl $crate::machine::Meaning for meaning::$name<$member> {
            const FORM: decoders::FormId = meaning::$name.of::<$member>();
            const IS_LONG: bool = <$member as Member>::IS_FLOAT;

            // A body's cast is needless for some members only.
            #[allow(clippy::unnecessary_cast)]
            #[inline(always)]
            fn run($hart: &mut impl $crate::machine::Hart) -> $crate::machine::Flow {
                #[allow(dead_code)]
                type T = $member;
                $body
            }
        })+)*

        pub(super) const ROWS: &[$crate::dispatch::Row] =
            &[$($($crate::dispatch::Row::of::<decoders::aarch64::Aarch64, meaning::$name<$member>>(),)+)*];

        /// Each mnemonic with its family, and what to add to a size to get a position in it.
        #[allow(dead_code)]
        pub(super) const NAMED: &[(&str, Family, u16)] = &[$(
            $(($mnemonic, meaning::$name, 0),)*
            $($(($signed, meaning::$name, $crate::aarch64::family::SIGNED),)+)?
        )*];
    };
}
pub(super) use families;
