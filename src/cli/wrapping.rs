//! Cuts a paragraph into lines. A path or a flag stays in one piece, so that it can be copied.

use std::borrow::Cow;

use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::catalogue::Language;

/// A name ends at these.
const PAUSES: [char; 8] = [' ', '，', '。', '、', '：', '；', '？', '！'];
/// No line starts with one of these, nor with a pause.
const CLOSING: [char; 6] = ['）', '”', '’', '》', '】', '…'];
/// No line ends with one of these.
const OPENING: [char; 5] = ['（', '“', '‘', '《', '【'];

/// With `lead` before the first line, and as much space before the others.
pub fn lines(lead: &str, text: &str, width: usize) -> Vec<String> {
    let indent = " ".repeat(lead.width());
    // All Chinese in an English sentence is a name or a value of the user's.
    let is_english = Language::current() == Language::ENGLISH;
    let options = Options::new(width)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation)
        .word_separator(if is_english { WordSeparator::AsciiSpace } else { WordSeparator::Custom(pieces) });
    textwrap::wrap(text, options).into_iter().map(Cow::into_owned).collect()
}

/// Words, and single characters of a script that has no spaces.
fn pieces(text: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let mut pieces = Vec::new();
    let (mut piece_start, mut run_start) = (0, 0);
    for run in text.split_inclusive(PAUSES) {
        // Our own Chinese has a space before and after Latin letters, so this is a name such as `销售/一月.csv`.
        let is_name = run.contains(|c: char| c.is_ascii_graphic());
        for (at, c) in run.char_indices() {
            let cut = run_start + at;
            let starts_piece = at == 0 || (!is_name && (c.width() == Some(2) || OPENING.contains(&c)));
            let clings = PAUSES.contains(&c) || CLOSING.contains(&c) || text[..cut].ends_with(OPENING);
            if cut > 0 && starts_piece && !clings {
                pieces.push(Word::from(&text[piece_start..cut]));
                piece_start = cut;
            }
        }
        run_start += run.len();
    }
    pieces.push(Word::from(&text[piece_start..]));
    Box::new(pieces.into_iter())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_chinese(lead: &str, text: &str, width: usize) -> Vec<String> {
        Language::of_tag("zh").unwrap().speaking(|| lines(lead, text, width))
    }

    #[test]
    fn chinese_fills_its_lines_and_is_indented_by_width() {
        assert_eq!(in_chinese("修复：", "一二三四五六七", 12), ["修复：一二三", "      四五六", "      七"]);
    }

    #[test]
    fn punctuation_stays_with_its_text() {
        assert_eq!(in_chinese("", "一二三，四五", 6), ["一二", "三，四", "五"]);
        assert_eq!(in_chinese("", "一二（三）四", 6), ["一二", "（三）", "四"]);
    }

    #[test]
    fn paths_and_flags_stay_whole() {
        assert_eq!(
            in_chinese("", "读取 销售/一月.csv，加上 --fail-on", 8),
            ["读取", "销售/一月.csv，", "加上", "--fail-on"]
        );
    }

    #[test]
    fn english_is_cut_only_at_spaces() {
        assert_eq!(lines("", "in 北京市朝阳区", 8), ["in", "北京市朝阳区"]);
    }
}
