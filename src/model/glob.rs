//! Hadoop's glob syntax.

use regex::Regex;

use super::{BadGlob, CallProblem, Problem};

/// Expanding more alternatives than this would take for ever.
const MAX_ALTERNATIVES: usize = 10_000;

/// A pattern for one name.
pub struct Glob {
    regex: Regex,
    pub has_wildcard: bool,
}

impl Glob {
    pub fn new(pattern: &str) -> Result<Self, Problem> {
        let illegal = |why| Problem::from(CallProblem::BadGlob { pattern: pattern.into(), why });
        let mut regex = String::new();
        let mut braces = 0;
        let mut in_set = false;
        let mut has_wildcard = false;
        let mut letters = pattern.chars();
        while let Some(letter) = letters.next() {
            has_wildcard |= matches!(letter, '*' | '?' | '[' | '{');
            match letter {
                '\\' => {
                    let escaped = letters.next().ok_or_else(|| illegal(BadGlob::EndsWithBackslash))?;
                    regex.push_str(&regex::escape(&escaped.to_string()));
                }
                '[' if in_set => return Err(illegal(BadGlob::OpenBracket)),
                '[' | ']' => {
                    in_set = letter == '[';
                    regex.push(letter);
                }
                '!' | '^' if in_set && regex.ends_with('[') => regex.push('^'),
                '-' if in_set => regex.push('-'),
                '*' if !in_set => regex.push_str(".*"),
                '?' if !in_set => regex.push('.'),
                '{' if !in_set => {
                    braces += 1;
                    regex.push_str("(?:");
                }
                ',' if braces > 0 => regex.push('|'),
                '}' if braces > 0 => {
                    braces -= 1;
                    regex.push(')');
                }
                _ => regex.push_str(&regex::escape(&letter.to_string())),
            }
        }
        if in_set || braces > 0 {
            return Err(illegal(if in_set { BadGlob::OpenBracket } else { BadGlob::OpenBrace }));
        }
        let regex = Regex::new(&format!("(?s)^(?:{regex})$")).map_err(|_| illegal(BadGlob::BadRange))?;
        Ok(Self { regex, has_wildcard })
    }

    pub fn matches(&self, name: &str) -> bool {
        self.regex.is_match(name)
    }
}

/// `pattern` without the backslashes that protect its characters.
pub fn unescape(pattern: &str) -> String {
    let mut letters = pattern.chars();
    std::iter::from_fn(|| letters.next().and_then(|c| if c == '\\' { letters.next() } else { Some(c) })).collect()
}

/// Writes out every `{a,b}` that holds a slash, since names are matched one folder at a time.
pub fn expand_slashes(pattern: &str) -> Option<Vec<String>> {
    let mut done = Vec::new();
    let mut open = vec![pattern.to_owned()];
    while let Some(pattern) = open.pop() {
        match cuts_of_group_with_slash(&pattern) {
            None => done.push(pattern),
            Some(cuts) => {
                let before = &pattern[..cuts[0]];
                let after = &pattern[cuts[cuts.len() - 1] + 1..];
                let choices = cuts.windows(2).rev().map(|cut| &pattern[cut[0] + 1..cut[1]]);
                open.extend(choices.map(|choice| format!("{before}{choice}{after}")));
            }
        }
        if done.len() + open.len() > MAX_ALTERNATIVES {
            return None;
        }
    }
    Some(done)
}

/// Where the braces and the commas of the first such group stand.
fn cuts_of_group_with_slash(pattern: &str) -> Option<Vec<usize>> {
    let mut cuts = Vec::new();
    let mut depth = 0;
    let mut has_slash = false;
    let mut bytes = pattern.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (byte, depth) {
            (b'\\', _) => drop(bytes.next()),
            (b'{', 0) => (cuts, depth, has_slash) = (vec![at], 1, false),
            (b'{', _) => depth += 1,
            (b',', 1) => cuts.push(at),
            (b'}', 1) if has_slash => return Some([cuts, vec![at]].concat()),
            (b'}', 1..) => depth -= 1,
            (b'/', _) => has_slash = true,
            _ => {}
        }
    }
    None
}

/// The pattern that matches exactly `path`.
pub fn escape(path: &str) -> String {
    path.chars().flat_map(|c| "\\*?[]{}".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// The one path that `pattern` matches, if it has no wildcard.
pub fn literal(pattern: &str) -> Option<String> {
    Some(unescape(pattern)).filter(|path| escape(path) == pattern)
}
