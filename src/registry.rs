//! The one place that names every ISA.

use std::str::FromStr;

use corpus::Subject;

macro_rules! registry {
    ($d:tt $($name:ident = $marker:ty,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Isa {
            $($name,)*
            Wasm32,
        }

        impl Isa {
            pub const ALL: &[Self] = &[$(Self::$name,)* Self::Wasm32];
        }

        /// Evaluates an expression with a register machine's marker type in scope, and another for WebAssembly.
        macro_rules! with_machine {
            ($d isa:expr, $d alias:ident => $d body:expr, else $d wasm:expr) => {
                match $d isa {
                    $($crate::registry::Isa::$name => {
                        type $d alias = $marker;
                        $d body
                    })*
                    $crate::registry::Isa::Wasm32 => $d wasm,
                }
            };
        }
        pub(crate) use with_machine;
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

/// Evaluates an expression with the ISA's marker type in scope: `with_isa!(isa, I => I::name())`.
macro_rules! with_isa {
    ($isa:expr, $alias:ident => $body:expr) => {
        $crate::registry::with_machine!($isa, $alias => $body, else {
            type $alias = decoders::wasm::Wasm32;
            $body
        })
    };
}
pub(crate) use with_isa;

impl Isa {
    pub fn name(self) -> &'static str {
        with_isa!(self, I => I::name())
    }

    pub fn other_names(self) -> &'static [&'static str] {
        with_isa!(self, I => I::other_names())
    }
}

impl FromStr for Isa {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_named = |isa: &Self| with_isa!(*isa, I => I::answers_to(text));
        Self::ALL.iter().copied().find(is_named).ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|isa| isa.name()).collect();
            format!("unknown ISA {text:?}; this build has {}", known.join(", "))
        })
    }
}
