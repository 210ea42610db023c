//! The words that a newcomer does not know yet, each with its meaning.

use crate::catalogue::Phrase;

pub struct Term {
    pub word: Phrase,
    pub meaning: Phrase,
}

static ALL: &[Term] = &[
    Term { word: phrase!(glossary_dataframe), meaning: phrase!(glossary_dataframe_meaning) },
    Term { word: phrase!(glossary_rdd), meaning: phrase!(glossary_rdd_meaning) },
    Term { word: phrase!(glossary_schema), meaning: phrase!(glossary_schema_meaning) },
    Term { word: phrase!(glossary_partition), meaning: phrase!(glossary_partition_meaning) },
    Term { word: phrase!(glossary_task), meaning: phrase!(glossary_task_meaning) },
    Term { word: phrase!(glossary_core), meaning: phrase!(glossary_core_meaning) },
    Term { word: phrase!(glossary_split), meaning: phrase!(glossary_split_meaning) },
    Term { word: phrase!(glossary_header), meaning: phrase!(glossary_header_meaning) },
    Term { word: phrase!(glossary_null), meaning: phrase!(glossary_null_meaning) },
    Term { word: phrase!(glossary_delimiter), meaning: phrase!(glossary_delimiter_meaning) },
    Term { word: phrase!(glossary_encoding), meaning: phrase!(glossary_encoding_meaning) },
    Term { word: phrase!(glossary_charset), meaning: phrase!(glossary_charset_meaning) },
    Term { word: phrase!(glossary_record), meaning: phrase!(glossary_record_meaning) },
    Term { word: phrase!(glossary_glob), meaning: phrase!(glossary_glob_meaning) },
    Term { word: phrase!(glossary_collect), meaning: phrase!(glossary_collect_meaning) },
    Term { word: phrase!(glossary_count), meaning: phrase!(glossary_count_meaning) },
    Term { word: phrase!(glossary_sc), meaning: phrase!(glossary_sc_meaning) },
    Term { word: phrase!(glossary_hadoop), meaning: phrase!(glossary_hadoop_meaning) },
    Term { word: phrase!(glossary_hdfs), meaning: phrase!(glossary_hdfs_meaning) },
    Term { word: phrase!(glossary_parquet), meaning: phrase!(glossary_parquet_meaning) },
    Term { word: phrase!(glossary_cluster), meaning: phrase!(glossary_cluster_meaning) },
    Term { word: phrase!(glossary_driver), meaning: phrase!(glossary_driver_meaning) },
    Term { word: phrase!(glossary_executor), meaning: phrase!(glossary_executor_meaning) },
    Term { word: phrase!(glossary_yarn), meaning: phrase!(glossary_yarn_meaning) },
    Term { word: phrase!(glossary_as_meant), meaning: phrase!(glossary_as_meant_meaning) },
    Term { word: phrase!(glossary_recipe), meaning: phrase!(glossary_recipe_meaning) },
];

impl Term {
    /// A word in Latin letters must stand on its own, perhaps in the plural. Chinese has no spaces to tell that by.
    fn is_in(&self, searched: &str) -> bool {
        let word = self.word.text().to_ascii_lowercase();
        let stands_alone = |at: usize| {
            let after = &searched[at + word.len()..];
            !searched[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
                && !after.strip_prefix('s').unwrap_or(after).starts_with(|c: char| c.is_ascii_alphanumeric())
        };
        searched.match_indices(&word).any(|(at, _)| !word.is_ascii() || stands_alone(at))
    }
}

/// In small letters, and without the words that only hold a term's characters, as 核对 (to check) holds 核 (core).
fn searchable(text: &str) -> String {
    say!(glossary_lookalikes).split_whitespace().fold(text.to_ascii_lowercase(), |text, word| text.replace(word, " "))
}

/// The terms that a text in the current language uses.
pub fn terms_in(text: &str) -> impl Iterator<Item = &'static Term> {
    let searched = searchable(text);
    ALL.iter().filter(move |term| term.is_in(&searched))
}

impl super::Lesson {
    /// The terms that first appear in a step: in its question, and in what is said afterwards.
    pub fn new_terms(&self, step: usize) -> [Vec<&'static Term>; 2] {
        let texts = |step: &super::Step| [searchable(&step.text), searchable(&step.then)];
        let mut known: String = self.steps[..step].iter().flat_map(texts).collect::<Vec<_>>().join(" ");
        texts(&self.steps[step]).map(|text| {
            let new = ALL.iter().filter(|term| term.is_in(&text) && !term.is_in(&known)).collect();
            known = format!("{known} {text}");
            new
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue::Language;

    fn found(text: &str) -> Vec<&'static str> {
        terms_in(text).map(|term| term.word.text()).collect()
    }

    #[test]
    fn an_english_term_is_a_whole_word() {
        assert_eq!(found("Two Partitions, a score and inferSchema: count()."), ["partition", "count()"]);
    }

    #[test]
    fn terms_are_found_in_chinese_text() {
        let found = |text| Language::of_tag("zh").unwrap().speaking(|| found(text));
        assert_eq!(found("每个分区都有 Schema，用 2 个核"), ["Schema", "分区", "核"]);
        assert!(found("请核对 inferSchema。").is_empty());
    }
}
