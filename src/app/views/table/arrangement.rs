//! Which columns the table shows, and which of them stay in place. They are known by name, in both readings.

use std::collections::BTreeSet;

use crate::model::Field;

#[derive(Clone, Default, PartialEq)]
pub struct Arrangement {
    pub hidden: BTreeSet<String>,
    pub pinned: Vec<String>,
}

impl Arrangement {
    pub fn toggle_pin(&mut self, name: String) {
        self.hidden.remove(&name);
        match self.pinned.iter().position(|own| *own == name) {
            Some(at) => drop(self.pinned.remove(at)),
            None => self.pinned.push(name),
        }
    }

    pub fn toggle_hidden(&mut self, name: String) {
        self.pinned.retain(|own| *own != name);
        if !self.hidden.remove(&name) {
            self.hidden.insert(name);
        }
    }

    /// The positions of the columns that are shown, the pinned ones first.
    pub fn shown(&self, fields: &[Field]) -> Vec<usize> {
        let mut shown: Vec<usize> = (0..fields.len()).filter(|&at| !self.hidden.contains(&fields[at].name)).collect();
        shown.sort_by_key(|&at| self.pinned.iter().position(|name| *name == fields[at].name).unwrap_or(usize::MAX));
        shown
    }
}
