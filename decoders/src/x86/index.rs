//! Finds a form in two look-ups: by its opcode, then by its selector and the bits of ModRM that count there.

use super::Detail;
use super::detail::Place;

/// The four maps, and the same again under VEX.
const OPCODES: usize = 8 * 256;
pub const VEX_MAPS: u8 = 4;
const NO_FORM: u16 = u16::MAX;

#[derive(Clone, Copy, Default)]
struct Entry {
    first_block: u16,
    /// These give the number of the block from ModRM.
    shift: u8,
    mask: u8,
}

pub struct Index {
    entries: Box<[Entry; OPCODES]>,
    /// The form for each selector. The first block has none.
    blocks: Vec<[u16; 32]>,
}

/// The entries that lead to a form.
fn entries(detail: &Detail) -> std::ops::Range<usize> {
    let map = detail.opcode.map + if detail.scheme.is_vex() { VEX_MAPS } else { 0 };
    let first = usize::from(map) << 8 | usize::from(detail.opcode.byte);
    match detail.args().iter().find(|arg| arg.place == Place::Opcode) {
        Some(arg) => first + usize::from(!detail.signature.operands[usize::from(arg.position)].fits(0))..first + 8,
        None => first..first + 1,
    }
}

impl Index {
    pub fn new(details: &[Detail]) -> Self {
        let (mut masks, mut index) =
            ([None; OPCODES], Self { entries: Box::new([Entry::default(); _]), blocks: Vec::new() });
        for detail in details {
            masks[entries(detail)]
                .iter_mut()
                .for_each(|mask| *mask.get_or_insert(0) |= detail.opcode.modrm_mask & 0x3f);
        }
        let mut count = 1;
        for (entry, mask) in index.entries.iter_mut().zip(masks) {
            let Some(mask) = mask else { continue };
            let shift = if mask & 7 == 0 { 3 } else { 0 };
            *entry = Entry { first_block: count, shift, mask: mask >> shift };
            count += u16::from(entry.mask) + 1;
        }
        index.blocks.resize(count.into(), [NO_FORM; _]);
        for (id, detail) in (0..).zip(details).filter(|(_, detail)| !detail.opcode.counted || detail.size == 64) {
            entries(detail).for_each(|entry| index.insert(index.entries[entry], id, details));
        }
        index
    }

    fn insert(&mut self, entry: Entry, id: u16, details: &[Detail]) {
        let opcode = details[usize::from(id)].opcode;
        let fits = |block: &u8| (block << entry.shift ^ opcode.modrm) & opcode.modrm_mask & 0x3f == 0;
        for block in (0..=entry.mask).filter(fits) {
            let (block, mut left) =
                (&mut self.blocks[usize::from(entry.first_block + u16::from(block))], opcode.selectors);
            while left != 0 {
                let slot = &mut block[left.trailing_zeros() as usize];
                let rank = details.get(usize::from(*slot)).map(|other| other.opcode.rank());
                debug_assert!(rank != Some(opcode.rank()), "two rows overlap at {opcode:x?}");
                if rank < Some(opcode.rank()) {
                    *slot = id;
                }
                left &= left - 1;
            }
        }
    }

    /// The position of a form, or one past them all.
    #[inline(always)]
    pub fn find(&self, map: u8, opcode: u8, modrm: u8, selector: u8) -> usize {
        let entry = self.entries[(usize::from(map) << 8 | usize::from(opcode)) % OPCODES];
        let block = usize::from(entry.first_block) + usize::from(modrm >> entry.shift & entry.mask);
        self.blocks[block][usize::from(selector) % 32].into()
    }
}
