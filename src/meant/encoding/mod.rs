//! The one place where a file's encoding is guessed.

mod evidence;
mod plausibility;
mod samples;
mod witnesses;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs as web;

pub use self::evidence::{ByteEvidence, has_japanese_escape, whole_lines};
use self::plausibility::{oddness, oddness_in};
use self::samples::{different_words, telling_words};
use super::vocabulary::WORDS;
use crate::model::{DosPage, Encoding, words};

/// Below this many bytes outside ASCII, the detector is wrong too often to be trusted.
const SURE_FROM_BYTES: u64 = 32;

/// How an encoding is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Basis {
    Overruled,
    ByteOrderMark,
    /// Every other byte is zero.
    ZeroBytes,
    /// Nothing but ASCII, which every encoding here reads alike.
    Ascii,
    Valid,
    /// UTF-8 apart from this many bad bytes.
    MostlyValid(u64),
    /// The read call names it, and the bytes fit.
    Declared,
    /// The same, but they make better sense in this other encoding.
    Disputed(Encoding),
    /// It shifts in and out of Japanese with escape sequences.
    Escapes,
    /// By the detector, from this many bytes outside ASCII.
    Guessed(u64),
    /// The same, where the bytes are few or another encoding makes as much sense of them.
    Doubted(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Guess {
    pub encoding: Encoding,
    pub basis: Basis,
}

impl Guess {
    pub fn is_unsure(self) -> bool {
        matches!(self.basis, Basis::Doubted(_) | Basis::Disputed(_))
    }

    pub fn is_by_detector(self) -> bool {
        matches!(self.basis, Basis::Guessed(_) | Basis::Doubted(_))
    }

    /// Whether bytes further on cannot change it.
    pub fn is_final(self) -> bool {
        matches!(self.basis, Basis::Overruled | Basis::ZeroBytes) || self.encoding.is_wide()
    }
}

/// What the detector does not know, or confuses with others.
const RIVALS: [Encoding; 14] = [
    Encoding::Web(web::WINDOWS_1252),
    Encoding::Web(web::WINDOWS_1250),
    Encoding::Web(web::WINDOWS_1251),
    Encoding::Dos(DosPage::Western),
    Encoding::Dos(DosPage::Central),
    Encoding::Dos(DosPage::Us),
    Encoding::Dos(DosPage::Cyrillic),
    Encoding::Web(web::IBM866),
    Encoding::Web(web::X_MAC_CYRILLIC),
    Encoding::Web(web::KOI8_R),
    Encoding::Web(web::MACINTOSH),
    Encoding::Web(web::ISO_8859_2),
    Encoding::Web(web::WINDOWS_1254),
    Encoding::Web(web::WINDOWS_1257),
];
/// Those with characters of two bytes.
const WIDE_RIVALS: [Encoding; 5] = [
    Encoding::Web(web::GBK),
    Encoding::Web(web::SHIFT_JIS),
    Encoding::Web(web::BIG5),
    Encoding::Web(web::EUC_KR),
    Encoding::Web(web::EUC_JP),
];
/// Those that are common enough to ask about, by the kind of their letters. The first of each is by far the commonest.
const FAMILIES: [&[Encoding]; 3] = [
    &[Encoding::Web(web::WINDOWS_1252), Encoding::Web(web::WINDOWS_1250), Encoding::Web(web::WINDOWS_1254)],
    &[Encoding::Web(web::WINDOWS_1251)],
    &WIDE_RIVALS,
];
/// Text of which more than this share makes no sense is probably in another encoding.
const TOO_ODD: f32 = 0.15;

fn bytes_outside_ascii(bytes: &[u8]) -> u64 {
    bytes.iter().filter(|byte| !byte.is_ascii()).count() as u64
}

/// Turkish and Hungarian letters turn into these in a Western encoding. Portuguese has `õe`.
fn may_be_misread(text: &str) -> bool {
    text.replace("õe", "").contains(['þ', 'ð', 'ý', 'Þ', 'Ý', 'õ', 'û'])
}

/// Whether it looks like what people write in the commonest encoding of its family.
fn is_ordinary(text: &str) -> bool {
    let is_wide = text.contains(|c| c > '\u{2e80}');
    if is_wide { WORDS.is_everyday_chinese(text) } else { !may_be_misread(text) }
}

/// Another encoding that a file may have.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RivalEncoding {
    pub encoding: Encoding,
    /// Some words of the file: as guessed, and in this encoding.
    pub words: [String; 2],
}

/// The one that makes at least as much sense of an unsure guess's bytes, and gives another text.
fn rival_of(guess: Guess, sample: &[u8]) -> Option<RivalEncoding> {
    let own = guess.encoding;
    if !matches!(guess.basis, Basis::Doubted(_)) || matches!(own, Encoding::Mixed(..)) {
        return None;
    }
    let words = different_words(sample);
    let text = own.decode(&words);
    let own_oddness = oddness_in(own, &words);
    let has_few_bytes = bytes_outside_ascii(&words) < SURE_FROM_BYTES;
    let survivors = FAMILIES.iter().flat_map(|family| {
        // The detector's choice of the commonest is not put in doubt by a rare relative that is no better.
        let is_commonest = family[0].decode(&words) == text && is_ordinary(&text);
        let rated = family.iter().map(|&rival| (rival, oddness_in(rival, &words)));
        rated.filter(move |(_, odd)| match has_few_bytes && !is_commonest {
            true => *odd <= own_oddness,
            false => *odd + TOO_ODD < own_oddness,
        })
    });
    let other_text = |rival: Encoding| Some(rival.decode(&words)).filter(|other| *other != text);
    let is_sound =
        |rival: Encoding| other_text(rival).is_some_and(|other| !other.contains(char::REPLACEMENT_CHARACTER));
    let (encoding, _) = survivors.filter(|(rival, _)| is_sound(*rival)).min_by(|a, b| a.1.total_cmp(&b.1))?;
    let shown = |encoding: Encoding| words::shortened(&encoding.decode(&words), 24).into_owned();
    Some(RivalEncoding { encoding, words: [own, encoding].map(shown) })
}

/// That of a whole text which may declare one. Bytes that are UTF-8 or have a byte order mark overrule that.
pub fn of_text(bytes: &[u8], declared: Option<Encoding>) -> Encoding {
    let evidence = ByteEvidence::of_part(bytes, true);
    let is_legacy = |own: &Encoding| evidence.may_be_legacy() && !own.is_wide() && *own != Encoding::UTF_8;
    declared.filter(is_legacy).unwrap_or_else(|| evidence.guess(None, None).encoding)
}

/// A few bytes tell the detector nothing. They may be a sign such as `£` or `Kč`, or a word such as `男`.
fn with_only_known_words(found: Encoding, words: &[u8]) -> Option<Encoding> {
    let is_known = |word: &str| {
        let is_chinese = |c: char| !c.is_ascii() && WORDS.is_everyday_chinese(c.encode_utf8(&mut [0; 4]));
        WORDS.signs.iter().any(|sign| sign == word) || word.chars().all(is_chinese)
    };
    let has_only_known = |encoding: &Encoding| {
        let text = encoding.decode(words);
        text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic()).filter(|word| !word.is_ascii()).all(is_known)
    };
    let usual = [web::WINDOWS_1252, web::GBK, web::WINDOWS_1251, web::WINDOWS_1250, web::SHIFT_JIS, web::EUC_KR];
    let mut all = std::iter::once(found).chain(usual.map(Encoding::Web));
    all.find(has_only_known).filter(|_| bytes_outside_ascii(words) < SURE_FROM_BYTES)
}

/// The detector takes `£` for `Ł` and `Benoît` for Latvian, although Western text is far more common.
fn or_western(found: Encoding, odd: impl Fn(Encoding) -> f32) -> Encoding {
    let western = Encoding::Web(web::WINDOWS_1252);
    let is_better = match found {
        Encoding::Web(own) if own == web::WINDOWS_1257 => odd(western) <= odd(found),
        Encoding::Web(own) if own == web::WINDOWS_1250 => odd(western) == 0.0 && odd(found) > 0.0,
        _ => false,
    };
    if is_better { western } else { found }
}

/// The encoding of text that is not Unicode.
pub fn guess_legacy(sample: &[u8], declared: Option<Encoding>, nearby: Option<Encoding>) -> Guess {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&telling_words(sample), false);
    detector.feed(b"\n", false);
    let detected = Encoding::Web(detector.guess(None, Utf8Detection::Deny));

    let words = different_words(sample);
    let odd = |encoding: Encoding| oddness(&encoding.decode(&words));
    let rivals = RIVALS.map(|rival| (rival, odd(rival)));
    let wide_rivals = WIDE_RIVALS.map(|rival| (rival, oddness_in(rival, &words)));
    let least_odd = rivals.iter().chain(&wide_rivals).min_by(|a, b| a.1.total_cmp(&b.1));
    // Rare characters alone do not speak against the detector, unless most of them are rare.
    let as_detected = odd(detected).max(oddness_in(detected, &words) - 0.5);
    let better = least_odd.filter(|(_, least)| as_detected > TOO_ODD && *least * 2.0 < as_detected.min(TOO_ODD * 2.0));
    let found = better.map_or(detected, |(rival, _)| *rival);
    let found = or_western(found, odd);
    let found = with_only_known_words(found, &words).unwrap_or(found);
    let own = odd(found);
    let text = found.decode(&words);
    let has_rival = rivals.iter().any(|(rival, odd)| *odd <= own && rival.decode(&words) != text);
    let is_unsure = has_rival || own > TOO_ODD || bytes_outside_ascii(&words) < SURE_FROM_BYTES;
    let fits = |other: &Encoding| {
        let is_legacy = !other.is_wide() && *other != Encoding::UTF_8;
        is_legacy && !other.decode(sample).contains(char::REPLACEMENT_CHARACTER) && odd(*other) <= own + TOO_ODD
    };
    // Any bytes fit a one-byte encoding, so that declaration cannot outweigh a sure guess of another kind.
    let is_credible = |declared: &Encoding| is_unsure || !declared.is_single_byte() || declared.decode(&words) == text;
    if let Some(encoding) = declared.filter(fits).filter(is_credible) {
        let as_declared = encoding.decode(&words);
        let is_suspect = odd(encoding) > own || may_be_misread(&as_declared);
        let is_disputed =
            encoding.is_single_byte() && found != Encoding::Web(web::WINDOWS_1252) && as_declared != text && is_suspect;
        return Guess { encoding, basis: if is_disputed { Basis::Disputed(found) } else { Basis::Declared } };
    }
    let bytes = bytes_outside_ascii(sample);
    match is_unsure {
        true => Guess { encoding: nearby.filter(fits).unwrap_or(found), basis: Basis::Doubted(bytes) },
        false => Guess { encoding: found, basis: Basis::Guessed(bytes) },
    }
}

/// The encodings that a user can choose, the commonest first.
pub fn choices() -> impl Iterator<Item = Encoding> {
    const LABELS: &str = "utf-8 gbk big5 shift_jis euc-kr windows-1252 windows-1251 windows-1250 utf-16le utf-16be euc-jp \
                          windows-1253 windows-1254 windows-1255 windows-1256 windows-874 iso-8859-2 iso-8859-15 koi8-r \
                          macintosh cp850 cp437 cp852 cp866 iso-2022-jp utf-32le";
    LABELS.split_whitespace().filter_map(Encoding::for_label)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn utf8() {
        check_table(
            &[("d/a.csv", "id,city\n1,Köln\n".as_bytes())],
            &expect![[r#"
            id: int | city: string
            1 | Köln
        "#]],
        );
    }

    #[test]
    fn gbk() {
        check_table(&[("d/a.csv", b"id,city\n1,\xb1\xb1\xbe\xa9\xca\xd0\xb3\xaf\xd1\xf4\xc7\xf8\n2,\xc9\xcf\xba\xa3\xca\xd0\xc6\xd6\xb6\xab\xd0\xc2\xc7\xf8\n")], &expect![[r#"
            id: int | city: string
            1 | 北京市朝阳区
            2 | 上海市浦东新区
        "#]]);
    }

    #[test]
    fn a_few_signs_or_characters_are_enough() {
        let texts = [
            ("windows-1252", "item,price (£)\ntea,4\n"),
            ("windows-1251", "№,price\n1,45 р.\n"),
            ("windows-1250", "item,price\ntea,4 Kč\n"),
            ("gbk", "name,sex\nLi,男\nWu,女\n"),
            ("gbk", "item,price\ntea,￥45\n"),
            ("shift_jis", "id,ok\n1,○\n2,×\n"),
        ];
        for (label, text) in texts {
            let bytes = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(text).0;
            assert_eq!(super::of_text(&bytes, None).decode(&bytes), text);
        }
    }

    fn guessed(label: &str, text: &str) -> String {
        let bytes = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(text).0;
        super::of_text(&bytes, None).decode(&bytes).into()
    }

    #[test]
    fn a_unit_behind_many_numbers_does_not_drown_the_words() {
        for (label, head, unit) in [("shift_jis", "測定日,測定場所,線量", "μSv"), ("gbk", "序号,指标,出生率", "‰")]
        {
            let rows: String = (0..400).map(|at| format!("{at},-,0.{at:03}{unit}\n")).collect();
            let text = format!("{head}\n{rows}");
            assert_eq!(guessed(label, &text), text);
        }
    }

    #[test]
    fn a_few_western_letters_among_english_words_are_western() {
        for text in
            ["id,text\n1,“It’s hot,” said Benoît\n", "id,text\n1,“I can’t save £100 – it’s about £130,” she said\n"]
        {
            assert_eq!(guessed("windows-1252", text), text);
        }
    }

    #[test]
    fn a_line_that_is_utf8_by_chance_stays_in_the_encoding_of_its_file() {
        let text = "obec;okres\nPříbram;1\nPíšť;2\nČáslav;3\nÚžice;4\nŽďár nad Sázavou;5\nLíšťany;6\nTřebíč;7\n";
        assert_eq!(guessed("windows-1250", text), text);
    }

    #[test]
    fn one_utf8_line_among_thousands_of_another_encoding() {
        let cases = [
            ("gbk", "北京市朝阳区", "深圳分公司销售部"),
            ("gbk", "上海市浦东新区", "深圳"),
            ("shift_jis", "東京都の営業部", "大阪支店"),
            ("shift_jis", "東京都の営業部", "林ﾀﾛｳ"),
            ("ibm866", "Москва, отдел продаж", "Анна"),
            ("windows-1251", "Москва, отдел продаж", "Ольга"),
            ("euc-kr", "서울특별시 영업부", "부산 지점"),
            ("windows-1251", "Москва, отдел продаж", "Казань"),
        ];
        for (label, usual, odd) in cases {
            let lines = format!("1,{usual}\n").repeat(2_000);
            let legacy = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(&lines).0;
            let bytes = [&legacy, format!("2,{odd}\n").as_bytes(), &legacy].concat();
            let text = super::of_text(&bytes, None).decode(&bytes);
            assert_eq!(text.lines().nth(2_000), Some(&*format!("2,{odd}")), "{label}");
        }
    }

    #[test]
    fn chinese_names_that_are_utf8_by_chance_stay_chinese() {
        let lines = "1,北京市朝阳区\n2,茅台\n2,史皓晶\n2,叶昊玥\n3,小学\n4,上海市浦东新区\n".repeat(500);
        assert_eq!(guessed("gbk", &lines), lines);
        let bytes = [&encoding_rs::GBK.encode(&lines).0, "5,深圳分公司\n6,café\n".as_bytes()].concat();
        assert_eq!(super::of_text(&bytes, None).decode(&bytes), lines + "5,深圳分公司\n6,café\n");
    }

    #[test]
    fn a_common_word_that_is_utf8_by_chance_makes_no_mixed_file() {
        for women in [1, 5] {
            let text = format!("id,sex\n{}", format!("1,男\n{}", "2,女\n".repeat(women)).repeat(50));
            let bytes = encoding_rs::GBK.encode(&text).0;
            assert_eq!(super::of_text(&bytes, None), crate::model::Encoding::Web(encoding_rs::GBK));
        }
    }

    #[test]
    fn baltic_text_is_not_taken_for_western() {
        for text in [
            "miestas,gatvė\nŠiauliai,Vilniaus g.\nPanevėžys,Respublikos g.\nKlaipėda,Žvejų g.\nKėdainiai,Didžioji g.\n",
            "pilsēta,iela\nRīga,Brīvības iela\nLiepāja,Kūrmājas prospekts\nCēsis,Raiņa iela\nJēkabpils,Rīgas iela\n",
        ] {
            assert_eq!(guessed("windows-1257", text), text);
        }
    }

    #[test]
    fn utf16_with_no_mark() {
        check_table(
            &[("d/a.csv", b"i\x00d\x00,\x00n\x00a\x00m\x00e\x00\n\x003\x00,\x00C\x00y\x00\n\x00")],
            &expect![[r#"
                id: int | name: string
                3 | Cy
            "#]],
        );
    }
}
