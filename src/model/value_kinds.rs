//! What kinds of cell a column holds, in as much detail as it takes to say whether a type keeps them all.

use super::DataType;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ValueKinds {
    kinds: u16,
    /// The most digits before the point, after it, and in all.
    whole: u8,
    fraction: u8,
    digits: u8,
}

impl ValueKinds {
    /// A double comes back as it was written if it has no more digits than this.
    pub const DOUBLE_DIGITS: u8 = 14;

    pub const DATE: Self = Self::of(1 << 0);
    pub const TIMESTAMP: Self = Self::of(1 << 1);
    pub const ZONED_TIMESTAMP: Self = Self::of(1 << 2);
    pub const BOOLEAN: Self = Self::of(1 << 3);
    /// Anything at all.
    pub const TEXT: Self = Self::of(1 << 4);
    /// In JSON, `""`, which gives a column no type.
    pub const EMPTY_TEXT: Self = Self::of(1 << 5);
    const NESTED: Self = Self::of(1 << 6);
    const INT: u16 = 1 << 7;
    const LONG: u16 = 1 << 8;
    const FRACTION: u16 = 1 << 9;

    const fn of(kinds: u16) -> Self {
        Self { kinds, whole: 0, fraction: 0, digits: 0 }
    }

    /// An object or array whose numbers have no more digits than this.
    pub fn nested(digits: u8) -> Self {
        Self { digits, ..Self::NESTED }
    }

    pub fn number(whole: u8, fraction: u8, fits_int: bool) -> Self {
        let kinds = match (fraction, fits_int) {
            (1.., _) => Self::FRACTION,
            (0, true) => Self::INT,
            (0, false) => Self::LONG,
        };
        Self { kinds, whole, fraction, digits: whole + fraction }
    }

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self {
            kinds: self.kinds | other.kinds,
            whole: self.whole.max(other.whole),
            fraction: self.fraction.max(other.fraction),
            digits: self.digits.max(other.digits),
        }
    }

    pub fn includes(self, other: Self) -> bool {
        self.and(other) == self
    }

    pub fn is_empty(self) -> bool {
        self.kinds == 0
    }

    /// Whether a cell holds a JSON value whose text Spark 3.5 writes anew.
    pub fn has_fraction_or_nested(self) -> bool {
        self.kinds & (Self::FRACTION | Self::NESTED.kinds) != 0
    }

    /// Whether every such cell can be cast to `kind` with its value unchanged.
    pub fn fits(self, kind: &DataType) -> bool {
        let only = |kinds: u16| self.kinds & !kinds == 0;
        let numbers = Self::INT | Self::LONG | Self::FRACTION;
        let moments = Self::DATE.kinds | Self::TIMESTAMP.kinds;
        match *kind {
            DataType::String => true,
            DataType::Int => only(Self::INT),
            DataType::Long => only(Self::INT | Self::LONG),
            DataType::Double => only(numbers) && self.digits <= Self::DOUBLE_DIGITS,
            DataType::Decimal { precision, scale } => {
                only(numbers) && self.whole <= precision - scale && self.fraction <= scale
            }
            DataType::Boolean => only(Self::BOOLEAN.kinds),
            DataType::Date => only(Self::DATE.kinds),
            DataType::TimestampNtz => only(moments),
            DataType::Timestamp => only(moments | Self::ZONED_TIMESTAMP.kinds),
            DataType::Array(_) | DataType::Struct(_) => {
                let may_round = kind.contains(&|part| *part == DataType::Double) && self.digits > Self::DOUBLE_DIGITS;
                only(Self::NESTED.kinds) && !may_round
            }
            _ => self.is_empty(),
        }
    }
}
