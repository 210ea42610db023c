//! What kinds of cell a column holds, in as much detail as it takes to say whether a type keeps them all.

use super::DataType;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ValueKinds {
    kinds: u16,
    /// The most digits before the point, and after it.
    whole: u8,
    fraction: u8,
}

/// The kinds of value at one path of a JSON file, and at the paths inside it.
#[derive(Clone, Debug, Default)]
pub struct KindTree {
    pub kinds: ValueKinds,
    pub members: Vec<(Box<str>, KindTree)>,
    pub element: Option<Box<KindTree>>,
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
    pub const OBJECT: Self = Self::of(1 << 6);
    pub const ARRAY: Self = Self::of(1 << 7);
    /// A number that only a double takes: one with an exponent or with space around it, or `NaN`.
    pub const LOOSE_NUMBER: Self = Self::of(1 << 8);
    /// A fraction that loses digits as a double. See [`Rounding`].
    pub const ROUNDED: Self = Self::of(1 << 9);
    const INT: u16 = 1 << 10;
    const LONG: u16 = 1 << 11;
    /// A whole number that a double may not hold.
    const HUGE: u16 = 1 << 12;
    const FRACTION: u16 = 1 << 13;
    /// A whole number that a long cannot hold.
    const VAST: u16 = 1 << 14;
    pub const TIME_OF_DAY: Self = Self::of(1 << 15);

    const fn of(kinds: u16) -> Self {
        Self { kinds, whole: 0, fraction: 0 }
    }

    pub fn whole(digits: u8, fits_int: bool) -> Self {
        let wide = if digits <= Self::DOUBLE_DIGITS { Self::LONG } else { Self::HUGE };
        Self { kinds: if fits_int { Self::INT } else { wide }, whole: digits, fraction: 0 }
    }

    pub fn vast(digits: u8) -> Self {
        Self { kinds: Self::VAST, whole: digits, fraction: 0 }
    }

    pub fn fraction(whole: u8, fraction: u8) -> Self {
        Self { kinds: Self::FRACTION, whole, fraction }
    }

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self {
            kinds: self.kinds | other.kinds,
            whole: self.whole.max(other.whole),
            fraction: self.fraction.max(other.fraction),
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
        self.kinds & (Self::FRACTION | Self::OBJECT.kinds | Self::ARRAY.kinds) != 0
    }

    /// Whether every such cell can be cast to `kind`, and its shape alone tells whether that changes its value.
    pub fn fits(self, kind: &DataType) -> bool {
        let only = |kinds: u16| self.kinds & !kinds == 0;
        let numbers = Self::INT | Self::LONG | Self::FRACTION | Self::ROUNDED.kinds;
        let moments = Self::DATE.kinds | Self::TIMESTAMP.kinds;
        match *kind {
            DataType::String => true,
            DataType::Int => only(Self::INT),
            DataType::Long => only(Self::INT | Self::LONG | Self::HUGE),
            DataType::Double => only(numbers | Self::LOOSE_NUMBER.kinds),
            DataType::Decimal { precision, scale } => {
                only(numbers | Self::HUGE | Self::VAST) && self.whole <= precision - scale && self.fraction <= scale
            }
            DataType::Boolean => only(Self::BOOLEAN.kinds),
            DataType::Date => only(Self::DATE.kinds),
            DataType::TimestampNtz => only(moments),
            DataType::Timestamp => only(moments | Self::ZONED_TIMESTAMP.kinds | Self::TIME_OF_DAY.kinds),
            DataType::Time => only(Self::TIME_OF_DAY.kinds),
            DataType::Array(_) => only(Self::ARRAY.kinds),
            DataType::Struct(_) | DataType::Map(..) => only(Self::OBJECT.kinds),
            _ => self.is_empty(),
        }
    }
}

/// Where the fractions land that lose digits as doubles. Rows that have one are counted together, whichever column
/// it is in, so all of them must be damaged or none.
#[derive(Default)]
pub struct Rounding {
    in_doubles: bool,
    elsewhere: bool,
}

impl Rounding {
    pub fn note(&mut self, kinds: ValueKinds, column: &DataType) {
        let side = if *column == DataType::Double { &mut self.in_doubles } else { &mut self.elsewhere };
        *side |= kinds.includes(ValueKinds::ROUNDED);
    }

    pub fn is_even(&self) -> bool {
        !(self.in_doubles && self.elsewhere)
    }
}
