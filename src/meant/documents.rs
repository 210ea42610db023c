//! The records of a JSON file of any shape: lines, one array, values one after another, or an array in a wrapper.

use std::borrow::Cow;
use std::io::Read;

use foldhash::HashMap;

use super::tokenizer::as_utf8;
use super::{FieldTree, Form, JsonShape, Layout};
use crate::model::{Cells, Encoding, Fault, Limit, MAX_COLUMNS, MAX_RECORD_BYTES, Mark, Place, name_key};
use crate::source::{Input, Stream};
use crate::text::json::{Kind, Leniency, Tape, Value};
use crate::text::{UTF8_BOM, count_line_ends};
use crate::work::Job;

/// Where the text of a record that is no JSON object goes, as in Spark.
pub const BROKEN_COLUMN: &str = "_corrupt_record";
const READ_BYTES: usize = 64 << 10;
pub const ANY_JSON: Leniency = Leniency {
    comments: false,
    bare_keys: true,
    single_quotes: true,
    leading_zeros: true,
    non_numbers: true,
    any_escape: true,
    raw_controls: true,
};

/// The keys of a file, in the order in which they first appear.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    pub names: Vec<String>,
    /// Every spelling, and the position of its name. Keys that differ only in case share one.
    pub spellings: HashMap<String, usize>,
    pub by_key: HashMap<String, usize>,
}

impl std::hash::Hash for Keys {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.names.hash(state);
        // The map has no order, and equal keys must hash alike.
        self.spellings.iter().collect::<std::collections::BTreeMap<_, _>>().hash(state);
    }
}

impl Keys {
    pub fn of_names(names: Vec<String>) -> Self {
        let numbered = || names.iter().enumerate().rev();
        let spellings = numbered().map(|(at, name)| (name.clone(), at)).collect();
        Self { by_key: numbered().map(|(at, name)| (name_key(name), at)).collect(), spellings, names }
    }

    fn position(&mut self, spelling: &str, is_taken: impl Fn(usize) -> bool) -> Result<usize, Fault> {
        if let Some(&position) = self.spellings.get(spelling) {
            return Ok(position);
        }
        if self.spellings.len() >= MAX_COLUMNS {
            return Err(Fault::not_checked(Limit::Keys));
        }
        let key = name_key(spelling);
        let twin = self.by_key.get(&key).copied();
        let position = twin.filter(|&twin| !is_taken(twin)).unwrap_or_else(|| {
            self.by_key.entry(key).or_insert(self.names.len());
            self.names.push(spelling.into());
            self.names.len() - 1
        });
        self.spellings.insert(spelling.into(), position);
        Ok(position)
    }
}

/// What keeps a plain JSON reader from giving the same rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct JsonIrregularities {
    /// A line holds several documents.
    pub shares_lines: bool,
    /// Where records have a line each, one has several.
    pub spans_lines: bool,
    /// Some records stand in an array.
    pub has_array: bool,
    /// A backslash escapes nothing.
    pub has_idle_backslash: bool,
    /// A byte order mark stands between records, as where files were joined.
    pub has_late_mark: bool,
    /// The first line with an object, at any depth, that has one key twice. Only the last value is kept.
    pub repeated_key: Option<u64>,
    /// The first line where that is a key of the record itself, and the two values differ.
    pub overwritten_value: Option<u64>,
}

pub struct JsonRows {
    stream: Stream,
    shape: JsonShape,
    bytes: Vec<u8>,
    /// How much of `bytes` is done with, and the offset of its first.
    done: usize,
    base: u64,
    at_end: bool,
    /// A stream that is made of XML has only whole records, so those before a fault can be given first.
    has_whole_records: bool,
    late_fault: Option<Fault>,
    line: u64,
    tape: Tape,
    values: Vec<Option<usize>>,
    pub keys: Keys,
    /// The keys of the last record with their positions. The next most likely has the same.
    last_keys: Vec<(String, usize)>,
    /// Whether some record stood outside the first array or object, where `multiLine` does not look.
    pub has_several_documents: bool,
    /// By position, if they are to be gathered.
    pub fields: Option<Vec<FieldTree>>,
    nested_paths: usize,
    pub seen: JsonIrregularities,
    /// The line on which the last record ended.
    last_line: u64,
    depth: i32,
    documents: u64,
}

impl JsonRows {
    pub fn open(
        input: &Input,
        layout: &Layout,
        shape: &JsonShape,
        keys: Keys,
        from: Option<Mark>,
        job: &Job,
    ) -> Result<Self, Fault> {
        let base = from.map_or(0, |mark| mark.offset);
        let stream = if let Form::Xml(form) = &layout.form {
            super::xml::as_json(input, layout.encoding, form, base, job)?
        } else if layout.encoding == Encoding::UTF_8 {
            input.open(base, job)?
        } else {
            as_utf8(input, layout.encoding, base, job)?
        };
        let line = from.map_or(1, |mark| mark.line);
        let shape = shape.clone();
        let mut documents = Self {
            stream,
            shape,
            bytes: Vec::new(),
            done: 0,
            base,
            at_end: false,
            has_whole_records: matches!(layout.form, Form::Xml(_)),
            late_fault: None,
            line,
            tape: Tape::bounded(),
            values: Vec::new(),
            keys,
            last_keys: Vec::new(),
            has_several_documents: false,
            fields: None,
            nested_paths: 0,
            seen: JsonIrregularities::default(),
            last_line: 0,
            depth: 0,
            documents: 0,
        };
        documents.read_more()?;
        if from.is_none() {
            let wrapper = matches!(documents.shape, JsonShape::Wrapped(_))
                .then(|| memchr::memchr(b'[', &documents.bytes))
                .flatten();
            documents.pass(wrapper.unwrap_or(if documents.bytes.starts_with(UTF8_BOM) { UTF8_BOM.len() } else { 0 }));
        }
        Ok(documents)
    }

    fn read_more(&mut self) -> Result<(), Fault> {
        self.bytes.drain(..self.done);
        self.base += std::mem::take(&mut self.done) as u64;
        if self.bytes.len() > MAX_RECORD_BYTES {
            return Err(Fault::record_too_long(self.line));
        }
        let wanted = READ_BYTES.max(self.bytes.len());
        match self.stream.by_ref().take(wanted as u64).read_to_end(&mut self.bytes) {
            Err(error) if self.has_whole_records => (self.at_end, self.late_fault) = (true, Some(error.into())),
            read => self.at_end = read? < wanted,
        }
        Ok(())
    }

    fn pass(&mut self, length: usize) {
        self.line += count_line_ends(&self.bytes[self.done..self.done + length]);
        self.done += length;
    }

    pub fn next(&mut self, cells: &mut Cells) -> Result<Option<Place>, Fault> {
        let (gap, length, is_parsed) = loop {
            let rest = &self.bytes[self.done..];
            let gap = gap_length(rest, &self.shape);
            let record = &rest[gap..];
            let ends_with_line = self.shape == JsonShape::Lines;
            // A sound object tells its own length.
            let is_object = record.starts_with(b"{");
            if let Some(Ok(Some(length))) = is_object.then(|| self.tape.measure(record, ANY_JSON)) {
                let spans_lines = ends_with_line && memchr::memchr2(b'\n', b'\r', &record[..length]).is_some();
                if !spans_lines || length <= READ_BYTES {
                    self.seen.spans_lines |= spans_lines;
                    break (gap, length, true);
                }
            }
            if is_object && self.tape.is_full() {
                return Err(Fault::not_checked(Limit::Values { line: self.line + count_line_ends(&rest[..gap]) }));
            }
            match record_length(record, ends_with_line) {
                // Its end may lie in a line that is not read yet.
                Some(_) if is_object && !self.at_end && record.len() < READ_BYTES => self.read_more()?,
                Some(length) => break (gap, length, false),
                None if self.at_end && gap == rest.len() => return self.late_fault.take().map_or(Ok(None), Err),
                None if self.at_end => break (gap, rest.len() - gap, false),
                None => self.read_more()?,
            }
        };
        let mut is_new_document = self.depth <= 0;
        for byte in &self.bytes[self.done..self.done + gap] {
            self.depth += i32::from(*byte == b'[') - i32::from(*byte == b']');
            is_new_document |= self.depth <= 0;
            self.seen.has_late_mark |= *byte == UTF8_BOM[0];
        }
        self.documents += u64::from(is_new_document);
        self.seen.has_array |= self.depth > 0;
        self.has_several_documents = self.documents > 1;
        self.pass(gap);
        let place = Place { offset: Some(self.base + self.done as u64), line: self.line };
        self.seen.shares_lines |= is_new_document && self.line == self.last_line;
        self.fill(length, is_parsed, cells)?;
        self.pass(length);
        self.last_line = self.line;
        Ok(Some(place))
    }

    fn fill(&mut self, length: usize, is_parsed: bool, cells: &mut Cells) -> Result<(), Fault> {
        let bytes = &self.bytes[self.done..self.done + length];
        let text = simdutf8::basic::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
        cells.clear();
        let value = match text {
            Cow::Borrowed(text) if is_parsed => Some(self.tape.root(text)),
            _ => self.tape.parse(&text, ANY_JSON).ok().flatten(),
        };
        let Some(object) = value.filter(|value| value.kind() == Kind::Object) else {
            if self.tape.is_full() {
                return Err(Fault::not_checked(Limit::Values { line: self.line }));
            } else if self.tape.stopped_too_deep() {
                return Err(Fault::not_checked(Limit::Nesting { line: self.line }));
            }
            (0..self.keys.position(BROKEN_COLUMN, |_| false)?).for_each(|_| cells.push(None));
            cells.push(Some(&text));
            return Ok(());
        };
        self.values.clear();
        let mut known_here = None;
        for (index, (key, value)) in object.members().enumerate() {
            if self.last_keys.get(index).is_none_or(|(last, _)| *last != key) {
                // A new spelling must not share a column with one that comes later in this record.
                if known_here.is_none() && !self.keys.spellings.contains_key(&*key) {
                    let known = object.members().filter_map(|(key, _)| self.keys.spellings.get(&*key).copied());
                    known_here = Some(known.collect::<foldhash::HashSet<usize>>());
                }
                let is_taken = |twin| {
                    self.values.get(twin).is_some_and(Option::is_some)
                        || known_here.iter().any(|known| known.contains(&twin))
                };
                let position = self.keys.position(&key, is_taken)?;
                self.last_keys.truncate(index);
                self.last_keys.push((key.into(), position));
            }
            let position = self.last_keys[index].1;
            self.values.resize(self.values.len().max(position + 1), None);
            if let Some(earlier) = self.values[position].replace(value.index()) {
                self.seen.repeated_key.get_or_insert(self.line);
                if object.at(earlier).source() != value.source() {
                    self.seen.overwritten_value.get_or_insert(self.line);
                }
            }
            if let Some(fields) = &mut self.fields {
                fields.resize_with(fields.len().max(position + 1), FieldTree::default);
                if value.has_key_twice() {
                    self.seen.repeated_key.get_or_insert(self.line);
                }
                self.nested_paths += fields[position].add(value);
                if self.nested_paths > MAX_COLUMNS {
                    return Err(Fault::not_checked(Limit::Keys));
                }
            }
        }
        for value in self.values.iter().map(|index| index.map(|index| object.at(index))) {
            match value.map(|value| (value.kind(), value)) {
                None | Some((Kind::Null, _)) => cells.push(None),
                Some((Kind::String, value)) => cells.push_with(|out| {
                    self.seen.has_idle_backslash |= value.push_text_as_typed(out);
                    Ok::<_, Fault>(true)
                })?,
                Some((_, value)) => cells.push_with(|out| Ok::<_, Fault>(compact(value, out)))?,
            }
        }
        Ok(())
    }
}

/// A value as written, less the space between its parts.
fn compact(value: Value, out: &mut String) -> bool {
    let (open, close) = match value.kind() {
        Kind::Array => ('[', ']'),
        Kind::Object => ('{', '}'),
        _ => {
            out.push_str(value.source());
            return true;
        }
    };
    out.push(open);
    for (index, part) in value.elements().enumerate() {
        out.extend((index > 0).then_some(if close == '}' && index % 2 == 1 { ':' } else { ',' }));
        compact(part, out);
    }
    out.push(close);
    true
}

/// How many bytes stand before the next record.
fn gap_length(bytes: &[u8], shape: &JsonShape) -> usize {
    let mut length = 0;
    loop {
        length += match &bytes[length..] {
            [byte, ..] if byte.is_ascii_whitespace() || b"[],".contains(byte) => 1,
            [b'}', ..] if matches!(shape, JsonShape::Wrapped(_)) => 1,
            rest if rest.starts_with(UTF8_BOM) => UTF8_BOM.len(),
            _ => return length,
        };
    }
}

/// The length of the record that `bytes` start with; `None` if it may go on. What is no object runs to its line's end.
fn record_length(bytes: &[u8], ends_with_line: bool) -> Option<usize> {
    if *bytes.first()? != b'{' {
        return memchr::memchr2(b'\n', b'\r', bytes);
    }
    let mut depth = 0;
    let mut quote = None;
    let mut is_escaped = false;
    for (at, &byte) in bytes.iter().enumerate() {
        match (byte, quote) {
            (b'\n' | b'\r', _) if ends_with_line => return Some(at),
            _ if std::mem::take(&mut is_escaped) => {}
            (b'\\', Some(_)) => is_escaped = true,
            (_, Some(open)) => quote = quote.filter(|_| byte != open),
            (b'"' | b'\'', None) => quote = Some(byte),
            (b'{', None) => depth += 1,
            (b'}', None) if depth == 1 => return Some(at + 1),
            (b'}', None) => depth -= 1,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn lines() {
        check_table(
            &[("d/a.json", b"{\"id\": 1}\n{\"id\": 2, \"tags\": [\"a\"]}\n")],
            &expect![[r#"
            id: int | tags: string
            1 | null
            2 | ["a"]
        "#]],
        );
    }

    #[test]
    fn two_spellings_in_one_record_are_two_columns_in_any_order() {
        check_table(
            &[("d/a.json", b"{\"Name\": \"c\"}\n{\"name\": \"a\", \"Name\": \"b\"}\n")],
            &expect![[r#"
            Name: string | name_2: string
            c | null
            b | a
        "#]],
        );
    }

    #[test]
    fn files_with_byte_order_marks_that_were_joined() {
        check_table(
            &[("d/a.json", "\u{feff}{\"id\": 1}\n\u{feff}{\"id\": 2}\u{feff}{\"id\": 3}\n\u{feff}".as_bytes())],
            &expect![[r#"
            id: int
            1
            2
            3
        "#]],
        );
    }

    #[test]
    fn one_record_over_two_lines() {
        check_table(
            &[("d/a.json", b"{\"id\": 1}\n{\"id\": 2,\n \"n\": 5}\n{\"id\": 3,\n{\"id\": 4}\n")],
            &expect![[r#"
                id: int | n: int | _corrupt_record: string
                1 | null | null
                2 | 5 | null
                null | null | {"id": 3,
                4 | null | null
            "#]],
        );
    }

    #[test]
    fn a_wrapped_array() {
        check_table(
            &[("d/a.json", b"{\"data\": [\n{\"id\": 1},\n{\"id\": 2}\n]}")],
            &expect![[r#"
            id: int
            1
            2
        "#]],
        );
    }

    #[test]
    fn keys_with_no_quotes() {
        check_table(
            &[("d/a.json", b"{id: 1, name: \"Ann\"}\n{id: 2, name: \"Bo\"}\n")],
            &expect![[r#"
            id: int | name: string
            1 | Ann
            2 | Bo
        "#]],
        );
    }

    #[test]
    fn a_table_whose_first_cell_is_an_object() {
        check_table(
            &[("d/a.csv", b"{a:1},7\n{a:2},8\n")],
            &expect![[r#"
            column_1: string | column_2: int
            {a:1} | 7
            {a:2} | 8
        "#]],
        );
        check_table(
            &[("d/a.csv", b"{\"a\": 1}\t7\n{}\t8\n")],
            &expect![[r#"
            column_1: string | column_2: int
            {"a": 1} | 7
            {} | 8
        "#]],
        );
    }
}
