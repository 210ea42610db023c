//! Makes a Rust item of each English message, and checks that every other language has the same messages.

use std::collections::BTreeMap;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};

/// How a message uses one of its arguments.
#[derive(Clone, Copy, Default)]
struct Use {
    is_count: bool,
    is_shown: bool,
}

type Arguments<'a> = BTreeMap<&'a str, Use>;
type Messages<'a> = BTreeMap<&'a str, Arguments<'a>>;

/// The code of the module `catalogue::messages`, or all that is wrong. The first language is English.
pub fn generate(languages: &[(String, String)]) -> Result<String, Vec<String>> {
    let mut faults = Vec::new();
    let mut english = None;
    for (code, source) in languages {
        let mut own_faults = Vec::new();
        let own = parse(source, &mut own_faults);
        compare(english.get_or_insert_with(|| own.clone()), &own, &mut own_faults);
        faults.extend(own_faults.iter().map(|fault| format!("{code}.ftl: {fault}")));
    }
    if faults.is_empty() { Ok(code_for(languages, &english.unwrap_or_default())) } else { Err(faults) }
}

fn parse<'a>(source: &'a str, faults: &mut Vec<String>) -> Messages<'a> {
    let resource = fluent_syntax::parser::parse(source).unwrap_or_else(|(resource, errors)| {
        let line_of = |offset: usize| source.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        faults.extend(errors.iter().map(|error| format!("line {}: {error}", line_of(error.pos.start))));
        resource
    });
    let mut messages = Messages::new();
    for entry in &resource.body {
        let Entry::Message(message) = entry else { continue };
        let id = message.id.name;
        let mut arguments = Arguments::new();
        let walked = message.value.as_ref().ok_or("has no text").and_then(|text| walk(text, &mut arguments));
        faults.extend(walked.err().map(|fault| format!("{id} {fault}")));
        if messages.insert(id, arguments).is_some() {
            faults.push(format!("{id} stands twice"));
        }
    }
    messages
}

fn walk<'a>(pattern: &Pattern<&'a str>, arguments: &mut Arguments<'a>) -> Result<(), &'static str> {
    for element in &pattern.elements {
        match element {
            PatternElement::TextElement { .. } => {}
            PatternElement::Placeable { expression: Expression::Inline(shown) } => {
                note(shown, Use { is_count: false, is_shown: true }, arguments)?
            }
            PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                let is_count = variants.iter().any(|variant| {
                    matches!(variant.key, VariantKey::NumberLiteral { .. } | VariantKey::Identifier { name: "one" })
                });
                note(selector, Use { is_count, is_shown: false }, arguments)?;
                variants.iter().try_for_each(|variant| walk(&variant.value, arguments))?;
            }
        }
    }
    Ok(())
}

fn note<'a>(value: &InlineExpression<&'a str>, how: Use, arguments: &mut Arguments<'a>) -> Result<(), &'static str> {
    match value {
        InlineExpression::StringLiteral { .. } => Ok(()),
        InlineExpression::VariableReference { id } => {
            let known = arguments.entry(id.name).or_default();
            known.is_count |= how.is_count;
            known.is_shown |= how.is_shown;
            Ok(())
        }
        InlineExpression::FunctionReference { id, arguments: given } if ["NUMBER", "COUNT"].contains(&id.name) => {
            let number = given.positional.first().ok_or("calls a function without a number")?;
            note(number, Use { is_count: true, ..how }, arguments)
        }
        _ => Err("may hold only text, arguments, NUMBER and COUNT"),
    }
}

fn compare(english: &Messages, own: &Messages, faults: &mut Vec<String>) {
    faults.extend(own.keys().filter(|id| !english.contains_key(*id)).map(|id| format!("{id} is not in en.ftl")));
    for (id, wanted) in english {
        let Some(used) = own.get(id) else {
            faults.push(format!("{id} is missing"));
            continue;
        };
        for (name, how) in used {
            match wanted.get(name) {
                None => faults.push(format!("{id} has no argument ${name}")),
                Some(given) if how.is_count && !given.is_count => faults.push(format!("${name} of {id} is no count")),
                Some(_) => {}
            }
        }
        let left_out = wanted.iter().filter(|(name, how)| how.is_shown && !used.contains_key(*name));
        faults.extend(left_out.map(|(name, _)| format!("{id} leaves out ${name}")));
    }
}

fn code_for(languages: &[(String, String)], messages: &Messages) -> String {
    let ids: Vec<&&str> = messages.keys().collect();
    let mut code = format!("pub(super) static LANGUAGES: [(&str, &str); {}] = {languages:?};\n", languages.len());
    code += &format!("pub(super) static IDS: [&str; {}] = {ids:?};\n", ids.len());
    for (index, (id, arguments)) in messages.iter().enumerate() {
        if arguments.is_empty() {
            code += &format!("pub const {id}: Phrase = Phrase(Some({index}));\n");
            continue;
        }
        let field =
            |(name, how): (&&str, &Use)| format!("pub {name}: {},", if how.is_count { "Count" } else { "Text" });
        let fields: String = arguments.iter().map(field).collect();
        let values: String = arguments.keys().map(|name| format!("({name:?}, self.{name}.into()),")).collect();
        code += &format!("pub struct {id} {{ {fields} }}\n");
        code += &format!("impl {id} {{ pub fn say(self) -> String {{ fill({index}, [{values}]) }} }}\n");
    }
    code
}
