//! What varies among like texts, such as the names of files, as a pattern that fits the next one too.

use regex::Regex;

use super::FileShape;
use crate::meant::find_period;
use crate::model::{StatedStep, python_list};

pub const IN_SPARK: &str = r#"def with_parts(frame: DataFrame, texts: dict[str, list[str]], patterns: list[str], names: list[str]) -> DataFrame:
    """Adds the parts that each pattern finds in one of a file's texts."""
    rows = []
    for file, own in texts.items():
        found = [next(filter(None, (re.search(pattern, text) for text in own)), None) for pattern in patterns]
        if None in found:
            raise ValueError(f"{unquote(file)} does not have the form {patterns[found.index(None)]}")
        rows.append([file, *(part and part.strip() or None for match in filter(None, found) for part in match.groups())])
    schema = T.StructType([T.StructField(name, T.StringType()) for name in [FILE, *names]])
    return frame.join(F.broadcast(frame.sparkSession.createDataFrame(rows, schema)), FILE)"#;

/// One part that differs from text to text.
pub struct Part {
    pub is_period: bool,
    /// The fixed words before it.
    pub label: String,
    /// Its value in each text.
    pub values: Vec<String>,
}

#[derive(Default)]
pub struct Varying {
    /// With a group for each part. Rust and Python read it alike.
    pub pattern: String,
    pub parts: Vec<Part>,
    label: String,
    /// The marks between a folder, a file and a sheet. No part reaches over one.
    levels: &'static [char],
}

impl Varying {
    /// A period is a part even while it is the same in all, as next month's is not.
    pub fn of(texts: &[&str], levels: &'static [char]) -> Self {
        let mut all = Self { levels, ..Self::default() };
        all.add(texts);
        all
    }

    fn add(&mut self, texts: &[&str]) {
        let periods: Option<Vec<_>> = texts.iter().map(|text| find_period(text)).collect();
        let cut = |at: &dyn Fn(usize, &str) -> std::ops::Range<usize>| -> [Vec<&str>; 3] {
            let range = |(index, text): (usize, &&str)| at(index, text);
            let ranges: Vec<_> = texts.iter().enumerate().map(range).collect();
            let pieces = |piece: fn(&str, &std::ops::Range<usize>) -> std::ops::Range<usize>| {
                texts.iter().zip(&ranges).map(|(text, range)| &text[piece(text, range)]).collect()
            };
            [pieces(|_, own| 0..own.start), pieces(|_, own| own.clone()), pieces(|text, own| own.end..text.len())]
        };
        let count = |mark: char| {
            Some(texts[0].matches(mark).count())
                .filter(|&count| count > 0 && texts.iter().all(|text| text.matches(mark).count() == count))
        };
        let has_levels = self.levels.iter().any(|mark| count(*mark).is_some());
        if let Some(periods) = periods.filter(|_| !has_levels) {
            let [before, own, after] = cut(&|index, _| periods[index].clone());
            self.add(&before);
            self.add_part(&own, true);
            self.add(&after);
        } else if !has_levels && texts.iter().all(|text| *text == texts[0]) {
            self.add_fixed(texts[0]);
        } else if let Some(mark) =
            self.levels.iter().copied().chain(['_', ':', '：']).find(|mark| count(*mark).is_some())
        {
            let [before, own, after] = cut(&|_, text| text.find(mark).map_or(0..0, |at| at..at + mark.len_utf8()));
            self.add(&before);
            self.add_fixed(own[0]);
            self.add(&after);
        } else {
            let start = shared(texts, |text| text.split_inclusive(is_mark).collect());
            let rest: Vec<&str> = texts.iter().map(|text| &text[start..]).collect();
            let end = shared(&rest, words_from_end);
            self.add_fixed(&texts[0][..start]);
            self.add_part(&rest.iter().map(|text| &text[..text.len() - end]).collect::<Vec<_>>(), false);
            self.add_fixed(&rest[0][rest[0].len() - end..]);
        }
    }

    fn add_fixed(&mut self, text: &str) {
        self.pattern += &regex::escape(text).replace("\\-", "-");
        self.label += text;
    }

    fn add_part(&mut self, values: &[&str], is_period: bool) {
        // The form of a period keeps it from taking a part of its neighbour.
        let form = |value: &str| {
            let classes = crate::meant::pattern(value).map(|class| match class {
                '9' => "[0-9]+".into(),
                'a' => r"[^\W\d_]+".into(),
                mark => regex::escape(&mark.to_string()),
            });
            classes.collect::<String>()
        };
        let forms: std::collections::BTreeSet<String> =
            values.iter().filter(|_| is_period).map(|value| form(value)).collect();
        self.pattern += &if is_period { format!("({})", Vec::from_iter(forms).join("|")) } else { "([^/]*?)".into() };
        let label = std::mem::take(&mut self.label).trim_matches(|c: char| !c.is_alphanumeric()).into();
        self.parts.push(Part { is_period, label, values: values.iter().map(|value| value.trim().into()).collect() });
    }
}

fn is_mark(c: char) -> bool {
    !c.is_alphanumeric()
}

/// Each with the mark before it.
fn words_from_end(text: &str) -> Vec<&str> {
    let mut end = text.len();
    text.rmatch_indices(is_mark).map(|(at, _)| &text[at..std::mem::replace(&mut end, at)]).collect()
}

/// The length of the first pieces that all texts have.
fn shared<'a>(texts: &[&'a str], pieces: impl Fn(&'a str) -> Vec<&'a str>) -> usize {
    let all: Vec<Vec<&str>> = texts.iter().map(|text| pieces(text)).collect();
    let is_shared =
        |(at, piece): &(usize, &&str)| piece.contains(is_mark) && all.iter().all(|own| own.get(*at) == Some(*piece));
    all[0].iter().enumerate().take_while(is_shared).map(|(_, piece)| piece.len()).sum()
}

pub fn is_sound(step: &StatedStep) -> bool {
    let groups = step.patterns.iter().map(|pattern| Some(Regex::new(pattern).ok()?.captures_len() - 1));
    !step.into.is_empty() && groups.sum::<Option<usize>>() == Some(step.into.len())
}

/// Adds the parts that each pattern finds in the first of a file's `texts` that it fits. `in_spark` gives those texts there.
pub fn plan(step: &StatedStep, shape: &mut FileShape, texts: &[String], in_spark: &str) {
    let mut values = Vec::new();
    for pattern in step.patterns.iter().filter_map(|pattern| Regex::new(pattern).ok()) {
        let found = texts.iter().find_map(|text| pattern.captures(text));
        if found.is_none() {
            shape.refuse(|step| say!(step_pattern_not_found, step, pattern));
        }
        let part =
            |group: usize| Some(found.as_ref()?.get(group)?.as_str().trim().to_owned()).filter(|part| !part.is_empty());
        values.extend((1..pattern.captures_len()).map(part));
    }
    let width = shape.slots.len();
    shape.add_constants(step, values);
    let names = python_list(shape.slots[width..].iter().map(|slot| &slot.name));
    shape.in_spark("with_parts", &[in_spark.into(), python_list(&step.patterns), names]);
}
