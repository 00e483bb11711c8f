//! An ISA's handlers: one for each meaning, and one for each hot kind and each pair of hot kinds.

use decoders::FormId;

use super::handler::{One, fast};
use super::kind::{Kinds, Plain, Shape, Variant};
use super::slot::Handler;
use crate::Isa;
use crate::machine::{Cpu, Flow, Meaning};

#[derive(Clone, Copy)]
pub struct Row {
    form: FormId,
    pub general: fn(&mut Cpu) -> Flow,
    pub fast: Handler,
}

impl Row {
    pub const fn of<I: Isa, M: Meaning>() -> Self {
        Self { form: M::FORM, general: M::run, fast: fast::<I, One<M, Plain>> }
    }
}

/// A meaning in a shape that is common in compiled code.
#[derive(Clone, Copy)]
pub struct Hot {
    pub form: FormId,
    pub signature: u64,
    pub shape: Shape,
    pub alone: Handler,
    /// For each paired kind, the handler that runs this one and then that. Debug builds have none, to build quickly.
    pub before: &'static [Handler],
}

impl Hot {
    pub const fn of<I: Isa, M: Meaning, V: Variant>(before: &'static [Handler]) -> Self {
        Self { form: M::FORM, signature: V::SIGNATURE, shape: V::SHAPE, alone: fast::<I, One<M, V>>, before }
    }
}

pub struct Dispatch {
    rows: Vec<Option<Row>>,
    pub(super) hot: Vec<Hot>,
    /// For each meaning, its kinds in `hot`, by their signature.
    kinds: Vec<Vec<(u64, Kinds)>>,
}

impl Dispatch {
    /// # Panics
    /// If two meanings have one id.
    pub(crate) fn new(files: &[&[Row]], hot: &[&[Hot]]) -> Self {
        let hot = hot.concat();
        let all = || files.iter().copied().flatten();
        let mut rows = vec![None; all().map(|row| row.form.index() + 1).max().unwrap_or(0)];
        for row in all() {
            assert!(rows[row.form.index()].replace(*row).is_none(), "a row has two meanings");
        }
        let (mut kinds, mut start) = (vec![Vec::new(); rows.len()], 0);
        for group in hot.chunk_by(|a, b| (a.form, a.signature) == (b.form, b.signature)) {
            kinds[group[0].form.index()]
                .push((group[0].signature, Kinds::new(start, group.iter().map(|hot| hot.shape))));
            start += group.len();
        }
        Self { rows, hot, kinds }
    }

    #[inline]
    pub(super) fn kinds(&self, form: FormId, signature: u64) -> Kinds {
        self.kinds[form.index()].iter().find(|kinds| kinds.0 == signature).map_or_else(Kinds::default, |kinds| kinds.1)
    }

    #[inline]
    pub(crate) fn row(&self, form: FormId) -> &Row {
        self.rows[form.index()].as_ref().expect("lowering picks an id that has a meaning")
    }
}

/// Lists an ISA's hot kinds as `HOT`: each meaning with its variants (see [`Shape::code`]), the best first. Every two
/// `paired` kinds get a handler, by instantiation, so the time to build grows with the square of their number.
///
/// Where the ISA has signatures, a `const fn` follows its name, and makes each from the string after a meaning. A
/// `plain` list gives each of some meanings each of some signatures, unless it has that already.
macro_rules! hot {
    ($isa:ty; paired { $($paired:ident($($p:ident)+))* } alone { $($alone:ident($($a:ident)+))* }) => {
        $crate::dispatch::hot!($isa; paired { $($paired[$($p)+])* } alone { $($alone[$($a)+])* });
    };
    // A meaning that takes a type has its variants in square brackets.
    ($isa:ty; paired { $($paired:ty[$($p:ident)+])* } alone { $($alone:ty[$($a:ident)+])* }) => {
        $crate::dispatch::hot!(@kinds $isa;
            [$($($paired, Coded<{ Shape::code(stringify!($p)) }, 0>;)+)*]
            [$($($alone, Coded<{ Shape::code(stringify!($a)) }, 0>;)+)*]
            []
        );
    };
    ($isa:ty, $parse:ident;
        paired { $($paired:ident $ps:literal ($($p:ident)+))* } alone { $($alone:ident $as:literal ($($a:ident)+))* }
        $(plain { $([$($plain:ident)+] $signatures:tt)* })?
    ) => {
        $crate::dispatch::hot!(@kinds $isa;
            [$($($paired, Coded<{ Shape::code(stringify!($p)) }, { $parse($ps) }>;)+)*]
            [$($($alone, Coded<{ Shape::code(stringify!($a)) }, { $parse($as) }>;)+)*]
            [$($($($crate::dispatch::hot!(@plain $isa, $parse, $plain $signatures),)+)*)?]
        );
    };
    (@plain $isa:ty, $parse:ident, $plain:ident [$($signature:literal)+]) => {
        &[$(Hot::of::<$isa, $plain, Coded<0, { $parse($signature) }>>(&[])),+]
    };
    (@kinds $isa:ty; [$($paired:ty, $p:ty;)*] [$($alone:ty, $a:ty;)*] [$($plain:expr,)*]) => {
        use $crate::dispatch::{Coded, Handler, Hot, One, Run, Shape};

        struct Pairs<First>(First);

        impl<First: Run> Pairs<First> {
            const HANDLERS: &[Handler] = &[$(
                #[cfg(not(debug_assertions))]
                $crate::dispatch::fast::<$isa, (First, One<$paired, $p>)>,
            )*];
        }

        pub(super) static HOT: &[&[Hot]] = &[
            &[$(Hot::of::<$isa, $paired, $p>(Pairs::<One<$paired, $p>>::HANDLERS),)*],
            &[$(Hot::of::<$isa, $alone, $a>(&[]),)*],
            $($plain,)*
        ];
    };
}
pub(crate) use hot;
