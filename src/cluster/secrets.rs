//! Telling that something is a credential, and keeping it out of what is printed.

use std::io::Read;
use std::sync::LazyLock;

use regex::{Regex, bytes};

use crate::source::Input;
use crate::work::Job;

const SCANNED_BYTES: u64 = 4 << 20;
const KEY: &str = r"(?:password|passwd|secret|token|credential|api[._-]?key|access[._-]?key|account[._-]?key)";
pub const HIDDEN: &str = "REDACTED";

pub fn is_named_like_one(name: &str) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let endings = r"\.(pem|key|p12|pfx|ppk|keytab|jceks|keystore|env|netrc|pgpass)$|keystore.*\.jks$|^\.env\.|^id_(rsa|dsa|ecdsa|ed25519)$";
        let words = r"(^|[._-])(secrets?|credentials?|passwords?|service[._-]?account)([._-]|$)";
        Regex::new(&format!("(?i){endings}|{words}")).expect("it is valid")
    });
    NAME.is_match(name)
}

/// What kind of credential the start of a file holds, in words.
pub fn found_in(input: &Input) -> Option<&'static str> {
    static SIGNS: LazyLock<Vec<(bytes::Regex, &str)>> = LazyLock::new(|| {
        let signs = [
            (r"-----BEGIN [A-Z ]*PRIVATE KEY".into(), "a private key"),
            (r"\b(AKIA|ASIA)[0-9A-Z]{16}\b".into(), "an AWS access key"),
            (r"\b(gh[pousr]_[0-9A-Za-z]{30}|xox[abp]-[0-9A-Za-z-]{10})".into(), "an access token"),
            (r"://[^\s/:@]+:[^\s/:@${]+@".into(), "a password in a URL"),
            (
                format!(r#"(?i){KEY}([._-]?(key|id))?["']?[ \t]*[:=][ \t]*["']?[^\s"'$<{{\[,(]{{4,}}(["'\s;&]|$)"#),
                "a password or key",
            ),
            (format!(r"(?i){KEY}(\.key)?</name>\s*<value>[^<$]"), "a password or key"),
        ];
        signs
            .map(|(sign, what): (String, _)| (bytes::Regex::new(&format!("(?-u){sign}")).expect("it is valid"), what))
            .into()
    });
    let mut start = Vec::new();
    input.open(0, &Job::default()).ok()?.take(SCANNED_BYTES).read_to_end(&mut start).ok()?;
    SIGNS.iter().find(|(sign, _)| sign.is_match(&start)).map(|(_, what)| *what)
}

/// Text without the passwords in its URLs, and without what follows a key such as `password=`.
pub fn redacted(text: &str) -> String {
    static SECRETS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [r"(://)[^\s/:@]+:[^\s@]+(@)".into(), format!(r"(?i)({KEY}[\w.-]*=)\S+()")]
            .map(|secret: String| Regex::new(&secret).expect("it is valid"))
    });
    SECRETS.iter().fold(text.into(), |text, secret| secret.replace_all(&text, format!("${{1}}{HIDDEN}${{2}}")).into())
}

/// The same for the words of a command, where a value can also follow its flag or hold spaces.
pub fn redacted_words(words: &[String]) -> Vec<String> {
    static NAMED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r"(?i)^[\w.-]*{KEY}[\w.-]*(=|$)")).expect("it is valid"));
    let hide = |(index, word): (usize, &String)| {
        let is_value = words[..index]
            .last()
            .is_some_and(|flag| flag.starts_with('-') && !flag.contains('=') && NAMED.is_match(flag));
        match NAMED.find(word).filter(|key| key.as_str().ends_with('=')) {
            _ if is_value => HIDDEN.into(),
            Some(key) => format!("{}{HIDDEN}", key.as_str()),
            None => redacted(word),
        }
    };
    words.iter().enumerate().map(hide).collect()
}
