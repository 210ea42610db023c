//! Whether a file is named as one more of a series, as `2024-03.pdf` is beside `2024-01.csv` and `2024-02.csv`.

use std::collections::{BTreeSet, HashSet};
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

/// `till_Leeds` for `till_Leeds_2025-01`. `None` if the name has no period.
pub fn without_periods(name: &str) -> Option<String> {
    static PERIOD: LazyLock<Regex> = LazyLock::new(|| {
        let year_first = r"(19|20)\d\d([-_. ]?(Q[1-4]|W?\d\d?)([-_. ]?\d\d?)?)?";
        Regex::new(&format!(r"(\d\d?[-.]){{0,2}}{year_first}|\p{{L}}+")).expect("the pattern is sound")
    });
    let is_period =
        |part: &str| part.starts_with(|c: char| c.is_ascii_digit()) || part.parse::<chrono::Month>().is_ok();
    let rest = PERIOD.replace_all(
        name,
        |found: &regex::Captures| {
            if is_period(&found[0]) { " ".into() } else { found[0].to_owned() }
        },
    );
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
