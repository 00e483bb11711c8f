//! An ISA's handlers: one for each meaning, and one for each hot kind and each pair of hot kinds.

use std::ops::Range;

use decoders::FormId;

use super::handler::{One, fast};
use super::kind::{Plain, Shape};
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
pub struct Hot {
    pub form: FormId,
    pub shape: Shape,
    pub alone: Handler,
    /// For each hot kind, the handler that runs this one and then that. Debug builds have none: they take long to build.
    pub before: &'static [Handler],
}

pub struct Dispatch {
    rows: Vec<Option<Row>>,
    pub(super) hot: &'static [Hot],
    /// For each form, its kinds in `hot`.
    kinds: Vec<Range<usize>>,
}

impl Dispatch {
    /// # Panics
    /// Unless each of the ISA's rows has either one meaning or an expansion.
    pub(crate) fn new<I: Isa>(files: &[&[Row]], hot: &'static [Hot]) -> Self {
        let mut rows = vec![None; I::forms().len()];
        for row in files.iter().copied().flatten() {
            assert!(rows[row.form.index()].replace(*row).is_none(), "a row has two meanings");
        }
        for (form, row) in I::forms().iter().zip(&rows) {
            assert!(row.is_some() != form.expansion.is_some(), "{} needs one meaning", form.mnemonic);
        }
        let (mut kinds, mut start) = (vec![0..0; rows.len()], 0);
        for group in hot.chunk_by(|a, b| a.form == b.form) {
            kinds[group[0].form.index()] = start..start + group.len();
            start += group.len();
        }
        Self { rows, hot, kinds }
    }

    #[inline]
    pub(crate) fn row(&self, form: FormId) -> &Row {
        self.rows[form.index()].as_ref().expect("lowering expands the rows that have no meaning")
    }

    /// The first hot kind that fits.
    #[inline]
    pub(super) fn find(&self, form: FormId, known: Shape) -> Option<usize> {
        self.kinds[form.index()].clone().find(|&kind| self.hot[kind].shape.fits(known))
    }
}

/// Lists an ISA's hot kinds as `HOT`: each meaning with its variants (see [`Shape::code`]), the best first.
/// The pairs are instantiations; no fused body is written.
macro_rules! hot {
    ($isa:ty; $($meaning:ident($($variant:ident)+))*) => {
        $crate::dispatch::hot!(@kinds $isa; $($(
            $meaning, $crate::dispatch::Coded<{ $crate::dispatch::Shape::code(stringify!($variant)) }>;
        )+)*);
    };
    (@kinds $isa:ty; $($meaning:ty, $variant:ty;)*) => {
        use $crate::dispatch::{Handler, Hot, One, Run, Variant, fast};

        struct Pairs<First>(First);

        impl<First: Run> Pairs<First> {
            const HANDLERS: &[Handler] = &[$(
                #[cfg(not(debug_assertions))]
                fast::<$isa, (First, One<$meaning, $variant>)>,
            )*];
        }

        pub(super) static HOT: &[Hot] = &[$(Hot {
            form: <$meaning as $crate::machine::Meaning>::FORM,
            shape: <$variant>::SHAPE,
            alone: fast::<$isa, One<$meaning, $variant>>,
            before: Pairs::<One<$meaning, $variant>>::HANDLERS,
        },)*];
    };
}
pub(crate) use hot;
