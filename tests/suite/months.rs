//! Seeded series of monthly exports: a gate must be quiet on an ordinary month, and catch every planted fault.

use fastrand::Rng;

use crate::support::{Scratch, rounds};

const CITIES: [&str; 9] = ["Oslo", "Lima", "Rome", "Kyiv", "Pune", "Graz", "Cork", "Riga", "Baku"];
const COLUMNS: [&str; 8] = ["order", "day", "customer", "city", "qty", "amount", "paid", "coupon"];
const ORDER: usize = 0;
const CITY: usize = 3;
const QTY: usize = 4;
const AMOUNT: usize = 5;

/// A business, and how its system writes files.
struct Shop {
    random: Rng,
    usual_rows: usize,
    usual_amount: f64,
    /// The spread of the amounts, in powers of ten.
    spread: f64,
    customers: u32,
    coupon_share: f64,
    code_prefix: &'static str,
    is_german: bool,
    is_shuffled: bool,
    next_order: u32,
    month: u32,
}

#[derive(Clone)]
struct Month {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

#[derive(Clone, Copy, Debug)]
enum Fault {
    Renamed,
    Added,
    Missing,
    Moved,
    OtherType,
    Emptied,
    InCents,
    ATenth,
    RepeatedKey,
    SentAgain,
    Overlapping,
}

const FAULTS: [(Fault, &str); 11] = [
    (Fault::Renamed, "contract-columns"),
    (Fault::Added, "contract-columns"),
    (Fault::Missing, "contract-columns"),
    (Fault::Moved, "contract-columns"),
    (Fault::OtherType, "contract-columns"),
    (Fault::Emptied, "contract-values"),
    (Fault::InCents, "contract-values"),
    (Fault::ATenth, "contract-rows"),
    (Fault::RepeatedKey, "contract-values"),
    (Fault::SentAgain, "overlapping-rows"),
    (Fault::Overlapping, "overlapping-rows"),
];

impl Shop {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        Self {
            usual_rows: [40, 80, 200, 600][random.usize(..4)],
            usual_amount: 10f64.powf(0.5 + 3.0 * random.f64()),
            spread: 0.1 + 0.7 * random.f64(),
            customers: [20, 500, 1_000_000][random.usize(..3)],
            coupon_share: [0.0, 0.02, 0.3, 0.7][random.usize(..4)],
            code_prefix: ["", "", "INV-"][random.usize(..3)],
            is_german: random.u8(..4) == 0,
            is_shuffled: random.bool(),
            next_order: random.u32(2..100_000),
            month: 0,
            random,
        }
    }

    /// `busy` is its size beside a usual month's.
    fn next_month(&mut self, busy: f64) -> Month {
        self.month += 1;
        let count = (self.usual_rows as f64 * busy * (0.85 + 0.3 * self.random.f64())) as usize;
        let mut rows: Vec<Vec<String>> = (0..count).map(|_| self.next_row()).collect();
        if self.is_shuffled {
            self.random.shuffle(&mut rows);
        }
        Month { header: COLUMNS.map(Into::into).into(), rows }
    }

    fn next_row(&mut self) -> Vec<String> {
        let random = &mut self.random;
        self.next_order += 1 + u32::from(random.u8(..10) == 0);
        let bell = (0..12).map(|_| random.f64()).sum::<f64>() - 6.0;
        let amount = self.usual_amount * 10f64.powf(self.spread * bell) * if random.u8(..50) == 0 { -1.0 } else { 1.0 };
        vec![
            format!("{}{}", self.code_prefix, self.next_order),
            format!("2024-{:02}-{:02}", self.month, random.u32(1..29)),
            random.u32(1..=self.customers).to_string(),
            // A new city comes in each month.
            CITIES[random.usize(..2 + self.month as usize)].into(),
            random.u32(1..10).to_string(),
            format!("{amount:.2}"),
            random.bool().to_string(),
            if random.f64() < self.coupon_share { format!("SALE{}", self.month) } else { String::new() },
        ]
    }

    /// Half to twice the rows, one large order, and one gap.
    fn ordinary_month(&mut self) -> Month {
        let busy = [0.5, 1.0, 2.0][self.random.usize(..3)];
        let mut month = self.next_month(busy);
        month.rows[1][AMOUNT] = format!("{:.2}", self.usual_amount * 1_000.0);
        month.rows[2][CITY].clear();
        month
    }

    fn text(&self, month: &Month) -> String {
        let line = |cells: &Vec<String>| match self.is_german {
            true => cells.join(";").replace('.', ",") + "\n",
            false => cells.join(",") + "\n",
        };
        [&month.header].into_iter().chain(&month.rows).map(line).collect()
    }
}

impl Month {
    fn with(mut self, fault: Fault, last: &Month) -> Self {
        let mut each_row = |change: &dyn Fn(&mut Vec<String>)| self.rows.iter_mut().for_each(change);
        match fault {
            Fault::Renamed => self.header[CITY] = "town".into(),
            Fault::Added => {
                each_row(&|row| row.insert(QTY, "x".into()));
                self.header.insert(QTY, "channel".into());
            }
            Fault::Missing => {
                each_row(&|row| drop(row.remove(QTY)));
                self.header.remove(QTY);
            }
            Fault::Moved => {
                each_row(&|row| row.swap(QTY, AMOUNT));
                self.header.swap(QTY, AMOUNT);
            }
            Fault::OtherType => each_row(&|row| row[QTY] += " pcs"),
            Fault::Emptied => each_row(&|row| row[AMOUNT].clear()),
            Fault::InCents => {
                each_row(&|row| row[AMOUNT] = format!("{:.0}", row[AMOUNT].parse::<f64>().unwrap() * 100.0))
            }
            Fault::ATenth => self.rows.truncate(self.rows.len() / 10),
            Fault::RepeatedKey => self.rows[7][ORDER] = self.rows[3][ORDER].clone(),
            Fault::SentAgain => {
                self = last.clone();
                self.rows[0][QTY] = "11".into();
                self.rows[9][QTY] = "12".into();
            }
            Fault::Overlapping => self.rows = [&last.rows[last.rows.len() - 10..], &self.rows].concat(),
        }
        self
    }
}

/// A shop with one to six good months in `good`, a recipe learnt from them, and the last of them.
fn started(seed: u64) -> (Scratch, Shop, Month) {
    let scratch = Scratch::with(&[]);
    let mut shop = Shop::new(seed);
    let months: Vec<Month> = (0..shop.random.usize(1..=6)).map(|_| shop.next_month(1.0)).collect();
    for (index, month) in months.iter().enumerate() {
        scratch.write(&format!("../good/2024-{:02}.csv", index + 1), shop.text(month));
    }
    let separator = if shop.is_german { "--option=sep=;" } else { "--option=sep=," };
    assert!(scratch.run(&["init", "good", "--option=header=true", separator]).status.success());
    (scratch, shop, months[months.len() - 1].clone())
}

/// With the recipe and with the earlier folder.
fn alarms(scratch: &Scratch, shop: &Shop, month: &Month) -> [Vec<String>; 2] {
    scratch.write("2024-07.csv", shop.text(month));
    let separator = if shop.is_german { "--option=sep=;" } else { "--option=sep=," };
    [scratch.alarms(&["--recipe=dryread.toml"]), scratch.alarms(&["--against=good", "--option=header=true", separator])]
}

#[test]
fn at_most_one_ordinary_month_in_a_hundred_raises_an_alarm() {
    let alarm = |seed| {
        let (scratch, mut shop, _) = started(seed);
        let month = shop.ordinary_month();
        Some((seed, alarms(&scratch, &shop, &month).concat())).filter(|(_, rules)| !rules.is_empty())
    };
    let raised: Vec<_> = rounds(100).filter_map(alarm).collect();
    println!("{} alarms in {} ordinary months: {raised:?}", raised.len(), rounds(100).count());
    assert!(raised.len() * 100 <= rounds(100).count());
}

#[test]
fn every_planted_fault_is_caught() {
    let mut missed = Vec::new();
    for seed in rounds(44) {
        let (scratch, mut shop, last) = started(seed);
        let (fault, rule) = FAULTS[seed as usize % FAULTS.len()];
        let month = shop.next_month(1.0).with(fault, &last);
        let [by_recipe, by_folder] = alarms(&scratch, &shop, &month).map(|rules| rules.contains(&rule.into()));
        // A recipe holds no rows.
        if !(by_folder && (by_recipe || rule == "overlapping-rows")) {
            missed.push((seed, fault));
        }
    }
    assert!(missed.is_empty(), "{missed:?}");
}
