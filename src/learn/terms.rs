//! The words that a newcomer does not know yet, each with its meaning.

use std::sync::LazyLock;

use regex::Regex;

pub struct Term {
    pub word: String,
    pub meaning: String,
    /// Finds the word, also in the plural.
    pattern: Regex,
}

/// The terms that a text uses.
pub fn terms_in(text: &str) -> impl Iterator<Item = &'static Term> {
    static ALL: LazyLock<Vec<Term>> = LazyLock::new(|| {
        let pairs: Vec<(String, String)> =
            serde_json::from_str(include_str!("../../assets/terms.json")).expect("it is valid");
        let term = |(word, meaning): (String, String)| {
            let pattern = Regex::new(&format!(r"(?i-u)\b{}s?([[:punct:] ]|$)", regex::escape(&word)));
            Term { word, meaning, pattern: pattern.expect("the word is escaped") }
        };
        pairs.into_iter().map(term).collect()
    });
    ALL.iter().filter(move |term| term.pattern.is_match(text))
}

impl super::Lesson {
    /// The terms that first appear in a step: in its question, and in what is said afterwards.
    pub fn new_terms(&self, step: usize) -> [Vec<&'static Term>; 2] {
        let texts = |step: &super::Step| [step.text.clone(), step.then.clone()];
        let mut known: String = self.steps[..step].iter().flat_map(texts).collect::<Vec<_>>().join(" ");
        texts(&self.steps[step]).map(|text| {
            let new = terms_in(&text).filter(|term| !term.pattern.is_match(&known)).collect();
            known = format!("{known} {text}");
            new
        })
    }
}
