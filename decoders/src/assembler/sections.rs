//! The output: `.text`, then the other sections in the order that the source first names them.

use rustc_hash::FxHashMap;

use super::MAX_CODE;

struct Section {
    bytes: Vec<u8>,
    /// From the start of the output, by the sizes of the last pass.
    offset: usize,
    alignment: usize,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Code,
    Data,
    /// No part of the program in memory, such as debug information.
    Dropped,
}

pub(super) struct Sections<'a> {
    base: u64,
    all: Vec<Section>,
    /// All but `.text`.
    named: FxHashMap<&'a str, usize>,
    current: usize,
    previous: usize,
    stack: Vec<(usize, usize)>,
    /// The bytes in all sections but the current one.
    elsewhere: usize,
}

impl<'a> Sections<'a> {
    pub fn new(base: u64) -> Self {
        let all = vec![Section { bytes: Vec::new(), offset: 0, alignment: 1, kind: Kind::Code }];
        Self { base, all, named: FxHashMap::default(), current: 0, previous: 0, stack: Vec::new(), elsewhere: 0 }
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn kind(&self) -> Kind {
        self.all[self.current].kind
    }

    pub fn code(&mut self) -> &mut Vec<u8> {
        &mut self.all[self.current].bytes
    }

    /// Of the next byte, from the start of the output.
    pub fn offset(&self) -> usize {
        self.all[self.current].offset + self.all[self.current].bytes.len()
    }

    pub fn here(&self) -> u64 {
        self.base.wrapping_add(self.offset() as u64)
    }

    /// The bytes from here to the next multiple of `alignment`.
    pub fn gap(&mut self, alignment: usize) -> usize {
        let section = &mut self.all[self.current];
        section.alignment = section.alignment.max(alignment);
        let position = if self.current == 0 { self.here() as usize } else { self.code().len() };
        position.wrapping_neg() % alignment
    }

    pub fn check_room(&self, more: usize) -> Result<(), String> {
        check_size((self.elsewhere + self.all[self.current].bytes.len()).saturating_add(more))
    }

    /// Goes on in the section `name`, which is of `kind` if it is new.
    pub fn enter(&mut self, name: &'a str, kind: Kind) {
        let index = if name == ".text" { 0 } else { *self.named.entry(name).or_insert(self.all.len()) };
        if index == self.all.len() {
            self.all.push(Section { bytes: Vec::new(), offset: 0, alignment: 1, kind });
        }
        self.switch((index, self.current));
    }

    pub fn enter_previous(&mut self) {
        self.switch((self.previous, self.current));
    }

    pub fn push(&mut self) {
        self.stack.push((self.current, self.previous));
    }

    pub fn pop(&mut self) -> Option<()> {
        self.stack.pop().map(|pushed| self.switch(pushed))
    }

    fn switch(&mut self, (current, previous): (usize, usize)) {
        self.elsewhere = self.elsewhere + self.all[self.current].bytes.len() - self.all[current].bytes.len();
        (self.current, self.previous) = (current, previous);
    }

    /// Puts the sections one after another, and says whether any has moved.
    pub fn arrange(&mut self) -> Result<bool, String> {
        let (mut end, mut moved) = (self.all[0].bytes.len(), false);
        for section in self.all[1..].iter_mut().filter(|section| section.kind != Kind::Dropped) {
            let offset = end + (self.base as usize).wrapping_add(end).wrapping_neg() % section.alignment;
            moved |= std::mem::replace(&mut section.offset, offset) != offset;
            end = if section.bytes.is_empty() { end } else { offset + section.bytes.len() };
        }
        check_size(end).map(|()| moved)
    }

    /// Empties the sections for another pass.
    pub fn clear(&mut self) {
        self.all.iter_mut().for_each(|section| section.bytes.clear());
        self.stack.clear();
        (self.current, self.previous, self.elsewhere) = (0, 0, 0);
    }

    pub fn join(mut self) -> Vec<u8> {
        let mut output = std::mem::take(&mut self.all[0].bytes);
        for section in self.all.iter().filter(|section| section.kind != Kind::Dropped && !section.bytes.is_empty()) {
            output.resize(section.offset, 0);
            output.extend_from_slice(&section.bytes);
        }
        output
    }
}

fn check_size(bytes: usize) -> Result<(), String> {
    if bytes > MAX_CODE { Err(format!("the output would pass the limit of {} MiB", MAX_CODE >> 20)) } else { Ok(()) }
}
