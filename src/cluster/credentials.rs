//! Telling that a file is a credential.

use std::io::Read;
use std::sync::LazyLock;

use regex::{Regex, bytes};

use crate::catalogue::Phrase;
use crate::model::secrets::KEY;
use crate::source::Input;
use crate::work::Job;

const SCANNED_BYTES: u64 = 4 << 20;

pub fn is_named_like_one(name: &str) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let endings = r"\.(pem|key|p12|pfx|ppk|keytab|jceks|keystore|env|netrc|pgpass)$|keystore.*\.jks$|^\.env\.|^id_(rsa|dsa|ecdsa|ed25519)$";
        let words = r"(^|[._-])(secrets?|credentials?|passwords?|service[._-]?account)([._-]|$)";
        Regex::new(&format!("(?i){endings}|{words}")).expect("it is valid")
    });
    NAME.is_match(name)
}

/// What kind of credential the start of a file holds, in words.
pub fn found_in(input: &Input) -> Option<Phrase> {
    static SIGNS: LazyLock<Vec<(bytes::Regex, Phrase)>> = LazyLock::new(|| {
        let signs = [
            (r"-----BEGIN [A-Z ]*PRIVATE KEY".into(), phrase!(credential_private_key)),
            (r"\b(AKIA|ASIA)[0-9A-Z]{16}\b".into(), phrase!(credential_aws_key)),
            (r"\b(gh[pousr]_[0-9A-Za-z]{30}|xox[abp]-[0-9A-Za-z-]{10})".into(), phrase!(credential_token)),
            (r"://[^\s/:@]+:[^\s/:@${]+@".into(), phrase!(credential_password_in_url)),
            (
                format!(r#"(?i){KEY}([._-]?(key|id))?["']?[ \t]*[:=][ \t]*["']?[^\s"'$<{{\[,(]{{4,}}(["'\s;&]|$)"#),
                phrase!(credential_password),
            ),
            (format!(r"(?i){KEY}(\.key)?</name>\s*<value>[^<$]"), phrase!(credential_password)),
        ];
        signs
            .map(|(sign, what): (String, _)| (bytes::Regex::new(&format!("(?-u){sign}")).expect("it is valid"), what))
            .into()
    });
    let mut start = Vec::new();
    input.open(0, &Job::default()).ok()?.take(SCANNED_BYTES).read_to_end(&mut start).ok()?;
    SIGNS.iter().find(|(sign, _)| sign.is_match(&start)).map(|(_, what)| *what)
}
