//! The sentences for what goes wrong on S3 and HDFS.

use crate::model::{Access, RemoteProblem, RemoteSetting, words};
use crate::report::Report;

impl Report {
    /// Why nothing could be read from S3 or HDFS, if that is so.
    pub fn why_store_is_unread(&self) -> Option<String> {
        if let Some(bytes) = self.bytes_to_allow() {
            let problem = sentence(&RemoteProblem::NeedsConsent { bytes });
            let enough = bytes / (1 << 30) + 1;
            return Some(say!(remote_allow_bytes, problem, enough));
        }
        let trees = std::iter::once(&self.data).chain(self.data.fit.earlier.as_deref()).map(|data| &data.tree);
        trees.flat_map(|tree| &tree.problems).find(|problem| problem.remote().is_some()).map(ToString::to_string)
    }
}

pub(super) fn sentence(problem: &RemoteProblem) -> String {
    use RemoteProblem::*;
    match problem {
        NoKeys { profile } => words::run_on([&say!(remote_no_keys, profile), say!(remote_after_sign_on)]),
        NoProfile { profile } => say!(remote_no_profile, profile),
        UnclearProfile { profile, setting } => say!(remote_unclear_profile, setting, profile),
        EndpointOnlyInCall => say!(remote_endpoint_only_in_call).into(),
        LoginInPath => say!(remote_login_in_path).into(),
        BadSetting(setting) => bad_setting(*setting),
        NoNameNode => say!(remote_no_name_node).into(),
        NoTicket => say!(remote_no_ticket).into(),
        KeysRefused => say!(remote_keys_refused).into(),
        KeysExpired => words::run_on([say!(remote_keys_expired), say!(remote_after_sign_on)]),
        Denied => say!(remote_denied).into(),
        NoBucket => say!(remote_no_bucket).into(),
        OtherRegion => say!(remote_other_region).into(),
        InRegion { region } => say!(remote_in_region, region),
        Archived => say!(remote_archived).into(),
        OddKey => say!(remote_odd_key).into(),
        TooManyEntries { most } => say!(remote_too_many_entries, most = *most),
        Replaced => say!(remote_replaced).into(),
        BeingWritten => say!(remote_being_written).into(),
        Unreachable => say!(remote_unreachable).into(),
        NoAnswer => say!(remote_no_answer).into(),
        Throttled => say!(remote_throttled).into(),
        Failed { code } => say!(remote_failed, code),
        NeedsConsent { bytes } => {
            say!(remote_needs_consent, size = words::bytes(*bytes), free = words::bytes(Access::FREE_BYTES))
        }
        OverLimit { most } => say!(remote_over_limit, most = words::bytes(*most)),
        NoRoom { detail } => say!(remote_no_room, detail),
    }
}

fn bad_setting(setting: RemoteSetting) -> String {
    use RemoteSetting::*;
    match setting {
        Variable(name) => say!(remote_bad_variable, name),
        Key => say!(remote_bad_key).into(),
        BucketName => say!(remote_bad_bucket_name).into(),
        CredentialsFile => say!(remote_bad_credentials_file).into(),
        ConfigFile => say!(remote_bad_config_file).into(),
        CertificateBundle => say!(remote_bad_certificate_bundle).into(),
        SystemCertificates => say!(remote_bad_system_certificates).into(),
        HadoopFile => say!(remote_bad_hadoop_file).into(),
        KerberosLibrary => say!(remote_bad_kerberos_library).into(),
    }
}
