use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DataType {
    Void,
    Boolean,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
    Decimal {
        precision: u8,
        scale: u8,
    },
    String,
    Binary,
    Date,
    Time,
    Timestamp,
    TimestampNtz,
    Interval(super::Interval),
    Variant,
    /// Of Spark ML. Only Spark's reading has it: as meant, it is the struct that the file holds.
    Vector,
    Array(Box<DataType>),
    Map(Box<DataType>, Box<DataType>),
    Struct(Vec<Field>),
}

impl DataType {
    pub const MAX_PRECISION: u8 = 38;

    pub fn whole_decimal(precision: u8) -> Self {
        Self::Decimal { precision, scale: 0 }
    }

    pub fn is_nested(&self) -> bool {
        matches!(self, Self::Array(_) | Self::Map(..) | Self::Struct(_))
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Byte | Self::Short | Self::Int | Self::Long)
    }

    pub fn is_number(&self) -> bool {
        self.is_integer() || matches!(self, Self::Float | Self::Double | Self::Decimal { .. })
    }

    /// The type as a schema or `cast` takes it, with the names inside it quoted.
    pub fn ddl(&self) -> String {
        match self {
            Self::Array(element) => format!("array<{}>", element.ddl()),
            Self::Map(key, value) => format!("map<{},{}>", key.ddl(), value.ddl()),
            Self::Struct(fields) => {
                let field = |field: &Field| format!("`{}`:{}", field.name.replace('`', "``"), field.kind.ddl());
                format!("struct<{}>", fields.iter().map(field).collect::<Vec<_>>().join(","))
            }
            other => other.to_string(),
        }
    }

    pub fn holds_dates(&self) -> bool {
        self.contains(&|kind| matches!(kind, Self::Date | Self::Timestamp | Self::TimestampNtz))
    }

    /// Whether this type, or one inside it, passes `test`.
    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Array(element) => element.contains(test),
                Self::Map(key, value) => key.contains(test) || value.contains(test),
                Self::Struct(fields) => fields.iter().any(|field| field.kind.contains(test)),
                _ => false,
            }
    }
}

/// The type as `DataFrame.dtypes` spells it.
impl fmt::Display for DataType {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Void => "void",
            Self::Boolean => "boolean",
            Self::Byte => "tinyint",
            Self::Short => "smallint",
            Self::Int => "int",
            Self::Long => "bigint",
            Self::Float => "float",
            Self::Double => "double",
            Self::String => "string",
            Self::Binary => "binary",
            Self::Date => "date",
            Self::Time => "time(6)",
            Self::Timestamp => "timestamp",
            Self::TimestampNtz => "timestamp_ntz",
            Self::Variant => "variant",
            Self::Vector => "vector",
            Self::Interval(interval) => return interval.fmt(out),
            Self::Decimal { precision, scale } => return write!(out, "decimal({precision},{scale})"),
            Self::Array(element) => return write!(out, "array<{element}>"),
            Self::Map(key, value) => return write!(out, "map<{key},{value}>"),
            Self::Struct(fields) => {
                let fields: Vec<String> = fields.iter().map(|field| format!("{}:{}", field.name, field.kind)).collect();
                return write!(out, "struct<{}>", fields.join(","));
            }
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub name: String,
    pub kind: DataType,
}

impl Field {
    /// It is quick for the fields that Spark infers, which are sorted.
    pub fn position(fields: &[Self], name: &str) -> Option<usize> {
        let sorted = fields.binary_search_by(|field| field.name.as_str().cmp(name)).ok();
        sorted.or_else(|| fields.iter().position(|field| field.name == name))
    }

    pub fn new(name: impl Into<String>, kind: DataType) -> Self {
        Self { name: name.into(), kind }
    }
}

/// What the numbers of a stored duration count.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DurationUnit {
    /// Of its column in the file.
    pub position: usize,
    /// The path from the column to it, such as `.trip.took`. Empty if it is the column itself.
    pub inside: String,
    /// The decimal places of a second: 3 for milliseconds.
    pub places: u8,
}
