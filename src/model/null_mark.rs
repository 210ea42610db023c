//! The text that a CSV call takes for null.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NullMark {
    /// The option `nullValue`, which is not empty.
    pub text: String,
    /// Whether the call trims its cells, so that spaces may stand around the mark.
    pub may_be_padded: bool,
}

impl NullMark {
    #[inline]
    pub fn is(&self, cell: &str) -> bool {
        self.text == if self.may_be_padded { cell.trim_matches(' ') } else { cell }
    }

    /// For a file whose delimiter ends in a space. To Spark, that space is part of the cell.
    pub fn behind_space(&self) -> Self {
        let text = self.text.strip_prefix(' ').filter(|rest| !rest.is_empty() && !self.may_be_padded);
        Self { text: text.unwrap_or(&self.text).into(), ..*self }
    }
}
