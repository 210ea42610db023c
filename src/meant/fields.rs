//! What the values of one JSON key look like inside, to any depth.

use std::collections::{BTreeMap, HashSet};

use crate::model::{DataType, Field};
use crate::text::json::{Kind, Value};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FieldTree {
    /// `Some` if any value is an object.
    pub fields: Option<BTreeMap<String, FieldTree>>,
    /// `Some` if any value is an array.
    pub element: Option<Box<FieldTree>>,
    has_text: bool,
    has_empty_text: bool,
    has_boolean: bool,
    /// The most digits of any number, before its point and after it.
    digits: Option<(u8, u8)>,
    has_exponent: bool,
}

impl FieldTree {
    /// Answers how many paths are new.
    pub fn add(&mut self, value: Value) -> usize {
        match value.kind() {
            Kind::Null => {}
            // Spark takes an empty text for a null of any type.
            Kind::String => {
                *(if value.source().len() > 2 { &mut self.has_text } else { &mut self.has_empty_text }) = true
            }
            Kind::Boolean => self.has_boolean = true,
            Kind::Whole | Kind::Real => self.add_number(value.source()),
            Kind::Array => {
                let element = self.element.get_or_insert_default();
                return value.elements().map(|item| element.add(item)).sum();
            }
            Kind::Object => {
                let fields = self.fields.get_or_insert_default();
                let add = |(key, member): (std::borrow::Cow<str>, Value)| match fields.get_mut(&*key) {
                    Some(known) => known.add(member),
                    None => 1 + fields.entry(key.into_owned()).or_default().add(member),
                };
                return value.members().map(add).sum();
            }
        }
        0
    }

    fn add_number(&mut self, text: &str) {
        let mantissa = text.split(['e', 'E']).next().unwrap_or(text).trim_start_matches('-');
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        self.has_exponent |= text.bytes().any(|byte| byte.is_ascii_alphabetic());
        self.has_text |= whole.len() > 1 && whole.starts_with('0');
        self.widen((whole.len().min(99) as u8, fraction.len().min(99) as u8));
    }

    fn widen(&mut self, (whole, fraction): (u8, u8)) {
        let known = self.digits.unwrap_or_default();
        self.digits = Some((known.0.max(whole), known.1.max(fraction)));
    }

    pub fn absorb(&mut self, other: &Self) {
        self.has_text |= other.has_text;
        self.has_boolean |= other.has_boolean;
        self.has_empty_text |= other.has_empty_text;
        self.has_exponent |= other.has_exponent;
        other.digits.inspect(|digits| self.widen(*digits));
        other.element.as_ref().inspect(|element| self.element.get_or_insert_default().absorb(element));
        if let Some(others) = &other.fields {
            let fields = self.fields.get_or_insert_default();
            others.iter().for_each(|(key, tree)| fields.entry(key.clone()).or_default().absorb(tree));
        }
    }

    pub fn of_fields(fields: BTreeMap<String, Self>) -> Self {
        Self { fields: Some(fields), ..Self::default() }
    }

    /// The names in a stored type.
    pub fn of_type(kind: &DataType) -> Self {
        match kind {
            DataType::Array(element) => Self { element: Some(Self::of_type(element).into()), ..Self::default() },
            DataType::Struct(fields) => {
                Self::of_fields(fields.iter().map(|field| (field.name.clone(), Self::of_type(&field.kind))).collect())
            }
            _ => Self::default(),
        }
    }

    /// Which of `an object`, `a list` and `a single value` it is.
    pub fn shapes(&self) -> [bool; 3] {
        [self.fields.is_some(), self.element.is_some(), self.has_text || self.has_boolean || self.digits.is_some()]
    }

    pub fn has_several_shapes(&self) -> bool {
        self.shapes().into_iter().filter(|&is| is).count() > 1
    }

    /// Visits this tree and all inside it, each with its path.
    pub fn visit<'a>(&'a self, path: &str, see: &mut impl FnMut(&str, &'a Self)) {
        see(path, self);
        self.element.iter().for_each(|element| element.visit(&format!("{path}[]"), see));
        for (key, tree) in self.fields.iter().flatten() {
            tree.visit(&if path.is_empty() { key.clone() } else { format!("{path}.{key}") }, see);
        }
    }

    /// The type that keeps every value. What has several shapes stays JSON text.
    pub fn kind(&self) -> DataType {
        match (&self.fields, &self.element, self.digits) {
            _ if self.has_several_shapes() || self.has_text => DataType::String,
            (Some(fields), ..)
                if fields.is_empty()
                    || fields.keys().map(|key| key.to_lowercase()).collect::<HashSet<_>>().len() < fields.len() =>
            {
                DataType::String
            }
            (Some(fields), ..) => {
                DataType::Struct(fields.iter().map(|(key, tree)| Field::new(key, tree.kind())).collect())
            }
            (_, Some(element), _) => DataType::Array(element.kind().into()),
            _ if self.has_empty_text => DataType::String,
            (.., None) if self.has_boolean => DataType::Boolean,
            (.., Some(_)) if self.has_boolean => DataType::String,
            (.., Some((..=15, _))) if self.has_exponent => DataType::Double,
            (.., Some((..=18, 0))) if !self.has_exponent => DataType::Long,
            (.., Some((whole, scale))) if !self.has_exponent && whole + scale <= DataType::MAX_PRECISION => {
                DataType::Decimal { precision: whole + scale, scale }
            }
            _ => DataType::String,
        }
    }
}
