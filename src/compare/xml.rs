//! XML does not say whether an element is a list of one or a struct of its text, so a schema may take it either way.

use std::borrow::Cow;

use crate::meant::ANY_JSON;
use crate::model::DataType;
use crate::text::json::{Kind, Tape, Value, quoted};

/// A cell as meant, in the shape of Spark's column where that loses nothing but what a schema leaves out on purpose.
pub fn in_shape_of<'a>(cell: &'a str, kind: &DataType, value_tag: &str, has_schema: bool) -> Cow<'a, str> {
    let is_nested = cell.starts_with(['{', '[']);
    if cell.is_empty() || !(is_nested || kind.is_nested()) {
        return cell.into();
    }
    let json = if is_nested { cell.into() } else { Cow::Owned(quoted(cell)) };
    let mut tape = Tape::default();
    let Ok(Some(value)) = tape.parse(&json, ANY_JSON) else { return cell.into() };
    let shaper = Shaper { value_tag, has_schema };
    match shaper.single(value) {
        _ if kind.is_nested() => shaper.json(value, kind).into(),
        single if single.kind() == Kind::Null => "".into(),
        single => single.text().into_owned().into(),
    }
}

struct Shaper<'a> {
    value_tag: &'a str,
    has_schema: bool,
}

impl Shaper<'_> {
    fn single<'v>(&self, value: Value<'v>) -> Value<'v> {
        let inner = match value.kind() {
            Kind::Array if value.elements().count() == 1 => value.elements().next(),
            Kind::Object if self.has_schema || value.members().count() == 1 => {
                value.members().find(|(name, _)| name == self.value_tag).map(|(_, text)| text)
            }
            _ => None,
        };
        inner.map_or(value, |inner| self.single(inner))
    }

    fn json(&self, value: Value, kind: &DataType) -> String {
        let member = |fields: &[crate::model::Field], name: &str, value: Value| {
            let is_twin = |field: &&crate::model::Field| field.name.to_lowercase() == name.to_lowercase();
            let field = fields.iter().find(|field| field.name == name).or_else(|| fields.iter().find(is_twin));
            let json = field.map_or_else(|| value.source().into(), |field| self.json(value, &field.kind));
            format!("{}:{json}", quoted(name))
        };
        match (kind, value.kind()) {
            (_, Kind::Null) => "null".into(),
            (DataType::Array(element), Kind::Array) => {
                format!("[{}]", value.elements().map(|item| self.json(item, element)).collect::<Vec<_>>().join(","))
            }
            (DataType::Array(element), _) => format!("[{}]", self.json(value, element)),
            (DataType::Struct(fields), Kind::Object) => {
                let members: Vec<String> = value.members().map(|(name, own)| member(fields, &name, own)).collect();
                format!("{{{}}}", members.join(","))
            }
            (DataType::Struct(_), Kind::Array) => match value.elements().collect::<Vec<_>>()[..] {
                [only] => self.json(only, kind),
                _ => value.source().into(),
            },
            (DataType::Struct(fields), _) => format!("{{{}}}", member(fields, self.value_tag, value)),
            _ => self.single(value).source().into(),
        }
    }
}
