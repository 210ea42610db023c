//! The terms on which S3 and HDFS are read.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Access {
    /// Whether S3 is asked without keys, as for a public bucket.
    pub is_anonymous: bool,
    /// Whether the read call sends Spark to another store than Amazon's. Its keys are then not for Amazon.
    pub has_own_endpoint: bool,
    /// The most that may be fetched, if the user has said it.
    pub max_bytes: Option<u64>,
    /// Whether the window leaves the store alone until the user asks again.
    pub is_unwatched: bool,
}

impl Access {
    /// More than this is fetched only on the user's word.
    pub const FREE_BYTES: u64 = 1 << 30;

    pub fn most_bytes(self) -> u64 {
        self.max_bytes.unwrap_or(Self::FREE_BYTES)
    }
}
