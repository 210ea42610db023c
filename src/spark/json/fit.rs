//! Whether all the values of a section of JSON arrive in a schema, judged by their kinds.

use crate::model::{DataType, Field, KindTree, Rounding, ValueKinds};

pub struct Fit {
    /// A schema of the user's own leaves fields out on purpose.
    pub is_inferred: bool,
    /// Whether a value that is read as a string keeps its text.
    pub keeps_source: bool,
    pub rounding: Rounding,
}

impl Fit {
    pub fn takes_members(&mut self, object: &KindTree, fields: &[Field]) -> bool {
        // Both are mostly in the same order, which saves a search for each of thousands of keys.
        let mut next = 0;
        let mut position = |key: &str| {
            let is_next = fields.get(next).is_some_and(|field| field.name == key);
            let found = if is_next { Some(next) } else { Field::position(fields, key) };
            found.inspect(|at| next = at + 1)
        };
        object.members.iter().all(|(key, member)| match position(key) {
            Some(at) => self.takes(member, &fields[at].kind),
            None if self.is_inferred => is_hollow(member),
            None => {
                fields.iter().all(|field| field.name.to_lowercase() != key.to_lowercase()) && self.is_spared(member)
            }
        })
    }

    fn takes(&mut self, values: &KindTree, kind: &DataType) -> bool {
        self.rounding.note(values.kinds, kind);
        values.kinds.fits(kind)
            && match kind {
                DataType::String => {
                    (self.keeps_source || !values.kinds.has_fraction_or_nested()) && self.is_spared(values)
                }
                DataType::Struct(fields) => self.takes_members(values, fields),
                DataType::Map(_, inner) => values.members.iter().all(|(_, member)| self.takes(member, inner)),
                DataType::Array(inner) => values.element.iter().all(|element| self.takes(element, inner)),
                _ => true,
            }
    }

    /// For values that never become doubles. False if that makes the rounding uneven.
    fn is_spared(&mut self, values: &KindTree) -> bool {
        self.rounding.note(values.kinds, &DataType::String);
        let mut inside = values.members.iter().map(|(_, member)| member).chain(values.element.as_deref());
        inside.all(|inner| self.is_spared(inner)) && self.rounding.is_even()
    }
}

/// Spark has no field for what never holds more than `{}`.
fn is_hollow(values: &KindTree) -> bool {
    values.kinds == ValueKinds::OBJECT && values.members.iter().all(|(_, member)| is_hollow(member))
}
