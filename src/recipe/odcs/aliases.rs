//! An alias repeats a part of a YAML text, and so a short text can stand for a huge one.

use std::cell::Cell;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor};

const MOST_MIB: usize = 32;
/// What a value takes beside its text.
const BYTES_OF_VALUE: usize = 32;

/// Fails for a text that is too large with its aliases written out. It holds none of it.
pub fn check_size(text: &str) -> Result<(), String> {
    let bytes = Cell::new(0);
    // Any other error is for the reader to tell.
    _ = Measure(&bytes).deserialize(serde_norway::Deserializer::from_str(text));
    match bytes.get() > MOST_MIB << 20 {
        true => Err(say!(odcs_too_large, most = MOST_MIB)),
        false => Ok(()),
    }
}

#[derive(Clone, Copy)]
struct Measure<'a>(&'a Cell<usize>);

impl Measure<'_> {
    fn add<E: Error>(self, bytes: usize) -> Result<(), E> {
        self.0.set(self.0.get() + bytes);
        if self.0.get() > MOST_MIB << 20 { Err(E::custom("too large")) } else { Ok(()) }
    }
}

impl<'de> DeserializeSeed<'de> for Measure<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.add(BYTES_OF_VALUE)?;
        value.deserialize_any(self)
    }
}

macro_rules! with_no_text {
    ($($visit:ident($($kind:ty)?)),*) => {
        $(fn $visit<E: Error>(self $(, _: $kind)?) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for Measure<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    with_no_text!(visit_unit(), visit_none(), visit_bool(bool), visit_f64(f64));
    with_no_text!(visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128));

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.add(text.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while members.next_entry_seed(self, self)?.is_some() {}
        Ok(())
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        tagged.variant_seed(self)?.1.newtype_variant_seed(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_under_many_aliases_is_refused() {
        let with_aliases =
            |count: usize| format!("a: &long {}\nb: [1, ~, !own x, {}]", "x".repeat(100_000), "*long, ".repeat(count));
        assert_eq!(check_size(&with_aliases(10)), Ok(()));
        assert!(check_size(&with_aliases(1_000)).unwrap_err().contains("32 MiB"));
    }
}
