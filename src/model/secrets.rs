//! Keeps credentials out of what is printed and stored.

use std::sync::LazyLock;

use regex::Regex;

/// Matches the part of a name that promises a credential.
pub const KEY: &str =
    r"(?:password|passwd|pwd|secret|token|credential|(?:api|access|account|encryption|private)[._-]?key|\.sas\.)";
pub const HIDDEN: &str = "REDACTED";

pub fn is_key_of_one(name: &str) -> bool {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r"(?i)^[\w.-]*{KEY}[\w.-]*$")).expect("it is valid"));
    NAME.is_match(name)
}

/// Text without the passwords and tokens in its URLs, and without what follows a key such as `password=`.
pub fn redacted(text: &str) -> String {
    static SECRETS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            r"(://)[^\s/:@]+:[^\s@]+(@)".into(),
            r"(https?://)[^\s/:@]+(@)".into(),
            format!(r#"(?i)((?:{KEY}[\w.-]*|[?&](?:sig|[\w-]*signature))=)\S+()"#),
            format!(r#"(?i)({KEY}[\w.-]*["']\s*:\s*["'])[^"']+()"#),
        ]
        .map(|secret: String| Regex::new(&secret).expect("it is valid"))
    });
    SECRETS.iter().fold(text.into(), |text, secret| secret.replace_all(&text, format!("${{1}}{HIDDEN}${{2}}")).into())
}

/// The same for the words of a command, where a value can also follow its flag or hold spaces.
pub fn redacted_words(words: &[String]) -> Vec<String> {
    let hide = |(index, word): (usize, &String)| {
        let is_value = words[..index].last().is_some_and(|flag| flag.starts_with('-') && is_key_of_one(flag));
        match word.split_once('=').filter(|(key, _)| is_key_of_one(key)) {
            _ if is_value => HIDDEN.into(),
            Some((key, _)) => format!("{key}={HIDDEN}"),
            None => redacted(word),
        }
    };
    words.iter().enumerate().map(hide).collect()
}
