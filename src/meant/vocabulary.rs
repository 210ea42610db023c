//! The words that the guesses go by. They stand in `assets/words.toml`, each list with its meaning.

use std::sync::LazyLock;

use serde::Deserialize;

pub static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml_edit::de::from_str(include_str!("../../assets/words.toml")).expect("the file of words is sound")
});

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Vocabulary {
    pub totals: Vec<String>,
    dates: Vec<String>,
    date_endings: Vec<String>,
    no_dates: Vec<String>,
    amounts: Vec<String>,
    names: Vec<String>,
    side_sheets: Vec<String>,
    summaries: Vec<String>,
    pub signs: Vec<String>,
    pub months: Vec<String>,
    pub periods: Vec<String>,
    keys: Vec<String>,
    pub meanings: Vec<String>,
    pub no_values: Vec<String>,
    units_of_count: Vec<String>,
    scales: Vec<(String, u64)>,
    everyday_chinese: String,
}

impl Vocabulary {
    pub fn names_dates(&self, name: &str) -> bool {
        let words = words_of(name);
        let ends_like_one = words.iter().any(|word| self.date_endings.iter().any(|ending| word.ends_with(ending)));
        (ends_like_one || has_any(&words, &self.dates))
            && !has_any(&words, &self.no_dates)
            && !has_any(&words, &self.amounts)
            && !has_any(&words, &self.totals)
    }

    /// Whether a cell has a word that often names a column.
    pub fn names_a_column(&self, cell: &str) -> bool {
        let words = words_of(cell);
        has_any(&words, &self.names) || has_any(&words, &self.amounts) || self.names_dates(cell)
    }

    pub fn names_amounts(&self, name: &str) -> bool {
        let words = words_of(name);
        has_any(&words, &self.amounts) || has_any(&words, &self.totals)
    }

    pub fn names_a_key(&self, word: &str) -> bool {
        self.keys.iter().any(|known| known == word)
    }

    pub fn names_a_summary(&self, name: &str) -> bool {
        let words = words_of(name);
        has_any(&words, &self.summaries) || has_any(&words, &self.totals)
    }

    pub fn names_a_side_sheet(&self, name: &str) -> bool {
        let words = words_of(name);
        has_any(&words, &self.side_sheets) || has_any(&words, &self.totals)
    }

    #[inline]
    pub fn marks_no_value(&self, cell: &str) -> bool {
        /// By first byte, a bit for the length of each mark. Most cells need no closer look.
        static LENGTHS: LazyLock<[u8; 256]> = LazyLock::new(|| {
            let mut lengths = [0; 256];
            for mark in WORDS.no_values.iter().filter(|mark| mark.len() < 8) {
                mark.bytes()
                    .take(1)
                    .for_each(|first| lengths[usize::from(first.to_ascii_lowercase())] |= 1 << mark.len());
            }
            lengths
        });
        let may_be_one = |first: u8| LENGTHS[usize::from(first.to_ascii_lowercase())] >> cell.len() & 1 == 1;
        cell.len() < 8
            && cell.bytes().next().is_some_and(may_be_one)
            && self.no_values.iter().any(|mark| mark.eq_ignore_ascii_case(cell))
    }

    pub fn is_unit_of_count(&self, cell: &str) -> bool {
        self.units_of_count.iter().any(|unit| unit == cell)
    }

    /// Whether most of the characters outside ASCII are everyday ones.
    pub fn is_everyday_chinese(&self, text: &str) -> bool {
        let characters = || text.chars().filter(|c| !c.is_ascii());
        characters().filter(|c| self.everyday_chinese.contains(*c)).count() * 2 > characters().count()
    }

    /// The word in a title for what its amounts are counted in, and how many that is.
    pub fn scale_in(&self, title: &str) -> Option<(&str, u64)> {
        let title = title.to_lowercase();
        self.scales.iter().find(|(word, _)| title.contains(word)).map(|(word, scale)| (word.as_str(), *scale))
    }
}

/// In small letters. `shipDate` has two.
pub fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        spaced.extend((c.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(c);
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Whether it is in a script that puts no spaces between words.
pub fn is_unspaced(word: &str) -> bool {
    word.chars().all(|c| c > '\u{2e80}')
}

fn has_any(words: &[String], list: &[String]) -> bool {
    let is = |word: &str, known: &str| {
        if is_unspaced(known) { word.contains(known) } else { word.trim_end_matches(char::is_numeric) == known }
    };
    words.iter().any(|word| list.iter().any(|known| is(word, known)))
}
