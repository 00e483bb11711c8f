//! Other names of single instructions.

use crate::FormId;
use crate::riscv::op::*;
use crate::riscv::registers::RA;
use crate::text::Alias;

const fn printed(template: &'static str, form: FormId) -> Alias {
    Alias::printed(template, form)
}

const fn read(template: &'static str, form: FormId) -> Alias {
    Alias::read(template, form)
}

const LINK: &[(&str, i64)] = &[("rd", RA as i64)];
const FFLAGS: &[(&str, i64)] = &[("csr", 1)];
const FRM: &[(&str, i64)] = &[("csr", 2)];
const FCSR: &[(&str, i64)] = &[("csr", 3)];
const CYCLE: &[(&str, i64)] = &[("csr", 0xc00)];

#[rustfmt::skip]
pub const ALIASES: &[Alias] = &[
    printed("nop",            Addi),
    printed("li rd, imm",     Addi),
    printed("mv rd, rs1",     Addi),
    printed("not rd, rs1",    Xori).with(&[("imm", -1)]),
    printed("neg rd, rs2",    Sub),
    printed("negw rd, rs2",   Subw),
    printed("sext.w rd, rs1", Addiw),
    printed("zext.w rd, rs1", AddUw),
    printed("seqz rd, rs1",   Sltiu).with(&[("imm", 1)]),
    printed("snez rd, rs2",   Sltu),
    printed("sltz rd, rs1",   Slt),
    printed("sgtz rd, rs2",   Slt),
    read("zext.b rd, rs1",    Andi).with(&[("imm", 0xff)]),
    read("move rd, rs1",      Addi),
    read("sgt rd, rs2, rs1",  Slt),
    read("sgtu rd, rs2, rs1", Sltu),

    // A number in place of the second source.
    read("add rd, rs1, imm",    Addi),
    read("addw rd, rs1, imm",   Addiw),
    read("and rd, rs1, imm",    Andi),
    read("or rd, rs1, imm",     Ori),
    read("xor rd, rs1, imm",    Xori),
    read("slt rd, rs1, imm",    Slti),
    read("sltu rd, rs1, imm",   Sltiu),
    read("sll rd, rs1, shamt",  Slli),
    read("srl rd, rs1, shamt",  Srli),
    read("sra rd, rs1, shamt",  Srai),
    read("sllw rd, rs1, shamt", Slliw),
    read("srlw rd, rs1, shamt", Srliw),
    read("sraw rd, rs1, shamt", Sraiw),
    read("ror rd, rs1, shamt",  Rori),
    read("rorw rd, rs1, shamt", Roriw),
    read("bclr rd, rs1, shamt", Bclri),
    read("bext rd, rs1, shamt", Bexti),
    read("binv rd, rs1, shamt", Binvi),
    read("bset rd, rs1, shamt", Bseti),

    printed("beqz rs1, offset",   Beq),
    printed("bnez rs1, offset",   Bne),
    printed("blez rs2, offset",   Bge),
    printed("bgez rs1, offset",   Bge),
    printed("bltz rs1, offset",   Blt),
    printed("bgtz rs2, offset",   Blt),
    read("bgt rs2, rs1, offset",  Blt),
    read("ble rs2, rs1, offset",  Bge),
    read("bgtu rs2, rs1, offset", Bltu),
    read("bleu rs2, rs1, offset", Bgeu),

    printed("j offset",          Jal),
    printed("jal offset",        Jal).with(LINK),
    printed("ret",               Jalr).with(&[("rs1", RA as i64)]),
    printed("jr rs1",            Jalr),
    printed("jalr rs1",          Jalr).with(LINK),
    printed("jalr rd, rs1",      Jalr),
    printed("jr offset(rs1)",    Jalr),
    printed("jalr offset(rs1)",  Jalr).with(LINK),
    read("jr rs1, offset",       Jalr),
    read("jalr rs1, offset",     Jalr).with(LINK),
    read("jalr rd, rs1, offset", Jalr),

    printed("fence", Fence).with(&[("pred", 15), ("succ", 15)]),
    read("pause",    Fence).with(&[("pred", 1)]),
    read("scall",    Ecall),
    read("sbreak",   Ebreak),

    printed("unimp",             Csrrw).with(CYCLE),
    printed("rdcycle rd",        Csrrs).with(CYCLE),
    printed("rdtime rd",         Csrrs).with(&[("csr", 0xc01)]),
    printed("rdinstret rd",      Csrrs).with(&[("csr", 0xc02)]),
    printed("frflags rd",        Csrrs).with(FFLAGS),
    printed("fsflags rs1",       Csrrw).with(FFLAGS),
    printed("fsflags rd, rs1",   Csrrw).with(FFLAGS),
    printed("fsflagsi uimm",     Csrrwi).with(FFLAGS),
    printed("fsflagsi rd, uimm", Csrrwi).with(FFLAGS),
    printed("frrm rd",           Csrrs).with(FRM),
    printed("fsrm rs1",          Csrrw).with(FRM),
    printed("fsrm rd, rs1",      Csrrw).with(FRM),
    printed("fsrmi uimm",        Csrrwi).with(FRM),
    printed("fsrmi rd, uimm",    Csrrwi).with(FRM),
    printed("frcsr rd",          Csrrs).with(FCSR),
    printed("fscsr rs1",         Csrrw).with(FCSR),
    printed("fscsr rd, rs1",     Csrrw).with(FCSR),
    read("frsr rd",              Csrrs).with(FCSR),
    read("fssr rs1",             Csrrw).with(FCSR),
    read("fssr rd, rs1",         Csrrw).with(FCSR),
    printed("csrr rd, csr",      Csrrs),
    printed("csrw csr, rs1",     Csrrw),
    printed("csrs csr, rs1",     Csrrs),
    printed("csrc csr, rs1",     Csrrc),
    printed("csrwi csr, uimm",   Csrrwi),
    printed("csrsi csr, uimm",   Csrrsi),
    printed("csrci csr, uimm",   Csrrci),
    read("csrw csr, uimm",       Csrrwi),
    read("csrs csr, uimm",       Csrrsi),
    read("csrc csr, uimm",       Csrrci),
    read("csrrw rd, csr, uimm",  Csrrwi),
    read("csrrs rd, csr, uimm",  Csrrsi),
    read("csrrc rd, csr, uimm",  Csrrci),

    printed("fmv.h rd, rs1",  FsgnjH).copying("rs2", "rs1"),
    printed("fmv.s rd, rs1",  FsgnjS).copying("rs2", "rs1"),
    printed("fmv.d rd, rs1",  FsgnjD).copying("rs2", "rs1"),
    printed("fneg.h rd, rs1", FsgnjnH).copying("rs2", "rs1"),
    printed("fneg.s rd, rs1", FsgnjnS).copying("rs2", "rs1"),
    printed("fneg.d rd, rs1", FsgnjnD).copying("rs2", "rs1"),
    printed("fabs.h rd, rs1", FsgnjxH).copying("rs2", "rs1"),
    printed("fabs.s rd, rs1", FsgnjxS).copying("rs2", "rs1"),
    printed("fabs.d rd, rs1", FsgnjxD).copying("rs2", "rs1"),
    read("fgt.h rd, rs2, rs1",  FltH),
    read("fgt.s rd, rs2, rs1",  FltS),
    read("fgt.d rd, rs2, rs1",  FltD),
    read("fge.h rd, rs2, rs1",  FleH),
    read("fge.s rd, rs2, rs1",  FleS),
    read("fge.d rd, rs2, rs1",  FleD),
    read("fgtq.h rd, rs2, rs1", FltqH),
    read("fgtq.s rd, rs2, rs1", FltqS),
    read("fgtq.d rd, rs2, rs1", FltqD),
    read("fgeq.h rd, rs2, rs1", FleqH),
    read("fgeq.s rd, rs2, rs1", FleqS),
    read("fgeq.d rd, rs2, rs1", FleqD),
    read("fmv.x.s rd, rs1",     FmvXW),
    read("fmv.s.x rd, rs1",     FmvWX),

    // Hints that other extensions name.
    read("ntl.p1",     Add).with(&[("rs2", 2)]),
    read("ntl.pall",   Add).with(&[("rs2", 3)]),
    read("ntl.s1",     Add).with(&[("rs2", 4)]),
    read("ntl.all",    Add).with(&[("rs2", 5)]),
    read("c.ntl.p1",   CAdd).with(&[("rs2", 2)]),
    read("c.ntl.pall", CAdd).with(&[("rs2", 3)]),
    read("c.ntl.s1",   CAdd).with(&[("rs2", 4)]),
    read("c.ntl.all",  CAdd).with(&[("rs2", 5)]),

    // Shifts by zero.
    Alias::required("c.slli64 rd", CSlli),
    Alias::required("c.srli64 rd", CSrli),
    Alias::required("c.srai64 rd", CSrai),
];
