//! Finds the `spark-submit` command in a piece of shell script.

/// The text is `before`, `command` and `after`, in this order.
pub struct Script<'a> {
    pub before: &'a str,
    pub command: &'a str,
    pub after: &'a str,
    /// Where each `cd` before the command goes.
    pub moves: Vec<String>,
}

pub fn is_program(word: &str) -> bool {
    word.contains("spark-submit") || word.ends_with("pyspark")
}

/// The words of one command, without a prompt before them.
pub fn words(command: &str) -> Option<Vec<String>> {
    let words = shlex::split(&command.replace("\\\r\n", " ").replace("\\\n", " "))?;
    Some(words.into_iter().skip_while(|word| word == "$").collect())
}

impl<'a> Script<'a> {
    /// With no `spark-submit` in the text, its first command counts.
    pub fn of(text: &'a str) -> Self {
        let mut commands = commands(text).into_iter().map(|at| (words(&text[at.clone()]), at));
        let mut moves = Vec::new();
        let mut first = None;
        let found = commands.find_map(|(words, at)| {
            match words.as_deref() {
                Some([]) => return None,
                Some([cd, folder]) if cd == "cd" => moves.push(folder.clone()),
                Some([first, ..]) if ["export", "echo"].contains(&first.as_str()) => {}
                Some(words) if !words.iter().any(|word| is_program(word)) => drop(first.get_or_insert(at)),
                _ => return Some(at),
            }
            None
        });
        let at = found.or(first).unwrap_or(text.len()..text.len());
        let start = at.end - text[at.clone()].trim_start().len();
        let end = start + text[start..at.end].trim_end().len();
        Self { before: &text[..start], command: &text[start..end], after: &text[end..], moves }
    }
}

/// The stretches between the operators and line ends that stand outside quotes. Pasting often loses the backslashes
/// of a long command, so a line that is indented or starts with a flag goes on with the one above.
fn commands(text: &str) -> Vec<std::ops::Range<usize>> {
    let bytes = text.as_bytes();
    let mut all = Vec::new();
    let mut start = 0;
    let mut at = 0;
    let mut quote = None;
    while let Some(&byte) = bytes.get(at) {
        let starts_word = at == start || bytes[at - 1].is_ascii_whitespace();
        let rest = &bytes[at + 1..];
        let goes_on = matches!(bytes.get(at + 1), Some(b' ' | b'\t' | b'-'));
        match (byte, quote) {
            (b'\\', None | Some(b'"')) => at += if rest.starts_with(b"\r\n") { 2 } else { 1 },
            (_, Some(open)) => quote = quote.filter(|_| byte != open),
            (b'"' | b'\'', None) => quote = Some(byte),
            (b'#', None) if starts_word => at += memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
            (b'\n', None) if goes_on && is_program(&text[start..at]) => {}
            (b'1' | b'2', None) if starts_word && rest.starts_with(b">") => {
                all.push(std::mem::replace(&mut start, at + 1)..at)
            }
            (b'\n' | b'|' | b'&' | b';' | b'<' | b'>', None) => all.push(std::mem::replace(&mut start, at + 1)..at),
            _ => {}
        }
        at += 1;
    }
    all.push(start..text.len());
    all
}
