//! Whether a file is named as one more of a series, as `2024-03.pdf` is beside `2024-01.csv` and `2024-02.csv`.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// What the paths of some files have in common.
pub struct Series {
    /// Each less its endings.
    paths: HashSet<String>,
    folders: HashSet<String>,
    names: HashSet<String>,
    words_of_names: BTreeSet<String>,
    words_of_folders: BTreeSet<String>,
}

impl Series {
    pub fn of(paths: impl Iterator<Item = String>) -> Self {
        let paths: HashSet<String> = paths.map(|path| without_endings(&path)).collect();
        let parts = || paths.iter().map(|path| folder_and_name(path));
        let folders: HashSet<String> = parts().map(|(folder, _)| folder.into()).collect();
        Self {
            names: parts().map(|(_, name)| series_of(name)).collect(),
            words_of_names: shared_words(parts().map(|(_, name)| name).collect()),
            words_of_folders: shared_words(folders.iter().map(String::as_str).collect()),
            folders,
            paths,
        }
    }

    /// Whether a file with this path would belong to it, and it has no file of that name in another format.
    pub fn lacks(&self, path: &str) -> bool {
        let path = without_endings(path);
        let (folder, name) = folder_and_name(&path);
        let has_all = |shared: &BTreeSet<String>, text: &str| !shared.is_empty() && shared.is_subset(&words_of(text));
        let is_named_alike = self.names.contains(&series_of(name)) || has_all(&self.words_of_names, &path);
        let fills_a_folder = !self.folders.contains(folder) && has_all(&self.words_of_folders, folder);
        (is_named_alike || fills_a_folder) && !self.paths.contains(&path)
    }
}

/// A name less its endings, its digits and its months.
pub fn series_of(name: &str) -> String {
    let stem = name.split_once('.').map_or(name, |(stem, _)| stem);
    let words = stem.split(|c: char| !c.is_alphabetic()).filter(|word| word.parse::<chrono::Month>().is_err());
    words.collect::<String>().to_lowercase()
}

/// Where a text names a year, a quarter, a month, a week or a day.
pub fn find_period(text: &str) -> Option<Range<usize>> {
    static PERIOD: LazyLock<Regex> = LazyLock::new(|| {
        let year = r"(?:19|20)\d\d";
        let month =
            "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";
        let part = format!(r"(?:{month}|{}|[QH][1-4]|(?:week|wk|w) ?\d\d?)", super::WORDS.months.join("|"));
        let forms = [
            format!(r"{year}年(?:\d\d?月(?:\d\d?日)?)?"),
            format!(r"{year}[-_. ]?(?:{part}|[PM]\d\d?)"),
            format!(r"(?:\d\d?[-_. ]?)?{part}[-_. ]?(?:{year}|\d\d)"),
            format!(r"(?:\d\d?[-./]){{1,2}}{year}"),
            format!(r"(?:FY ?)?{year}(?:[-/]{year}|[-_./]?\d\d?(?:[-_./]?\d\d?)?)?"),
            r"\d\d?/\d\d?/\d\d".into(),
            r"\d\d?月".into(),
            part,
        ];
        Regex::new(&format!(r"(?i)({})(?:$|[^a-z0-9])", forms.join("|"))).expect("it is sound")
    });
    let stands_alone = |found: &Range<usize>| {
        let before = text[..found.start].chars().next_back();
        let starts_with_digit = text[found.start..].starts_with(|first: char| first.is_ascii_digit());
        before.is_none_or(|c| !c.is_ascii_digit() && (starts_with_digit || !c.is_ascii_alphabetic()))
    };
    PERIOD.captures_iter(text).filter_map(|found| Some(found.get(1)?.range())).find(stands_alone)
}

/// Whether the name of a column is a period, perhaps with a word or two.
pub fn is_period_name(name: &str) -> bool {
    const MOST_WORDS: usize = 3;
    find_period(name)
        .is_some_and(|found| super::words_of(&[&name[..found.start], &name[found.end..]].join(" ")).len() <= MOST_WORDS)
}

/// `till_Leeds` for `till_Leeds_2025-01`. `None` if the name has no period.
pub fn without_periods(name: &str) -> Option<String> {
    let mut rest = name.to_owned();
    while let Some(found) = find_period(&rest) {
        rest.replace_range(found, "#");
    }
    let words: Vec<&str> = rest.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    (rest != name).then(|| words.join("_"))
}

fn folder_and_name(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn without_endings(path: &str) -> String {
    let (_, name) = folder_and_name(path);
    let endings = name.find('.').map_or(0, |dot| name.len() - dot);
    path[..path.len() - endings].to_lowercase()
}

/// Numbers of one length count as one word.
fn words_of(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_alphabetic()).map(String::from);
    let numbers = text.split(|c: char| !c.is_ascii_digit()).map(|digits| "9".repeat(digits.len()));
    words.chain(numbers).filter(|word| !word.is_empty()).collect()
}

/// One text alone is no series.
fn shared_words(texts: HashSet<&str>) -> BTreeSet<String> {
    let all = texts.iter().filter(|_| texts.len() > 1).map(|text| words_of(text));
    all.reduce(|shared, own| &shared & &own).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lacks(known: [&str; 2], path: &str) -> bool {
        Series::of(known.into_iter().map(String::from)).lacks(path)
    }

    #[test]
    fn periods_in_names() {
        let period = |name: &'static str| find_period(name).map(|found| &name[found]);
        for (name, found) in [
            ("till_York_2025-01", "2025-01"),
            ("Mar 2024 sales", "Mar 2024"),
            ("s20240131", "20240131"),
            ("Umsatz_Bad_Tölz_März_2025", "März_2025"),
        ] {
            assert_eq!(period(name), Some(found));
        }
        assert_eq!(["market", "Denmark", "120245", "part-0007", "new1"].map(period), [None; 5]);
    }

    #[test]
    fn a_name_or_a_folder_that_fills_a_gap() {
        let months = ["sales_2024-01.csv", "sales_2024-02.csv"];
        assert!(lacks(months, "sales_2024-03_final.pdf"));
        assert!(lacks(months, "sales_2024-03.zip/report.pdf"));
        assert!(lacks(["Umsatz Januar.csv", "Umsatz Februar.csv"], "Umsatz März.pdf"));
        assert!(lacks(["2024-01/sales.csv", "2024-02/sales.csv"], "2024-03/sales.pdf"));
        assert!(lacks(["m=1/a.csv", "m=2/b.csv"], "m=3/scan.pdf"));
        assert!(!lacks(months, "sales_2024-01.pdf"));
        assert!(!lacks(months, "sales_dictionary.pdf"));
        assert!(!lacks(["m=1/a.csv", "m=2/b.csv"], "docs/guide.pdf"));
    }
}
