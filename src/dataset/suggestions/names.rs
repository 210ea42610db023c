//! What two names say about whether they are those of one column.

use std::collections::BTreeSet;

use crate::meant::words_of;

/// The words of a line can stand for each other. Two lines are two things.
const MEANINGS: [&str; 24] = [
    "amount amt total sum value revenue sales turnover betrag umsatz montant importe",
    "price preis prix precio",
    "cost costs expense expenses kosten",
    "discount rebate rabatt remise",
    "shipping freight postage versand",
    "tax vat gst mwst tva iva",
    "fee fees charge commission",
    "profit margin gewinn",
    "refund refunds returns",
    "budget plan planned target",
    "forecast estimate",
    "actual actuals",
    "net netto",
    "gross brutto",
    "debit soll",
    "credit haben",
    "balance saldo",
    "qty quantity count units menge anzahl",
    "weight kg gewicht",
    "start begin opened created",
    "end closed finished",
    "latitude lat",
    "longitude lon lng",
    "age",
];

/// `dest` and `destination`, `qty` and `quantity`, `Order ID` and `order_id`.
pub fn are_alike(a: &str, b: &str) -> bool {
    let letters =
        |name: &str| name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>();
    let mut short = letters(a);
    let mut long = letters(b);
    if short.len() > long.len() {
        std::mem::swap(&mut short, &mut long);
    }
    let mut rest = long.chars();
    let is_abbreviation = short.len() > 2
        && short.chars().next() == long.chars().next()
        && short.chars().all(|c| rest.any(|own| own == c));
    let differ_in_a_number = short.len() == long.len()
        && short != long
        && short.replace(char::is_numeric, "") == long.replace(char::is_numeric, "");
    let is_slip = short.len() > 4 && strsim::damerau_levenshtein(&short, &long) == 1 && !differ_in_a_number;
    short.len() > 1 && (long.contains(&short) || is_abbreviation || is_slip)
}

/// `Order Date` and `Ship Date`, `Amount EUR` and `Amount USD`, `Budget` and `Actual`.
pub fn are_opposed(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| BTreeSet::from_iter(words_of(name)));
    let (only_a, only_b): (Vec<_>, Vec<_>) = (a.difference(&b).collect(), b.difference(&a).collect());
    let meaning = |word: &str| MEANINGS.iter().position(|line| line.split(' ').any(|known| known == word));
    let is_number_word = |word: &str| ["id", "no", "nr", "num", "number", "code", "key", "ref"].contains(&word);
    let correspond = |a: &str, b: &str| {
        are_alike(a, b)
            || (meaning(a).is_some() && meaning(a) == meaning(b))
            || (is_number_word(a) && is_number_word(b))
    };
    if only_a.is_empty() || only_b.is_empty() || only_a.iter().any(|a| only_b.iter().any(|b| correspond(a, b))) {
        return false;
    }
    let is_known = |words: &[&String]| words.iter().any(|word| meaning(word).is_some());
    !a.is_disjoint(&b) || (is_known(&only_a) && is_known(&only_b))
}
