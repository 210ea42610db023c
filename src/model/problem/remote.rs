//! Why S3 or HDFS did not give what was asked. None of it says anything about the data, or about what Spark can read
//! with its own keys. No variant holds a server's own words, as those can repeat a key.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RemoteProblem {
    NoKeys {
        profile: String,
    },
    NoProfile {
        profile: String,
    },
    /// A setting of the profile may name another endpoint, in a way that is not understood.
    UnclearProfile {
        profile: String,
        setting: String,
    },
    /// The read call names an endpoint, and nothing that dryread connects by does.
    EndpointOnlyInCall,
    LoginInPath,
    /// An environment variable, a profile or the path itself cannot be used.
    BadSetting(RemoteSetting),
    NoNameNode,
    NoTicket,
    KeysRefused,
    KeysExpired,
    Denied,
    NoBucket,
    OtherRegion,
    /// The same, where the store names a region that is not followed. It has the form of a region's name.
    InRegion {
        region: String,
    },
    Archived,
    /// A key that is no path, such as one with `//`.
    OddKey,
    TooManyEntries {
        most: usize,
    },
    /// The file is no longer the one that was listed.
    Replaced,
    /// A writer has the file open on HDFS, so its listed size is short.
    BeingWritten,
    Unreachable,
    NoAnswer,
    Throttled,
    /// Any other failure, by its status or its name.
    Failed {
        code: String,
    },
    /// The files have more bytes than are fetched without the user's word.
    NeedsConsent {
        bytes: u64,
    },
    OverLimit {
        most: u64,
    },
    /// The temporary file for fetched bytes cannot be written.
    NoRoom {
        detail: String,
    },
}

/// What a connection is set up from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RemoteSetting {
    /// One of the environment, by its name.
    Variable(&'static str),
    Key,
    BucketName,
    CredentialsFile,
    ConfigFile,
    CertificateBundle,
    SystemCertificates,
    HadoopFile,
    KerberosLibrary,
}

impl From<RemoteProblem> for crate::model::Fault {
    fn from(problem: RemoteProblem) -> Self {
        Self::not_checked(problem)
    }
}
