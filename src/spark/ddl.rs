//! Schemas in DDL: `id INT, tags ARRAY<STRING>`.

use super::prediction::Stop;
use crate::model::{CallProblem, DataType, Field, Limit, SparkError, Unmodelled, Version};

/// Far below where recursion would hurt, and far above any real schema.
const MAX_DEPTH: usize = 100;
const NOT_MODELLED: [&str; 6] = ["interval", "variant", "geometry", "geography", "collate", "default"];

pub fn parse(text: &str, version: Version) -> Result<Vec<Field>, Stop> {
    let mut parser = Parser { rest: text, version, type_with_length: None };
    let as_struct = parser.eat_word("struct") && parser.rest.trim_start().starts_with('<');
    parser.rest = text;
    let fields = match if as_struct { Some(parser.data_type(0)?) } else { None } {
        Some(DataType::Struct(fields)) => fields,
        _ => parser.fields(0)?,
    };
    if !parser.rest.trim().is_empty() {
        return Err(parser.syntax_error(say!(ddl_needs_comma)));
    }
    let Some(name) = parser.type_with_length else { return Ok(fields) };
    Err(SparkError::on_load(CallProblem::TypeWithLength { name }).named("UNSUPPORTED_CHAR_OR_VARCHAR_AS_STRING").into())
}

struct Parser<'a> {
    rest: &'a str,
    version: Version,
    /// Spark refuses it only once the whole schema is parsed.
    type_with_length: Option<String>,
}

impl<'a> Parser<'a> {
    fn syntax_error(&self, expected: &str) -> Stop {
        SparkError::on_load(CallProblem::SchemaSyntax { expected: expected.into(), rest: self.rest.trim().into() })
            .named("PARSE_SYNTAX_ERROR")
            .into()
    }

    fn eat(&mut self, sign: char) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: char) -> Result<(), Stop> {
        if self.eat(sign) { Ok(()) } else { Err(self.syntax_error(&format!("`{sign}`"))) }
    }

    fn peek_word(&self) -> &'a str {
        let rest = self.rest.trim_start();
        &rest[..rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len())]
    }

    /// Whether a name follows that is all digits, or has more than ASCII letters, digits and `_`.
    fn is_at_odd_name(&self) -> bool {
        let word = self.peek_word();
        let goes_on =
            self.rest.trim_start()[word.len()..].starts_with(|c: char| !c.is_whitespace() && !",:>`".contains(c));
        goes_on || (!word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()))
    }

    fn word(&mut self) -> &'a str {
        let word = self.peek_word();
        self.rest = &self.rest.trim_start()[word.len()..];
        word
    }

    fn eat_word(&mut self, expected: &str) -> bool {
        self.peek_word().eq_ignore_ascii_case(expected) && !self.word().is_empty()
    }

    /// Text up to the closing `quote`, whose opening one was just read.
    fn quoted(&mut self, quote: char) -> Result<String, Stop> {
        let mut text = String::new();
        loop {
            let (part, rest) =
                self.rest.split_once(quote).ok_or_else(|| self.syntax_error(say!(ddl_needs_closing_quote)))?;
            text.push_str(part);
            self.rest = rest;
            match rest.strip_prefix(quote) {
                _ if quote != '`' && part.ends_with('\\') => {}
                Some(rest) => self.rest = rest,
                None => return Ok(text),
            }
            text.push(quote);
        }
    }

    fn fields(&mut self, depth: usize) -> Result<Vec<Field>, Stop> {
        let mut fields = Vec::new();
        while fields.is_empty() || self.eat(',') {
            let name = match self.peek_word() {
                _ if self.eat('`') => self.quoted('`')?,
                _ if self.is_at_odd_name() => return Err(self.syntax_error(say!(ddl_needs_backticks))),
                "" => return Err(self.syntax_error(say!(ddl_needs_column_name))),
                _ => self.word().into(),
            };
            if depth > 0 {
                self.eat(':');
            }
            fields.push(Field::new(name, self.data_type(depth)?));
            // Columns read from files can always be null, so this changes nothing.
            if self.eat_word("not") && !self.eat_word("null") {
                return Err(self.syntax_error("NULL"));
            }
            if self.eat_word("comment") {
                let quote = ['\'', '"'].into_iter().find(|&quote| self.eat(quote));
                self.quoted(quote.ok_or_else(|| self.syntax_error(say!(ddl_needs_quoted_comment)))?)?;
            }
        }
        Ok(fields)
    }

    /// The numbers in brackets after a type's name.
    fn sizes(&mut self) -> Result<Vec<u32>, Stop> {
        let mut sizes = Vec::new();
        if self.eat('(') {
            while sizes.is_empty() || self.eat(',') {
                sizes.push(self.word().parse().map_err(|_| self.syntax_error(say!(ddl_needs_number)))?);
            }
            self.expect(')')?;
        }
        Ok(sizes)
    }

    fn data_type(&mut self, depth: usize) -> Result<DataType, Stop> {
        let name = self.word().to_ascii_lowercase();
        if depth > MAX_DEPTH {
            return Err(Stop::not_checked(Limit::SchemaNesting { most: MAX_DEPTH }));
        }
        if let Some(word) =
            NOT_MODELLED.iter().find(|word| **word == name || self.peek_word().eq_ignore_ascii_case(word))
        {
            return Err(Stop::not_checked(Unmodelled::TypeInSchema { name: word.to_uppercase() }));
        }
        if matches!(name.as_str(), "array" | "map" | "struct") {
            self.expect('<')?;
            let kind = match name.as_str() {
                "array" => DataType::Array(self.data_type(depth + 1)?.into()),
                "map" => {
                    let key = self.data_type(depth + 1)?;
                    self.expect(',')?;
                    DataType::Map(key.into(), self.data_type(depth + 1)?.into())
                }
                _ if self.rest.trim_start().starts_with('>') => DataType::Struct(Vec::new()),
                _ => DataType::Struct(self.fields(depth + 1)?),
            };
            return self.expect('>').map(|()| kind);
        }
        let refuse = |problem: CallProblem, condition| Err(SparkError::on_load(problem).named(condition).into());
        Ok(match (name.as_str(), &self.sizes()?[..]) {
            ("", _) => return Err(self.syntax_error(say!(ddl_needs_type))),
            ("boolean", []) => DataType::Boolean,
            ("tinyint" | "byte", []) => DataType::Byte,
            ("smallint" | "short", []) => DataType::Short,
            ("int" | "integer", []) => DataType::Int,
            ("bigint" | "long", []) => DataType::Long,
            ("float" | "real", []) => DataType::Float,
            ("double", []) => DataType::Double,
            ("string", []) => DataType::String,
            ("binary", []) => DataType::Binary,
            ("void", []) => DataType::Void,
            ("date", []) => DataType::Date,
            ("timestamp" | "timestamp_ltz", []) => DataType::Timestamp,
            ("timestamp_ntz", []) => DataType::TimestampNtz,
            ("time", [] | [6]) if self.version.behaviours().has_time_type => DataType::Time,
            ("time", _) if self.version.behaviours().has_time_type => {
                return Err(Stop::not_checked(Unmodelled::TypeInSchema { name: "TIME".into() }));
            }
            ("char" | "character" | "varchar", [_]) => {
                self.type_with_length.get_or_insert(name);
                DataType::String
            }
            ("decimal" | "dec" | "numeric", sizes @ ([] | [_] | [_, _])) => {
                let precision = *sizes.first().unwrap_or(&10);
                let scale = *sizes.get(1).unwrap_or(&0);
                if precision > DataType::MAX_PRECISION.into() || scale > precision {
                    let condition = Some("DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION").filter(|_| scale <= precision);
                    return refuse(CallProblem::BadDecimal { precision, scale }, condition);
                }
                DataType::Decimal { precision: precision as u8, scale: scale as u8 }
            }
            _ => {
                return refuse(CallProblem::UnknownType { name }, Some("UNSUPPORTED_DATATYPE"));
            }
        })
    }
}
