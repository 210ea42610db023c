//! The sentences for what goes wrong on S3 and HDFS.

use crate::model::{Access, RemoteProblem, words};
use crate::report::Report;

const FROM_SIGN_ON: &str = "After single sign-on, run: eval \"$(aws configure export-credentials --format env)\"";

impl Report {
    /// Why nothing could be read from S3 or HDFS, if that is so.
    pub fn why_store_is_unread(&self) -> Option<String> {
        if let Some(bytes) = self.bytes_to_allow() {
            let problem = sentence(&RemoteProblem::NeedsConsent { bytes });
            let enough = bytes / (1 << 30) + 1;
            return Some(format!("{problem}. Add --max-bytes {enough}g to read them all, or less for a part"));
        }
        let trees = std::iter::once(&self.data).chain(self.data.fit.earlier.as_deref()).map(|data| &data.tree);
        trees.flat_map(|tree| &tree.problems).find(|problem| problem.remote().is_some()).map(ToString::to_string)
    }
}

pub(super) fn sentence(problem: &RemoteProblem) -> String {
    use RemoteProblem::*;
    match problem {
        NoKeys { profile } => format!(
            "there are no keys for S3. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or put them in the AWS \
             profile {profile}. A public bucket needs none with --anonymous. {FROM_SIGN_ON}"
        ),
        NoProfile { profile } => {
            format!("the AWS files have no profile {profile}, so nothing was sent. Check AWS_PROFILE")
        }
        UnclearProfile { profile, setting } => format!(
            "the setting {setting} of the AWS profile {profile} may name another store than Amazon's, and it is not \
             understood, so nothing was sent. Correct it, or set AWS_ENDPOINT_URL"
        ),
        EndpointOnlyInCall => "the read call names a store that is not Amazon's, and dryread connects by no setting \
            of Spark's, so nothing was sent. Set AWS_ENDPOINT_URL to that address"
            .into(),
        LoginInPath => "the path holds a login, which dryread does not use. Take it out; keys for S3 come from \
            AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
            .into(),
        BadSetting { name } => format!("{name} is not valid"),
        NoNameNode => "the NameNode is not known. Write hdfs://HOST:PORT/, or set HADOOP_CONF_DIR".into(),
        NoTicket => "the cluster wants Kerberos. Run kinit, and set HADOOP_CONF_DIR to the cluster's settings".into(),
        KeysRefused => "the store does not accept these keys. Check them, the endpoint and this machine's clock".into(),
        KeysExpired => format!("the keys have expired. {FROM_SIGN_ON}"),
        Denied => "access is denied".into(),
        NoBucket => "the store has no such bucket. Check its name and AWS_ENDPOINT_URL".into(),
        OtherRegion => "the bucket is in another region, or at another address. Set AWS_REGION".into(),
        InRegion { region } => {
            format!("the bucket is in the region {region}. Set AWS_REGION to that, and any endpoint to that region's")
        }
        Archived => "it is archived, and has to be restored before it can be read".into(),
        OddKey => "it holds a key with `//`, `/./`, `/../` or a control character, which is no path".into(),
        TooManyEntries { most } => format!("it has more than {} entries", words::number(*most as u64)),
        Replaced => "it was replaced or removed while it was read; try again".into(),
        BeingWritten => "it is still open for writing, and may hold more than its listed size; try again when its \
            writer has closed it"
            .into(),
        Unreachable => "the store cannot be reached. Check its address, its certificate and the network".into(),
        NoAnswer => "the store stopped answering; try again".into(),
        Throttled => "the store is too busy, and refused each try; try again later".into(),
        Failed { code } => format!("the store answered with an error ({code})"),
        NeedsConsent { bytes } => format!(
            "the remote files have {}, and dryread fetches more than {} only if you allow it",
            words::bytes(*bytes),
            words::bytes(Access::FREE_BYTES)
        ),
        OverLimit { most } => format!("not read, to stay within the limit of {} (--max-bytes)", words::bytes(*most)),
        NoRoom { detail } => format!("the fetched bytes cannot be kept in the temporary folder ({detail})"),
    }
}
