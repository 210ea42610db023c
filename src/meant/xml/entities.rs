//! The entities of HTML that people write into XML, which has only five.

/// From U+00A0 on.
const LATIN_1: &str = "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn \
    sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde \
    Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde \
    Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil \
    egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave \
    uacute ucirc uuml yacute thorn yuml";
const OTHERS: [&str; 2] = ["euro ndash mdash lsquo rsquo ldquo rdquo bdquo hellip bull trade", "€–—‘’“”„…•™"];

pub fn of_html(name: &str) -> Option<char> {
    let all = LATIN_1.split(' ').zip('\u{a0}'..).chain(OTHERS[0].split(' ').zip(OTHERS[1].chars()));
    all.into_iter().find(|(known, _)| *known == name).map(|(_, character)| character)
}

#[test]
fn the_names_are_in_step_with_their_characters() {
    assert_eq!(
        ["nbsp", "Auml", "yuml", "trade", "co"].map(of_html),
        [Some('\u{a0}'), Some('Ä'), Some('ÿ'), Some('™'), None]
    );
}
