//! Finds a word's row in a few look-ups, through a tree that is built from the patterns.

use super::{Form, Insn, read_as_first};
use crate::Undecoded;

/// The widest field that one node switches on.
const MAX_WIDTH: u32 = u8::BITS;

/// Most words are at their leaf after this many steps.
const USUAL_DEPTH: usize = 4;

/// A switch on some bits of the word. A leaf has an empty mask and is its own child, so a step too many does no harm.
#[derive(Clone, Copy, Default)]
struct Node {
    first_child: u32,
    /// A leaf's range of [`Index::rows`].
    rows: (u32, u16),
    shift: u8,
    mask: u8,
}

pub struct Index {
    nodes: Vec<Node>,
    /// For each leaf, the rows that the word may still be, in the table's order.
    rows: Vec<&'static Form>,
}

impl Index {
    pub fn new(forms: &'static [Form]) -> Self {
        let mut index = Self { nodes: vec![Node::default()], rows: Vec::new() };
        index.split(0, &forms.iter().collect::<Vec<_>>(), 0);
        index
    }

    /// Reads a word of `length` bytes.
    #[inline]
    pub fn decode(&self, word: u32, length: usize) -> Result<Insn, Undecoded> {
        let step = |node: &Node| &self.nodes[(node.first_child + (word >> node.shift & u32::from(node.mask))) as usize];
        // Steps that are always taken cost less than a wrong guess at the depth.
        let mut node = (0..USUAL_DEPTH).fold(&self.nodes[0], |node, _| step(node));
        while node.mask != 0 {
            node = step(node);
        }
        read_as_first(&self.rows[node.rows.0 as usize..][..node.rows.1.into()], word, length)
    }

    /// Makes `node` tell `rows` apart.
    fn split(&mut self, node: usize, rows: &[&'static Form], tested: u32) {
        let Some((shift, mask)) = best_field(rows, tested) else {
            let range = (self.rows.len() as u32, rows.len() as u16);
            self.nodes[node] = Node { first_child: node as u32, rows: range, shift: 0, mask: 0 };
            return self.rows.extend(rows);
        };
        let first_child = self.nodes.len();
        self.nodes[node] = Node { first_child: first_child as u32, rows: (0, 0), shift: shift as u8, mask: mask as u8 };
        self.nodes.extend((0..=mask).map(|_| Node::default()));
        for value in 0..=mask {
            let allows = |form: &&Form| (form.pattern.bits ^ value << shift) & form.pattern.mask & mask << shift == 0;
            let left: Vec<_> = rows.iter().copied().filter(allows).collect();
            self.split(first_child + value as usize, &left, tested | mask << shift);
        }
    }
}

/// The shift and mask of a run of bits that tells `rows` apart and that as many of them as possible fix.
fn best_field(rows: &[&Form], tested: u32) -> Option<(u32, u32)> {
    let ones = rows.iter().fold(0, |ones, form| ones | form.pattern.bits);
    let zeros = rows.iter().fold(0, |zeros, form| zeros | form.pattern.mask & !form.pattern.bits);
    let telling = Some(ones & zeros & !tested).filter(|&bits| bits != 0)?;
    let fixed_in: [usize; 32] =
        std::array::from_fn(|bit| rows.iter().filter(|form| form.pattern.mask >> bit & 1 == 1).count());
    let low = (0..32).rev().filter(|bit| telling >> bit & 1 == 1).max_by_key(|&bit| fixed_in[bit as usize])?;
    let run = (low..32.min(low + MAX_WIDTH)).take_while(|&bit| fixed_in[bit as usize] >= fixed_in[low as usize]);
    let high = run.filter(|bit| telling >> bit & 1 == 1).last()?;
    Some((low, (2 << (high - low)) - 1))
}
