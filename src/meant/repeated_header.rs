//! Finds the header again among the rows, as where files were joined.

use std::collections::{HashMap, HashSet};

use crate::model::Cells;

/// What a row is beside the file's header.
pub(super) enum HeaderMatch {
    None,
    Same,
    /// For each name of the header, its position in the row.
    Reordered(Vec<Option<usize>>),
    Partly,
    SoleName,
}

/// What the names of a header look like at their ends. Most rows need no closer look.
pub struct NameStarts {
    /// By first byte: a bit for each length at which a cell may spell a name.
    lengths: [u64; 256],
    /// By last byte.
    ends: [bool; 256],
}

impl NameStarts {
    pub fn of<'a>(names: impl Iterator<Item = &'a [u8]>) -> Self {
        let (mut lengths, mut ends) = ([0; 256], [false; 256]);
        let cases = |byte: u8| [byte.to_ascii_lowercase(), byte.to_ascii_uppercase()].map(usize::from);
        for name in names.flat_map(|name| [name.trim_ascii(), bare(name)]) {
            let Some((&first, &last)) = name.first().zip(name.last()) else { continue };
            cases(first).into_iter().for_each(|first| lengths[first] |= Self::bit_of(name));
            cases(last).into_iter().for_each(|last| ends[last] = true);
        }
        // Space, a quote or a byte order mark may stand before a name.
        b"\" \t\n\r\x0c\xEF".iter().for_each(|first| lengths[usize::from(*first)] = u64::MAX);
        ends[usize::from(b'"')] = true;
        Self { lengths, ends }
    }

    #[inline(always)]
    fn bit_of(text: &[u8]) -> u64 {
        1 << (text.len() % 64)
    }

    /// By the start of a cell alone.
    #[inline(always)]
    pub fn allow(&self, start: &[u8]) -> bool {
        start.first().is_none_or(|first| self.lengths[usize::from(*first)] != 0)
    }

    /// By its length and its end too.
    #[inline(always)]
    pub fn allow_whole(&self, cell: &[u8]) -> bool {
        let text = cell.trim_ascii();
        let Some((&first, &last)) = text.first().zip(text.last()) else { return true };
        let may_have_mark = first == 0xEF;
        self.lengths[usize::from(first)] & Self::bit_of(text) != 0 && (self.ends[usize::from(last)] || may_have_mark)
    }
}

/// Whether a cell spells a name of the header.
#[inline]
fn spells_name(cell: &[u8], name: &[u8]) -> bool {
    bare(cell).eq_ignore_ascii_case(bare(name))
}

/// The same for any of several names. The fast path asks this of raw bytes.
#[inline]
pub fn spells_any_name<'a>(cell: &[u8], mut names: impl Iterator<Item = &'a [u8]>) -> bool {
    let cell = bare(cell);
    names.any(|name| name.len() >= cell.len() && cell.eq_ignore_ascii_case(bare(name)))
}

#[inline]
fn bare(cell: &[u8]) -> &[u8] {
    // A byte order mark or a space before a cell keeps its quotes on it.
    match cell.strip_prefix(crate::text::UTF8_BOM).unwrap_or(cell).trim_ascii() {
        [b'"', inside @ .., b'"'] => inside.trim_ascii(),
        unquoted => unquoted,
    }
}

pub(super) fn header_match(names: &[String], cells: &Cells) -> HeaderMatch {
    let cell = |at: usize| bare(cells.get(at).unwrap_or_default().as_bytes());
    let is_name =
        |at: usize| spells_any_name(cell(at), names.iter().map(String::as_bytes).filter(|name| !name.is_empty()));
    // Either may end in a delimiter that the other lacks.
    let name = |at: usize| names.get(at).map_or(&[][..], String::as_bytes);
    if (0..cells.len().max(names.len())).all(|at| spells_name(cell(at), name(at))) {
        // In a single column, a value may well equal the name.
        return match cells.get(0) {
            _ if names.len() > 1 || cells.as_bytes().starts_with(crate::text::UTF8_BOM) => HeaderMatch::Same,
            Some(cell) if cell == names[0] => HeaderMatch::SoleName,
            _ => HeaderMatch::None,
        };
    }
    if cells.len() < 2 || !(is_name(0) || is_name(cells.len() - 1)) {
        return HeaderMatch::None;
    }
    let positions: HashMap<Vec<u8>, usize> = (0..cells.len()).map(|at| (cell(at).to_ascii_lowercase(), at)).collect();
    let order: Vec<Option<usize>> =
        names.iter().map(|name| positions.get(&bare(name.as_bytes()).to_ascii_lowercase()).copied()).collect();
    let named = order.iter().flatten().collect::<HashSet<_>>().len();
    match named {
        _ if named != order.iter().flatten().count() => HeaderMatch::None,
        _ if named == cells.len() => HeaderMatch::Reordered(order),
        2.. if named * 2 >= cells.len() && !cells.iter().flatten().any(super::looks_like_value) => HeaderMatch::Partly,
        _ => HeaderMatch::None,
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn the_header_again_in_quotes_and_spaces_or_with_a_last_comma() {
        check_table(
            &[("d/a.csv", b"id,name\n1,Ann\n \"id\" , \"name\" \n2,Bo\nid,name,\n3,Cy\n")],
            &expect![[r#"
                id: int | name: string
                1 | Ann
                2 | Bo
                3 | Cy
            "#]],
        );
    }
}
