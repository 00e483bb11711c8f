//! A target description: the registers by GDB's names and in its order.

use std::fmt::Write;
use std::ops::Range;

const VECTOR_VIEWS: [(&str, &str, u32); 6] = [
    ("float", "ieee_single", 4),
    ("double", "ieee_double", 2),
    ("int8", "int8", 16),
    ("int16", "int16", 8),
    ("int32", "int32", 4),
    ("int64", "int64", 2),
];

pub struct Description {
    pub architecture: &'static str,
    pub features: Vec<Feature>,
    pub flags: &'static [(&'static str, &'static str)],
    /// As the process found it on its stack. GDB learns from it where the executable lies.
    pub auxiliary_vector: Vec<u8>,
}

pub struct Feature {
    name: &'static str,
    pub registers: Vec<Exposed>,
}

pub struct Exposed {
    name: String,
    pub bits: u32,
    ty: &'static str,
    /// The register that it is, from bit `shift` up. Without one, it reads as zero.
    pub ours: Option<String>,
    pub shift: u32,
    /// With this it is only worked out from ours, and cannot be written.
    pub derive: Option<fn(u64) -> u64>,
}

impl Feature {
    pub fn new(name: &'static str) -> Self {
        Self { name, registers: Vec::new() }
    }

    /// Spaces separate the `names`, which are ours too.
    pub fn with(self, names: &str, bits: u32, ty: &'static str) -> Self {
        names.split(' ').fold(self, |feature, name| feature.renamed(name, bits, ty, name, 0))
    }

    pub fn numbered(self, stem: &str, numbers: Range<u8>, bits: u32, ty: &'static str) -> Self {
        numbers.fold(self, |feature, number| feature.with(&format!("{stem}{number}"), bits, ty))
    }

    pub fn renamed(mut self, name: &str, bits: u32, ty: &'static str, ours: &str, shift: u32) -> Self {
        self.registers.push(Exposed { name: name.into(), bits, ty, ours: Some(ours.into()), shift, derive: None });
        self
    }

    pub fn derived(mut self, name: &str, bits: u32, ours: &str, derive: fn(u64) -> u64) -> Self {
        let (name, ours) = (name.into(), Some(ours.into()));
        self.registers.push(Exposed { name, bits, ty: "int", ours, shift: 0, derive: Some(derive) });
        self
    }

    /// Those that GDB insists on, and that no program can see.
    pub fn absent(mut self, names: &str, bits: u32) -> Self {
        let absent = |name: &str| Exposed { name: name.into(), bits, ty: "int", ours: None, shift: 0, derive: None };
        self.registers.extend(names.split(' ').map(absent));
        self
    }
}

impl Exposed {
    /// Whether it has this name, and is no more than one of ours by another.
    pub fn is_whole(&self, name: &str) -> bool {
        self.name == name && self.derive.is_none() && !name.ends_with('h')
    }
}

impl Description {
    pub fn registers(&self) -> impl Iterator<Item = &Exposed> {
        self.features.iter().flat_map(|feature| &feature.registers)
    }

    pub fn xml(&self) -> String {
        let mut xml = String::new();
        self.write(&mut xml).expect("a string takes any text");
        xml
    }

    fn write(&self, xml: &mut String) -> std::fmt::Result {
        write!(xml, "<?xml version='1.0'?><!DOCTYPE target SYSTEM 'gdb-target.dtd'><target>")?;
        write!(xml, "<architecture>{}</architecture><osabi>GNU/Linux</osabi>", self.architecture)?;
        for Feature { name, registers } in &self.features {
            write!(xml, "<feature name='org.gnu.gdb.{name}'>")?;
            let mut fields = String::new();
            for (name, ty, count) in VECTOR_VIEWS {
                write!(xml, "<vector id='v{count}_{name}' type='{ty}' count='{count}'/>")?;
                write!(fields, "<field name='v{count}_{name}' type='v{count}_{name}'/>")?;
            }
            write!(xml, "<union id='vec128'>{fields}<field name='uint128' type='uint128'/></union>")?;
            let mut lines = String::new();
            for Exposed { name, bits, ty, ours, .. } in registers {
                let flags = self.flags.iter().find(|(register, _)| Some(*register) == ours.as_deref());
                if let Some((_, names)) = flags {
                    write!(xml, "<flags id='{name}_flags' size='{}'>", bits / 8)?;
                    for (bit, flag) in super::flags(names) {
                        write!(xml, "<field name='{}' start='{bit}' end='{bit}'/>", flag.to_uppercase())?;
                    }
                    xml.push_str("</flags>");
                }
                let ty = flags.map_or((*ty).into(), |_| format!("{name}_flags"));
                write!(lines, "<reg name='{name}' bitsize='{bits}' type='{ty}'/>")?;
            }
            write!(xml, "{lines}</feature>")?;
        }
        write!(xml, "</target>")
    }
}
