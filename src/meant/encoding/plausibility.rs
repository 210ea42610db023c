//! How little sense a text makes as language, which shows that it was decoded with the wrong encoding.

use std::sync::LazyLock;

use encoding_rs as web;
use foldhash::HashMap;

use crate::model::Encoding;

/// The small letters outside ASCII of the languages that are written in Latin letters.
const LATIN_ALPHABETS: [&str; 20] = [
    "äöüßé",
    "àâæçéèêëîïôœùûü",
    "áéíñóúüºª",
    "àáâãçéêíóôõúºª",
    "àèéìòù",
    "àçèéíïòóúü",
    "åäöé",
    "æøåé",
    "áðéíóúýþæö",
    "éëïèöü",
    "áčďéěíňóřšťúůýž",
    "áäčďéíľĺňóôŕšťúýž",
    "ąćęłńóśźż",
    "áéíóöőúüű",
    "čćđšž",
    "ăâîșşțţ",
    "âçğıöşü",
    "ąčęėįšųūž",
    "āčēģīķļņšūž",
    "äöõüšž",
];
static ALL_LATIN: LazyLock<String> = LazyLock::new(|| LATIN_ALPHABETS.concat());
const CYRILLIC: &str = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґў";
/// They make up two thirds of any text in Cyrillic letters.
const COMMON_CYRILLIC: &str = "оеаинтсрвлкі";
const PUNCTUATION: &str = "€£¥©®°±²³µ·«»¿¡§–—‘’“”„…•™№½¼¾×\u{a0}";

/// The share of the characters outside ASCII that are out of place, from 0 to 1.
pub fn oddness(text: &str) -> f32 {
    let characters: Vec<char> = text.chars().collect();
    let mut all = 0;
    let mut odd = 0.0;
    let mut latin = Vec::new();
    let mut cyrillic = Vec::new();
    for (at, &c) in characters.iter().enumerate().filter(|(_, c)| !c.is_ascii()) {
        let before = at.checked_sub(1).map_or(' ', |at| characters[at]);
        let after = characters.get(at + 1).copied().unwrap_or(' ');
        let small = c.to_lowercase().next().unwrap_or(c);
        all += 1;
        match c {
            _ if is_out_of_place(before, c, after) => odd += 1.0,
            '\u{aa}'..='\u{24f}' if c.is_alphabetic() && small.is_ascii() => {}
            '\u{aa}'..='\u{24f}' if c.is_alphabetic() && c != 'µ' => latin.push(small),
            '\u{400}'..='\u{4ff}' if has(CYRILLIC, small) => cyrillic.push(small),
            '\u{400}'..='\u{4ff}' => odd += 0.5,
            _ => {}
        }
    }
    // Names come from many languages, so a letter from another counts little, and one from none counts in full.
    latin.sort_unstable();
    let letters: Vec<&[char]> = latin.chunk_by(char::eq).collect();
    let strangers = |alphabet: &str| -> usize {
        letters.iter().filter(|same| !has(alphabet, same[0])).map(|same| same.len()).sum()
    };
    odd += 0.2 * LATIN_ALPHABETS.into_iter().map(strangers).min().unwrap_or(0) as f32;
    odd += 0.8 * strangers(&ALL_LATIN) as f32;
    let common = cyrillic.iter().filter(|letter| has(COMMON_CYRILLIC, **letter)).count();
    odd += 2.0 * (0.5 * cyrillic.len() as f32 - common as f32).max(0.0);
    (odd / all.max(1) as f32).min(1.0)
}

/// Whether most characters outside ASCII are single ones of another script beside a Latin letter. Czech `Píšť` gives
/// such a one if it is read as UTF-8.
pub fn has_foreign_letters_in_words(text: &str) -> bool {
    let characters: Vec<char> = format!(" {text} ").chars().collect();
    let others = || characters.windows(3).filter(|around| !around[1].is_ascii());
    let is_foreign = |c: char| matches!(c, '\u{180}'..='\u{1dff}' | '\u{2e80}'..='\u{fdff}') && !has("șțȘȚơư", c);
    let is_in_word = |around: &&[char]| {
        is_foreign(around[1]) && (around[0].is_ascii_alphabetic() || around[2].is_ascii_alphabetic())
    };
    others().filter(is_in_word).count() * 2 > others().count()
}

/// On these short lists, `str::contains` takes several times as long.
fn has(list: &str, wanted: char) -> bool {
    list.chars().any(|own| own == wanted)
}

/// The same for bytes in an encoding. Nearly any two bytes are some Chinese character, so the rare ones count too.
pub fn oddness_in(encoding: Encoding, bytes: &[u8]) -> f32 {
    let text = encoding.decode(bytes);
    let Encoding::Web(web) = encoding else { return oddness(&text) };
    let characters: Vec<char> = format!(" {text} ").chars().collect();
    // Encoding a character takes a search through the whole standard.
    let mut known: HashMap<char, Vec<u8>> = HashMap::default();
    let rarity_of = |around: &[char]| {
        let bytes = known.entry(around[1]).or_insert_with(|| web.encode(&around[1].to_string()).0.into_owned());
        // A sign or an accent, and the Latin letter or digit after it, make one such character by chance.
        let is_alone = around[0].is_ascii() && around[2].is_ascii();
        let is_in_latin_word = around[0].is_ascii_alphabetic() || around[2].is_ascii_alphanumeric();
        let swallows_ascii = bytes.last().is_some_and(u8::is_ascii_alphanumeric);
        if is_alone && is_in_latin_word && swallows_ascii { 1.0 } else { rarity(web, bytes) }
    };
    let wide = characters.windows(3).filter(|around| !around[1].is_ascii() && !encoding.is_single_byte());
    let rarities: Vec<f32> = wide.map(rarity_of).collect();
    (oddness(&text) + rarities.iter().sum::<f32>() / rarities.len().max(1) as f32).min(1.0)
}

/// Each of these standards puts its signs and its common characters first, and the less common ones after them.
fn rarity(encoding: &'static web::Encoding, character: &[u8]) -> f32 {
    match (encoding.name(), character) {
        ("GBK" | "gb18030", [0xA1..=0xA3 | 0xB0..=0xD7, 0xA1..=0xFE])
        | ("Shift_JIS", [0x81..=0x83 | 0x88..=0x98, _])
        | ("Big5", [0xA1..=0xC6, _])
        | ("EUC-KR", [0xA1..=0xA3 | 0xB0..=0xC8, 0xA1..=0xFE])
        | ("EUC-JP", [0xA1 | 0xA3..=0xA5 | 0xB0..=0xCF, _]) => 0.0,
        ("GBK" | "gb18030", [0xD8..=0xF7, 0xA1..=0xFE])
        | ("Shift_JIS", [0x99..=0xEA, _] | [_])
        | ("Big5", [0xC9..=0xF9, _])
        | ("EUC-JP", [0xD0..=0xF4, _]) => 0.5,
        _ => 1.0,
    }
}

fn is_out_of_place(before: char, c: char, after: char) -> bool {
    let is_inside_word = before.is_alphabetic() && after.is_alphabetic();
    let touches_latin = before.is_ascii_alphabetic() || after.is_ascii_alphabetic();
    let is_accented = |c: char| matches!(c, '\u{c0}'..='\u{24f}');
    match c {
        _ if c.is_control() => true,
        char::REPLACEMENT_CHARACTER | '\u{2500}'..='\u{259f}' | '\u{e000}'..='\u{f8ff}' => true,
        // Chinese, Japanese and Korean have no spaces, so one Latin neighbour is usual.
        '\u{2e80}'.. => after.is_ascii_lowercase() && (before.is_ascii_alphabetic() || before == ' '),
        // Marks on Hebrew, Arabic and Thai letters.
        '\u{590}'..='\u{e7f}' => touches_latin,
        '’' | '´' | '–' | '—' | '·' | '\u{a0}' => false,
        '€' | '£' | '¥' | '§' | '±' | '©' | '™' | '®' if after.is_lowercase() => true,
        _ if has(PUNCTUATION, c) => is_inside_word && c != 'µ',
        _ if !c.is_alphabetic() => true,
        _ if c.is_uppercase() && before.is_lowercase() => true,
        _ if c.is_lowercase() && c != 'ß' && after.is_uppercase() => true,
        '\u{370}'.. => touches_latin,
        // There stands a currency sign, or that for a diameter.
        _ if after.is_ascii_digit() && !before.is_alphabetic() => c != 'Ø',
        _ => is_accented(before) && is_accented(after),
    }
}
