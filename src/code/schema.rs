//! A schema that is built from `StructType` and its relatives, as DDL.

use super::values::Value;

/// What a constructor, or a method of the value `before` it, makes of its arguments.
pub fn construct(before: Option<Value>, name: &str, arguments: &[Value]) -> Option<Value> {
    let kind = |index: usize| kind_of(arguments.get(index)?);
    Some(match (before, name) {
        (Some(Value::Struct(mut fields)), "add") => {
            fields.push(if let [Value::Ddl(whole)] = arguments { whole.clone() } else { field(arguments)? });
            Value::Struct(fields)
        }
        (Some(Value::Struct(_)), "fromDDL") => arguments.first()?.clone(),
        (Some(_), _) => return None,
        (None, "StructType") => {
            let fields = if let [Value::List(fields)] = arguments { fields } else { arguments };
            let ddl = |value: &Value| if let Value::Ddl(field) = value { Some(field.clone()) } else { None };
            Value::Struct(fields.iter().map(ddl).collect::<Option<_>>()?)
        }
        (None, "StructField") => Value::Ddl(field(arguments)?),
        (None, "ArrayType") => Value::Ddl(format!("ARRAY<{}>", kind(0)?)),
        (None, "MapType") => Value::Ddl(format!("MAP<{}, {}>", kind(0)?, kind(1)?)),
        (None, _) => {
            let plain = match name.strip_suffix("Type")? {
                "Integer" => "INT".into(),
                "Long" => "BIGINT".into(),
                "Null" => "VOID".into(),
                "TimestampNTZ" => "TIMESTAMP_NTZ".into(),
                other if other.ends_with("Interval") => "INTERVAL".into(),
                other => other.to_uppercase(),
            };
            let sizes: Vec<&str> = arguments.iter().map(Value::text).collect::<Option<_>>()?;
            Value::Ddl(if sizes.is_empty() { plain } else { format!("{plain}({})", sizes.join(",")) })
        }
    })
}

/// A value that is given as a whole schema.
pub fn ddl(value: &Value) -> Option<String> {
    match value {
        Value::Text(text) => Some(text.split('\n').map(str::trim).collect::<Vec<_>>().join(" ").trim().into()),
        Value::Struct(fields) if !fields.is_empty() => Some(fields.join(", ")),
        _ => None,
    }
}

fn kind_of(value: &Value) -> Option<String> {
    match value {
        Value::Ddl(kind) | Value::Text(kind) => Some(kind.clone()),
        Value::Struct(fields) => Some(format!("STRUCT<{}>", fields.join(", "))),
        _ => None,
    }
}

/// Whether a field may be null changes nothing in a read from files.
fn field(arguments: &[Value]) -> Option<String> {
    let name = arguments.first()?.text()?;
    let kind = kind_of(arguments.get(1)?)?;
    let is_plain = name.starts_with(|c: char| !c.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    Some(if is_plain { format!("{name} {kind}") } else { format!("`{}` {kind}", name.replace('`', "``")) })
}
