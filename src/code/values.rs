//! The constant expressions that a read call is given.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::tokens::{Kind, Token, extent, items};
use super::{Problem, schema};

/// Variables can double a value on every line, so the work is bounded.
const MAX_WEIGHT: usize = 8 << 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Numbers and booleans too, as Spark's options hold them.
    Text(String),
    Nothing,
    List(Vec<Value>),
    Pair(Box<(Value, Value)>),
    /// A type, or a name with its type, in DDL.
    Ddl(String),
    /// Its fields in DDL.
    Struct(Vec<String>),
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    fn weight(&self) -> usize {
        8 + match self {
            Self::Text(text) | Self::Ddl(text) => text.len(),
            Self::Nothing => 0,
            Self::List(values) => values.iter().map(Self::weight).sum(),
            Self::Pair(pair) => pair.0.weight() + pair.1.weight(),
            Self::Struct(fields) => fields.iter().map(String::len).sum(),
        }
    }

    fn depth(&self) -> usize {
        match self {
            Self::List(values) => 1 + values.iter().map(Self::depth).max().unwrap_or(0),
            Self::Pair(pair) => 1 + pair.0.depth().max(pair.1.depth()),
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Python,
    Scala,
}

impl Language {
    /// By the first thing that only one of the two has.
    pub fn of(tokens: &[Token]) -> Option<Self> {
        tokens.iter().find_map(|token| match &token.kind {
            Kind::Word(word) if ["val", "var", "new", "true", "false", "Seq"].contains(&&**word) => Some(Self::Scala),
            Kind::Word(word) if ["True", "False", "None", "from"].contains(&&**word) => Some(Self::Python),
            Kind::Text { quote, raw, .. } if quote.starts_with('\'') && raw.len() > 1 => Some(Self::Python),
            Kind::Group(_, inner) if inner.iter().any(|token| token.is("=")) => Some(Self::Python),
            Kind::Group(_, inner) => Self::of(inner),
            _ => None,
        })
    }
}

/// One argument of a call. Its value may be unknown, which matters only if it is used.
pub struct Argument {
    pub name: Option<String>,
    pub value: Result<Value, Problem>,
    pub at: std::ops::Range<usize>,
}

pub struct Scope {
    pub language: Option<Language>,
    variables: HashMap<String, Result<Value, Problem>>,
    weight: usize,
}

impl Scope {
    pub fn new(language: Option<Language>) -> Self {
        Self { language, variables: HashMap::new(), weight: 0 }
    }

    pub fn assign(&mut self, name: &str, tokens: &[Token]) {
        let value = self.value(tokens);
        self.variables.insert(name.into(), value);
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.variables.contains_key(name)
    }

    /// Whether a method may change the variable in place.
    pub fn is_mutable(&self, name: &str) -> bool {
        matches!(self.variables.get(name), Some(Ok(Value::List(_) | Value::Struct(_))))
    }

    /// Its value is not known after this statement.
    pub fn forget(&mut self, name: &str, statement: &[Token]) {
        let message = say!(code_changed_variable, name);
        self.variables.insert(name.into(), Err(Problem::new(extent(statement), message)));
    }

    /// With `*list`, `**dict` and `list: _*` spread out.
    pub fn arguments(&mut self, tokens: &[Token]) -> Vec<Argument> {
        let mut arguments = Vec::new();
        for item in items(tokens) {
            let (name, tokens, is_spread) = match item {
                [name, equals, rest @ ..] if equals.is("=") => (name.word(), rest, false),
                [star, rest @ ..] if star.is("*") || star.is("**") => (None, rest, true),
                [rest @ .., colon, _, star] if colon.is(":") && star.is("*") => (None, rest, true),
                _ => (None, item, false),
            };
            let one = |name: Option<&str>, value| Argument { name: name.map(Into::into), value, at: extent(item) };
            match self.value(tokens) {
                Ok(Value::List(values)) if is_spread => arguments.extend(values.into_iter().map(|value| match value {
                    Value::Pair(pair) => one(pair.0.text(), Ok(pair.1.clone())),
                    value => one(None, Ok(value)),
                })),
                value => arguments.push(one(name, value)),
            }
        }
        arguments
    }

    fn list<'a>(&mut self, parts: impl Iterator<Item = &'a [Token]>) -> Result<Vec<Value>, Problem> {
        parts.map(|part| self.value(part)).collect()
    }

    fn value(&mut self, tokens: &[Token]) -> Result<Value, Problem> {
        let unknown = || Problem::new(extent(tokens), say!(code_computed_value));
        let cut = |sign| tokens.split(move |token| token.is(sign));
        let value = match ["->", ":", "::", "+", "*"].into_iter().find(|sign| cut(sign).nth(1).is_some()) {
            Some(sign @ ("->" | ":")) => {
                let [key, value] = self.list(cut(sign))?.try_into().map_err(|_| unknown())?;
                Value::Pair((key, value).into())
            }
            Some("::") => {
                Value::List(self.list(cut("::").filter(|part| part.first().and_then(Token::word) != Some("Nil")))?)
            }
            Some("+") if tokens.iter().any(|token| token.word().is_some_and(is_number)) => return Err(unknown()),
            Some("+") => {
                Value::Text(self.list(cut("+"))?.iter().map(Value::text).collect::<Option<_>>().ok_or_else(unknown)?)
            }
            Some(_) => {
                let times = |product: u64, factor: &Value| product.checked_mul(factor.text()?.parse().ok()?);
                Value::Text(self.list(cut("*"))?.iter().try_fold(1, times).ok_or_else(unknown)?.to_string())
            }
            None => self.operand(tokens)?.ok_or_else(unknown)?,
        };
        self.weight += value.weight();
        if self.weight > MAX_WEIGHT || value.depth() > 100 {
            return Err(Problem::new(extent(tokens), say!(code_value_too_large)));
        }
        Ok(value)
    }

    fn operand(&mut self, tokens: &[Token]) -> Result<Option<Value>, Problem> {
        let is_text = |token: &Token| matches!(token.kind, Kind::Text { .. });
        Ok(Some(match tokens {
            [] => return Ok(None),
            _ if tokens.iter().all(is_text) => {
                Value::Text(tokens.iter().map(|token| self.string(token)).collect::<Result<_, _>>()?)
            }
            [minus, number] if minus.is("-") => match number.word().filter(|word| is_number(word)) {
                Some(number) => Value::Text(format!("-{number}")),
                None => return Ok(None),
            },
            [Token { kind: Kind::Group('(', inner), .. }] if !inner.iter().any(|token| token.is(",")) => {
                self.value(inner)?
            }
            [Token { kind: Kind::Group(_, inner), .. }] => Value::List(self.list(items(inner))?),
            [Token { kind: Kind::Word(word), .. }] if !word.ends_with("Type") => match word.as_str() {
                "True" | "False" | "true" | "false" => Value::Text(word.to_lowercase()),
                "None" | "null" => Value::Nothing,
                _ if is_number(word) => Value::Text(word.trim_end_matches('L').replace('_', "")),
                _ => self.variable(word, &tokens[0])?,
            },
            _ => return self.constructed(tokens),
        }))
    }

    fn variable(&mut self, name: &str, token: &Token) -> Result<Value, Problem> {
        let unset = || Err(Problem::new(token.at.clone(), say!(code_unset_variable, name)));
        let value = self.variables.get(name).filter(|_| self.weight <= MAX_WEIGHT).cloned().unwrap_or_else(unset)?;
        self.weight += value.weight();
        Ok(value)
    }

    /// `Seq(..)`, `T.StringType()`, `new StructType().add(..)` and the like.
    fn constructed(&mut self, tokens: &[Token]) -> Result<Option<Value>, Problem> {
        let tokens = if tokens[0].word() == Some("new") { &tokens[1..] } else { tokens };
        let mut value = None;
        for step in tokens.split(|token| token.is(".")) {
            let Some(name) = step.first().and_then(Token::word) else { return Ok(None) };
            let inner = match step {
                [_] if value.is_none() && self.variables.contains_key(name) => {
                    value = Some(self.variable(name, &step[0])?);
                    continue;
                }
                // The module that a type comes from.
                [_] if value.is_none() && !name.ends_with("Type") => continue,
                [_] => &[][..],
                [_, Token { kind: Kind::Group('(', inner), .. }] => inner,
                _ => return Ok(None),
            };
            let named = |argument: Argument| match (argument.name, argument.value?) {
                (Some(key), value) if name == "dict" => Ok(Value::Pair((Value::Text(key), value).into())),
                (_, value) => Ok(value),
            };
            let arguments: Vec<Value> = self.arguments(inner).into_iter().map(named).collect::<Result<_, _>>()?;
            value = match (value, name) {
                (None, "Seq" | "List" | "Array" | "Map" | "dict") => Some(Value::List(arguments)),
                (None, "str") => arguments.into_iter().next(),
                (before, _) => schema::construct(before, name, &arguments),
            };
            if value.is_none() {
                break;
            }
        }
        Ok(value)
    }

    fn string(&mut self, token: &Token) -> Result<String, Problem> {
        static HOLE: LazyLock<[Regex; 2]> = LazyLock::new(|| {
            [r"\{\{|\}\}|\{([^{}]*)\}", r"\$\$|\$\{([^}]*)\}|\$(\w+)"]
                .map(|holes| Regex::new(holes).expect("it is valid"))
        });
        let Kind::Text { prefix, quote, raw } = &token.kind else { return Ok(String::new()) };
        let is_scala = self.language == Some(Language::Scala) || ["s", "raw"].contains(&prefix.as_str());
        let is_raw = prefix.contains('r') || (is_scala && quote.len() == 3 && prefix.is_empty());
        let text = if is_raw { raw.clone() } else { unescape(raw) };
        if prefix.is_empty() || !(is_scala || prefix.contains('f')) {
            return Ok(text);
        }
        let mut filled = String::new();
        let mut end = 0;
        for hole in HOLE[usize::from(is_scala)].captures_iter(&text) {
            let whole = hole.get_match();
            filled += &text[std::mem::replace(&mut end, whole.end())..whole.start()];
            let value =
                hole.get(1).or(hole.get(2)).map(|name| self.variable(name.as_str().trim(), token)).transpose()?;
            filled += value.as_ref().and_then(Value::text).unwrap_or(&whole.as_str()[..1]);
        }
        Ok(filled + &text[end..])
    }
}

fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

/// An escape that neither language knows stays as it is, as in Python.
fn unescape(raw: &str) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?s)\\(x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|[0-7]{1,3}|.)").expect("it is valid")
    });
    let replace = |found: &regex::Captures| {
        let coded = |digits: &str, radix| u32::from_str_radix(digits, radix).ok().and_then(char::from_u32);
        let letter = match &found[1] {
            "\n" => return String::new(),
            "t" => Some('\t'),
            "n" => Some('\n'),
            "r" => Some('\r'),
            same @ ("\\" | "\"" | "'") => same.chars().next(),
            code => code.strip_prefix(['x', 'u', 'U']).map_or_else(|| coded(code, 8), |digits| coded(digits, 16)),
        };
        letter.map_or_else(|| found[0].into(), String::from)
    };
    ESCAPE.replace_all(raw, replace).into()
}
