use decoders::riscv::Riscv64;
use decoders::riscv::registers::RA;

use super::{Chain, Debuggable, Feature};

impl Debuggable for Riscv64 {
    const LINK: Option<u8> = Some(RA);
    const CHAIN: Chain = Chain { pointer: 8, previous: -16, link: -8, caller_keeps_link: false };
    const RESULT: u8 = 10;
    const GOROUTINE: u8 = 27;
    const BOXES_SINGLES: bool = true;
    const JUMP: &str = "j";
    const ILLEGAL: &[u8] = &[0; 2];
    const FLAGS: &[(&str, &str)] = &[("fflags", "nx uf of dz nv"), ("fcsr", "nx uf of dz nv")];
    const ARCHITECTURE: &str = "riscv:rv64";

    fn features() -> Vec<Feature> {
        let cpu = Feature::new("riscv.cpu").numbered("x", 0..32, 64, "int").with("pc", 64, "code_ptr");
        let fpu = Feature::new("riscv.fpu").numbered("f", 0..32, 64, "ieee_double");
        vec![cpu, fpu.with("fflags frm fcsr", 32, "int")]
    }
}
