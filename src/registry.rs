//! The one place that names every ISA.

use std::str::FromStr;

use decoders::Encoding;

macro_rules! registry {
    ($d:tt $($name:ident = $marker:ty,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Isa {
            $($name,)*
        }

        impl Isa {
            pub const ALL: &[Self] = &[$(Self::$name,)*];
        }

        /// Evaluates an expression with the ISA's marker type in scope: `with_isa!(isa, I => I::NAME)`.
        macro_rules! with_isa {
            ($d isa:expr, $d alias:ident => $d body:expr) => {
                match $d isa {
                    $($crate::registry::Isa::$name => {
                        type $d alias = $marker;
                        $d body
                    })*
                }
            };
        }
        pub(crate) use with_isa;
    };
}

registry! { $
    Riscv64 = decoders::riscv::Riscv64,
    Aarch64 = decoders::aarch64::Aarch64,
    X86_64 = decoders::x86::X86_64,
    Ppc64 = decoders::ppc::Ppc64,
    Ppc64le = decoders::ppc::Ppc64le,
    Loongarch64 = decoders::loongarch::Loongarch64,
}

impl Isa {
    pub fn name(self) -> &'static str {
        with_isa!(self, I => I::NAME)
    }

    pub fn other_names(self) -> &'static [&'static str] {
        with_isa!(self, I => I::OTHER_NAMES)
    }
}

impl FromStr for Isa {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_named = |isa: &Self| with_isa!(*isa, I => I::is_named(text));
        Self::ALL.iter().copied().find(is_named).ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|isa| isa.name()).collect();
            format!("unknown ISA {text:?}; this build has {}", known.join(", "))
        })
    }
}
