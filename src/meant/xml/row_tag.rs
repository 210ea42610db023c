//! Which element is a row, in each XML file of a folder.

use std::collections::BTreeMap;

use super::{Element, XmlNaming};

pub struct RowTags {
    /// For each file; `None` for one that holds something else than the table.
    pub of_files: Vec<Option<String>>,
    /// What the rows of all files look like.
    pub row: Element,
    /// Whether the call's tag was taken.
    pub is_called: bool,
}

/// `called` is the call's `rowTag`. It is taken if some file has rows of that name.
pub fn choose_row_tags(documents: &[&Element], called: Option<&str>, naming: &XmlNaming) -> RowTags {
    let guesses: Vec<Option<&str>> =
        documents.iter().map(|own| guess(own, documents.len() > 1).map(|tag| naming.name(tag))).collect();
    let is_row = |tag: &&str| {
        let can_be_row = |(document, guess): (&&Element, &Option<&str>)| {
            let fits = |row: &Element| *guess == Some(*tag) || (row.has_parts() && !only_wraps_rows(row));
            rows_in(document, tag, naming).into_iter().any(fits)
        };
        documents.iter().zip(&guesses).any(can_be_row)
    };
    let called = called.filter(is_row);
    let mut weights = BTreeMap::<&str, u64>::new();
    for (document, guess) in documents.iter().zip(&guesses) {
        guess.inspect(|tag| *weights.entry(tag).or_default() += document.all_values());
    }
    let usual = called.or(weights.into_iter().max_by_key(|(_, weight)| *weight).map(|(tag, _)| tag));

    let has_usual = |document: &Element| usual.is_some_and(|tag| !rows_in(document, tag, naming).is_empty());
    let mut row = Element::default();
    let mut roots = std::collections::HashSet::new();
    for document in documents.iter().filter(|document| has_usual(document)) {
        usual.iter().flat_map(|tag| rows_in(document, tag, naming)).for_each(|own| row.absorb(own));
        roots.extend(document.children.keys());
    }
    let mut tag_of = |(document, guess): (&&Element, &Option<&str>)| {
        if has_usual(document) {
            return usual.map(String::from);
        }
        let own = guess.map(|tag| rows_in(document, tag, naming)).unwrap_or_default();
        if own.iter().any(|own| own.is_like(&row)) {
            own.into_iter().for_each(|own| row.absorb(own));
            return guess.map(String::from);
        }
        // An export that has no rows this time.
        let is_empty = document.all_values() == 0
            || (document.children.keys().all(|root| roots.contains(root)) && heaviest_list(document).is_none());
        usual.filter(|_| is_empty).map(String::from)
    };
    let of_files = documents.iter().zip(&guesses).map(&mut tag_of).collect();
    RowTags { of_files, row, is_called: called.is_some() }
}

/// The outermost elements of this name.
fn rows_in<'a>(document: &'a Element, tag: &str, naming: &XmlNaming) -> Vec<&'a Element> {
    let mut rows = Vec::new();
    document.visit(&mut |name, element| {
        rows.extend((naming.name(name) == tag).then_some(element));
        naming.name(name) != tag
    });
    rows
}

/// Whether it stands once, and holds nothing but one list of records.
fn only_wraps_rows(element: &Element) -> bool {
    let holds_rows = |only: &Element| if only.repeats { only.has_parts() } else { only_wraps_rows(only) };
    !element.repeats && element.values == 0 && element.children.len() == 1 && element.children.values().all(holds_rows)
}

/// Of the outermost records that repeat, those with most values.
fn heaviest_list(document: &Element) -> Option<(&str, u64)> {
    let mut weights = BTreeMap::<&str, u64>::new();
    document.visit(&mut |name, element| {
        let is_list = element.repeats && element.has_parts();
        if is_list {
            *weights.entry(name).or_default() += element.all_values();
        }
        !is_list
    });
    weights.into_iter().max_by_key(|(_, weight)| *weight)
}

fn guess(document: &Element, has_neighbours: bool) -> Option<&str> {
    // A file for each invoice has a list too, but much of its content stands beside that.
    let holds_most = |(_, weight): &(&str, u64)| !has_neighbours || weight * 3 >= document.all_values() * 2;
    if let Some((tag, _)) = heaviest_list(document).filter(holds_most) {
        return Some(tag);
    }
    let (mut tag, mut element) = document.children.iter().max_by_key(|(_, root)| root.all_values())?;
    while let Some((name, only)) = element.children.first_key_value()
        && element.children.len() == 1
        && element.values == 0
        && (only.has_parts() || only.repeats)
    {
        (tag, element) = (name, only);
    }
    Some(tag)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn the_longest_list_gives_the_rows() {
        let feed = b"<feed><link to='a'/><link to='b'/><entry id='1'><tag>x</tag></entry>\
            <entry id='2'><tag>y</tag><tag>z</tag><by n='07'>Ann &amp; Bo</by></entry></feed>";
        check_table(
            &[("d/a.xml", feed)],
            &expect![[r#"
                _id: int | tag: string | by: string
                1 | ["x"] | null
                2 | ["y","z"] | {"_n":"07","_VALUE":"Ann & Bo"}
            "#]],
        );
    }

    #[test]
    fn a_file_for_each_invoice() {
        check_table(
            &[
                ("d/1.xml", b"<bill><no>1</no><to>Ann</to><line><n>2</n></line><line><n>3</n></line></bill>"),
                ("d/2.xml", b"<bill><no>2</no><to>Bo</to><line><n>4</n></line></bill>"),
            ],
            &expect![[r#"
                no: int | to: string | line: string
                1 | Ann | [{"n":2},{"n":3}]
                2 | Bo | [{"n":4}]
            "#]],
        );
    }

    #[test]
    fn a_renamed_tag_an_empty_export_and_a_manifest() {
        check_table(
            &[
                ("d/a.xml", b"<all><r><id>1</id></r><r><id>2</id></r></all>"),
                ("d/b.xml", b"<all><Row><id>3</id></Row></all>"),
                ("d/c.xml", b"<all/>"),
                ("d/manifest.xml", b"<manifest><files>3</files></manifest>"),
            ],
            &expect![[r#"
                id: int
                1
                2
                3
            "#]],
        );
    }

    #[test]
    fn beside_a_csv_file_it_is_no_table() {
        check_table(
            &[("d/a.csv", b"id,name\n1,Ann\n"), ("d/b.xml", b"<all><r><id>2</id></r><r><id>3</id></r></all>")],
            &expect![[r#"
                id: int | name: string
                1 | Ann
            "#]],
        );
    }
}
