//! A guess with what speaks for it. One that is open drops no line and changes no value, and is put to the user.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decision<T> {
    pub chosen: T,
    /// The reading that it was chosen over, if the file itself allows one.
    pub rival: Option<T>,
    pub ground: Ground,
}

/// What settles a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    /// An override.
    User,
    /// An option or the schema of the read call.
    Call,
    /// The lines or the column that it is about.
    Itself,
    /// Other columns or other files.
    Neighbours,
    /// Nothing. It is the reading that loses least.
    Open,
}

impl<T> Decision<T> {
    pub fn by_itself(chosen: T) -> Self {
        Self { chosen, rival: None, ground: Ground::Itself }
    }

    pub fn is_open(&self) -> bool {
        self.ground == Ground::Open
    }
}

impl Decision<bool> {
    /// A yes or a no, where the file allows both.
    pub fn over_other(chosen: bool, ground: Ground) -> Self {
        Self { chosen, rival: Some(!chosen), ground }
    }
}
