//! Finds a word's row in a few look-ups, through a tree that is built from the patterns.

use super::{Form, Insn};

/// The widest field that one node switches on.
const MAX_WIDTH: u32 = 8;

enum Node {
    Switch {
        shift: u32,
        mask: u32,
        first_child: usize,
    },
    /// The rows that the word may still be, in the table's order.
    Rows(Vec<&'static Form>),
}

pub struct Index {
    nodes: Vec<Node>,
}

impl Index {
    pub fn new(forms: &'static [Form]) -> Self {
        let mut index = Self { nodes: vec![Node::Rows(Vec::new())] };
        index.nodes[0] = index.split(forms.iter().collect(), 0);
        index
    }

    #[inline]
    pub fn decode(&self, word: u32) -> Option<Insn> {
        let mut node = &self.nodes[0];
        loop {
            match node {
                Node::Switch { shift, mask, first_child } => {
                    node = &self.nodes[first_child + (word >> shift & mask) as usize];
                }
                Node::Rows(rows) => return rows.iter().find_map(|form| Insn::from_word(form, word)),
            }
        }
    }

    fn split(&mut self, rows: Vec<&'static Form>, tested: u32) -> Node {
        let Some((shift, mask)) = best_field(&rows, tested) else { return Node::Rows(rows) };
        let first_child = self.nodes.len();
        self.nodes.extend((0..=mask).map(|_| Node::Rows(Vec::new())));
        for value in 0..=mask {
            let allows = |form: &&Form| (form.pattern.bits ^ value << shift) & form.pattern.mask & mask << shift == 0;
            let child = self.split(rows.iter().copied().filter(allows).collect(), tested | mask << shift);
            self.nodes[first_child + value as usize] = child;
        }
        Node::Switch { shift, mask, first_child }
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
