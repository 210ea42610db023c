use super::infer::Passage;
use super::options::{self, Spelling};
use super::tokenizer::{LineEnd, NONE, StrayQuote, Syntax, Tokenizer};
use crate::model::Cells;
use crate::spark::prediction::Load;
use crate::spark::values::Zone;
use crate::text::plain::Delimiter;
use crate::text::{Charset, UTF8_BOM};

/// A CSV call that cuts a sound line at its delimiters and takes each cell as it stands.
#[derive(Clone, Debug, Hash)]
pub struct CsvTerms {
    pub delimiter: Delimiter,
    pub quote: u8,
    /// Whether `""` inside quotes is one quote. If not, such a cell is garbled up to the next delimiter.
    pub reads_doubled_quotes: bool,
    pub charset: Charset,
    pub max_columns: usize,
    pub multi_line: bool,
    pub has_header: bool,
    pub comment: Option<u8>,
    /// The zone of dates and timestamps, if they are read in ISO form and shown in that same zone.
    pub iso_zone: Option<Zone>,
    /// For a call that has some pattern: one that its timestamps may have, and the zone in which they are read and shown.
    pub timestamp_pattern: Option<(String, Zone)>,
    /// Whether no pattern of the call can take a number for a date, as `yyyyMMdd` does.
    pub patterns_need_marks: bool,
    syntax: Syntax,
    spelling: Spelling,
}

impl CsvTerms {
    pub fn null(&self) -> &str {
        &self.spelling.null
    }

    /// Whether Spark may drop one of these lines as a comment.
    #[inline(always)]
    pub fn may_skip_any(&self, lines: &[u8]) -> bool {
        let Some(mark) = self.comment else { return false };
        let lines = lines.strip_prefix(UTF8_BOM).unwrap_or(lines);
        memchr::memchr_iter(mark, lines).any(|at| at == 0 || matches!(lines[at - 1], b'\n' | b'\r'))
    }

    /// The same call with another `sep`. `None` if it has that one already.
    pub fn with_delimiter(&self, delimiter: &str) -> Option<Self> {
        let other = Delimiter::of(delimiter).filter(|other| *other != self.delimiter)?;
        Some(Self {
            delimiter: other,
            syntax: Syntax { delimiter: delimiter.into(), ..self.syntax.clone() },
            ..self.clone()
        })
    }

    /// Cuts a line as Spark does without `multiLine`. `None` if that fails.
    pub fn cut(&self, line: &[u8], tokens: &mut Cells) -> Option<()> {
        let end = LineEnd { text: "\n", is_given: false };
        Tokenizer::new(&self.syntax).record(&self.charset.decode(line), true, end, tokens).ok().map(drop)
    }

    /// Shows a value to type inference.
    pub fn infer(&self, passage: &mut Passage, value: &str) {
        passage.add(value, &self.spelling);
    }
}

pub fn terms(load: &mut Load) -> Option<CsvTerms> {
    let (layout, spelling) = options::parse(load).ok()?;
    let syntax = &layout.syntax;
    let byte = |c: char| u8::try_from(c).ok().filter(|byte| byte.is_ascii() && *byte != 0);
    let reads_doubled_quotes = syntax.escape == syntax.quote;
    let is_usual = (syntax.escape, syntax.escape_escape)
        == if reads_doubled_quotes { (syntax.quote, NONE) } else { ('\\', '\\') }
        && (syntax.max_characters, syntax.stray_quote) == (None, StrayQuote::StopAtDelimiter)
        && syntax.comment.is_none_or(|mark| mark.is_ascii_graphic())
        && !(syntax.trims_start || syntax.trims_end)
        && syntax.empty_value.is_empty()
        && layout.line_separator.is_none()
        && (layout.charset.width() == 1 || layout.multi_line)
        && spelling.null.is_ascii()
        && spelling.non_numbers == ["NaN", "Inf", "-Inf"];
    let patterns = ["dateFormat", "timeFormat", "timestampFormat", "timestampNTZFormat"].map(|name| load.option(name));
    let has_patterns = patterns.iter().any(Option::is_some) || load.option("enableDateTimeParsingFallback").is_some();
    let needs_marks = |pattern: &&str| !pattern.contains('[') && pattern.matches(['/', '-', '.', ':']).count() > 1;
    let patterns_need_marks = patterns.iter().flatten().all(needs_marks);
    let dates = &spelling.dates;
    let timestamp_pattern = load.option("timestampFormat").unwrap_or("yyyy-MM-dd HH:mm:ss");
    let has_one_zone = dates.zone == dates.session_zone;
    is_usual.then_some(CsvTerms {
        delimiter: Delimiter::of(&syntax.delimiter)?,
        quote: byte(syntax.quote)?,
        reads_doubled_quotes,
        charset: layout.charset,
        max_columns: syntax.max_columns,
        multi_line: layout.multi_line,
        has_header: layout.header,
        comment: syntax.comment.and_then(byte),
        syntax: syntax.clone(),
        iso_zone: (has_one_zone && !has_patterns).then_some(dates.zone),
        timestamp_pattern: (has_one_zone && has_patterns).then(|| (timestamp_pattern.into(), dates.zone)),
        patterns_need_marks,
        spelling,
    })
}
