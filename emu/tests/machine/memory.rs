//! Permissions, page boundaries and changes to code.

use isadiff_emu::{Fault, PAGE, Permissions, Stop, Trap};

use crate::{CODE, DATA, FLAT, PLENTY, READ_WRITE, assemble, empty, load, machine, peek, register};

#[test]
fn permissions_hold_for_pages_that_were_just_used() {
    let memory = &mut empty().memory;
    for permissions in [READ_WRITE, Permissions::READ, READ_WRITE, Permissions::EXECUTE, Permissions::empty()] {
        memory.map(DATA..DATA + 1, permissions);
        for _ in 0..2 {
            assert_eq!(memory.load::<u8>(DATA + PAGE - 1).is_ok(), permissions.contains(Permissions::READ));
            assert_eq!(memory.store(DATA, 1_u8).is_ok(), permissions.contains(Permissions::WRITE));
        }
    }
}

#[test]
fn a_map_splits_the_region_that_it_lies_in() {
    let memory = &mut empty().memory;
    memory.map(PAGE..4 * PAGE, READ_WRITE);
    memory.map(2 * PAGE..3 * PAGE, Permissions::READ);
    let expected = [Permissions::empty(), READ_WRITE, Permissions::READ, READ_WRITE, Permissions::empty()];
    assert_eq!([0, 1, 2, 3, 4].map(|page| memory.permissions(page * PAGE)), expected);
}

#[test]
fn an_access_crosses_pages_wholly_or_not_at_all() {
    for base in [DATA, FLAT - PAGE, 1 << 40] {
        let mut machine = empty();
        machine.memory.map(base..base + 2 * PAGE, READ_WRITE);
        let (middle, end) = (base + PAGE, base + 2 * PAGE);
        machine.memory.store(middle - 3, 0x0807_0605_0403_0201_u64).unwrap();
        assert_eq!(machine.memory.load::<u32>(middle - 1), Ok(0x0605_0403));
        machine.memory.store(end - 8, 0_u64).unwrap();
        assert_eq!(machine.memory.load::<u64>(end - 8), Ok(0));
        assert_eq!(machine.memory.store(end - 7, u64::MAX), Err(Fault { address: end }));
        assert_eq!(machine.memory.load::<u16>(end - 1), Err(Fault { address: end }));
        assert_eq!(machine.memory.store(base - 1, u64::MAX), Err(Fault { address: base - 1 }));
        assert_eq!([peek(&machine, end - 8, 16), peek(&machine, base - 8, 16)], [[0; 16]; 2]);
    }
}

#[test]
fn no_address_passes_for_another() {
    let memory = &mut empty().memory;
    for mapped in [None, Some(0), Some(DATA), None] {
        memory.clear();
        if let Some(address) = mapped {
            memory.map(address..address + PAGE, READ_WRITE);
            memory.store(address, 1_u64).unwrap();
            assert_eq!(memory.load::<u64>(address), Ok(1));
        }
        let near = |address: u64| [0, PAGE, PAGE.wrapping_neg(), u64::MAX].map(|step| address.wrapping_add(step));
        for address in (32..64).flat_map(|bit| [1 << bit, (1 << bit) + DATA]).chain([0]).flat_map(near) {
            if Some(address) != mapped {
                assert!(memory.load::<u64>(address).is_err() && memory.store(address, 0_u64).is_err(), "{address:#x}");
            }
        }
    }
}

#[test]
fn an_access_wraps_around_the_address_space() {
    let mut machine = machine("li a0, -1; sd a0, -4(zero); lwu a1, -2(zero); lwu a2, 2(zero)");
    machine.memory.map(0..PAGE, READ_WRITE);
    machine.memory.map(PAGE.wrapping_neg()..u64::MAX, READ_WRITE);
    assert_eq!(machine.run(PLENTY), Stop::End);
    assert_eq!([register(&machine, "a1"), register(&machine, "a2")], [0xffff_ffff, 0xffff]);
}

#[test]
fn a_reset_leaves_nothing() {
    let mut machine = machine("li a0, 0x800000; sd a0, 0(a0); sd a0, 8(a0); lr.d a1, (a0)");
    machine.memory.poke(1 << 40, &[1]);
    assert_eq!(machine.run(PLENTY), Stop::End);
    machine.reset();
    assert_eq!((machine.executed, machine.reservation, register(&machine, "a0")), (0, None, 0));
    assert_eq!([CODE, DATA, 1 << 40].map(|address| peek(&machine, address, 16)), [[0; 16]; 3]);
    machine.pc = CODE;
    assert_eq!(machine.run(PLENTY), Stop::Trap(Trap::Memory));
}

#[test]
fn code_straddles_pages_only_if_both_are_executable() {
    for base in [CODE + PAGE - 6, FLAT - 6] {
        let mut machine = empty();
        load(&mut machine, base, &assemble(base, "li a0, 1; li a0, 2; addi a0, a0, 1"));
        assert_eq!((machine.run(PLENTY), register(&machine, "a0")), (Stop::End, 3));
        machine.pc = base;
        machine.memory.map(base + 6..base + 7, READ_WRITE);
        assert_eq!(machine.run(PLENTY), Stop::Trap(Trap::Memory));
        assert_eq!((machine.pc, machine.fault_address, register(&machine, "a0")), (base + 4, base + 6, 1));
    }
}

#[test]
fn a_store_to_code_takes_effect_at_once() {
    // Each round adds one to the immediate of the instruction that follows the store.
    let source = "li a1, 100; la a2, patched; li a3, 1 << 20
        top: lw a4, 0(a2); add a4, a4, a3; sw a4, 0(a2); patched: addi a0, a0, 0; addi a1, a1, -1; bnez a1, top";
    let mut machine = machine(source);
    assert_eq!((machine.run(PLENTY), register(&machine, "a0")), (Stop::End, 5050));
}

#[test]
fn a_page_that_was_data_can_become_code_and_change_again() {
    let [one, two, ret] = ["addi a0, a0, 1", "addi a0, a0, 16", "ret"]
        .map(|text| u32::from_le_bytes(assemble(0, text).try_into().unwrap()));
    let mut machine = machine(&format!(
        "li a1, {DATA}; li a2, {ret}; sw a2, 4(a1); li a2, {one}; li a3, {two}; li a4, 3
        top: sw a2, 0(a1); jalr a1; sw a3, 0(a1); jalr a1; addi a4, a4, -1; bnez a4, top"
    ));
    machine.memory.map(DATA..DATA + PAGE, Permissions::all());
    assert_eq!((machine.run(PLENTY), register(&machine, "a0")), (Stop::End, 3 * 17));
}
