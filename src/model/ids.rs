//! Positions in the three lists of a dataset. Each has its own type, so that one cannot be taken for another.

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            #[must_use]
            pub fn next(self) -> Self {
                Self(self.0 + 1)
            }
        }

        impl From<usize> for $name {
            fn from(index: usize) -> Self {
                Self(index.try_into().expect("a listing stops long before this many entries"))
            }
        }

        impl From<$name> for usize {
            fn from(id: $name) -> Self {
                id.0 as usize
            }
        }
    };
}

id! {
    /// An entry of the tree: any file or folder under the paths.
    NodeId
}

id! {
    /// An item of the inventory: a file that the paths ask for, a member of an archive, or a sheet.
    ItemId
}

id! {
    /// A file of the table as meant.
    FileId
}
