use super::infer::Passage;
use super::options::{self, Spelling};
use super::tokenizer::{LineEnd, NONE, StrayQuote, Syntax, Tokenizer};
use crate::model::Cells;
use crate::spark::prediction::Load;
use crate::spark::values::Zone;
use crate::text::Charset;
use crate::text::plain::Delimiter;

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
    /// The zone of dates and timestamps, if they are read in ISO form and shown in that same zone.
    pub iso_zone: Option<Zone>,
    syntax: Syntax,
    spelling: Spelling,
}

impl CsvTerms {
    pub fn null(&self) -> &str {
        &self.spelling.null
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
        && (syntax.comment, syntax.max_characters, syntax.stray_quote) == (None, None, StrayQuote::StopAtDelimiter)
        && !(syntax.trims_start || syntax.trims_end)
        && syntax.empty_value.is_empty()
        && layout.line_separator.is_none()
        && (layout.charset.width() == 1 || layout.multi_line)
        && spelling.null.is_ascii()
        && spelling.non_numbers == ["NaN", "Inf", "-Inf"];
    let has_patterns =
        ["dateFormat", "timeFormat", "timestampFormat", "timestampNTZFormat", "enableDateTimeParsingFallback"]
            .iter()
            .any(|name| load.option(name).is_some());
    let dates = &spelling.dates;
    is_usual.then_some(CsvTerms {
        delimiter: Delimiter::of(&syntax.delimiter)?,
        quote: byte(syntax.quote)?,
        reads_doubled_quotes,
        charset: layout.charset,
        max_columns: syntax.max_columns,
        multi_line: layout.multi_line,
        syntax: syntax.clone(),
        iso_zone: Some(dates.zone).filter(|zone| *zone == dates.session_zone && !has_patterns),
        spelling,
    })
}
