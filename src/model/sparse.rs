//! A list that is empty in most places. Among thousands of headers, each has few of the table's columns.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sparse<T> {
    /// By position.
    filled: Vec<(usize, T)>,
}

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self { filled: Vec::new() }
    }
}

/// Of two values for one position, the later stays.
impl<T> FromIterator<(usize, T)> for Sparse<T> {
    fn from_iter<I: IntoIterator<Item = (usize, T)>>(values: I) -> Self {
        let mut filled = Vec::from_iter(values);
        filled.reverse();
        filled.sort_by_key(|(at, _)| *at);
        filled.dedup_by_key(|(at, _)| *at);
        Self { filled }
    }
}

impl<T> Sparse<T> {
    #[inline]
    pub fn get(&self, position: usize) -> Option<&T> {
        match self.filled.get(position) {
            Some((at, value)) if *at == position => Some(value),
            _ => self.filled.binary_search_by_key(&position, |(at, _)| *at).ok().map(|index| &self.filled[index].1),
        }
    }

    pub fn filled(&self) -> impl ExactSizeIterator<Item = (usize, &T)> {
        self.filled.iter().map(|(at, value)| (*at, value))
    }

    /// What stands at each position. It never ends.
    #[inline]
    pub fn each(&self) -> impl Iterator<Item = Option<&T>> + Clone {
        let mut filled = self.filled.iter().peekable();
        (0..).map(move |position| filled.next_if(|(at, _)| *at == position).map(|(_, value)| value))
    }
}
