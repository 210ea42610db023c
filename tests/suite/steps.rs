//! Reports as people make them, taken to one tidy table by suggestions and offers alone.

use crate::support::Scratch;

fn suggested(text: &str) -> String {
    Scratch::with(&[("a.csv", text.as_bytes())]).csv(&["--suggested"])
}

#[test]
fn a_total_that_is_a_little_off_is_not_green_and_can_be_dropped() {
    let rows = "shop,sales\nAsh,1205\nElm,3102\nOak,991\nYew,450\n";
    for (total, take) in [("Total,5749\n", "--suggested"), ("Total,5300\n", "--take=likely-totals")] {
        let scratch = Scratch::with(&[("a.csv", (rows.to_owned() + total).as_bytes())]);
        assert_eq!(scratch.alarms(&["-o", "header=true"]), ["title-rows"]);
        assert_eq!(scratch.csv(&[take]), rows);
    }
    assert!(suggested(&(rows.to_owned() + "Total,5300\n")).ends_with("Total,5300\n"));
    assert!(suggested(&(rows.to_owned() + "Total,870\n")).ends_with("Total,870\n"));
    let firms = "firm,amount,id\nAsh,775.25,101\nElm,-310.75,102\nOak,840.55,103\nTotal,1297.45,104\n";
    assert_eq!(suggested(firms), firms);
}

#[test]
fn totals_that_stand_above_their_rows_need_no_label() {
    let [north, south] = ["Ash,12057,3311\nElm,31024,8102\n", "Oak,9913,2754\nYew,4508,1209\nFir,7731,2086\n"];
    let text = format!("area,people,homes\nLand,65233,17462\nNorth,43081,11413\n{north}South,22152,6049\n{south}");
    assert_eq!(suggested(&text), format!("area,people,homes\n{north}{south}"));
    let falling = "step,count\nvisit,13\ncart,8\npay,5\n";
    assert_eq!(suggested(falling), falling);
}

#[test]
fn a_subtotal_of_one_row_under_a_heading_is_one_and_a_wrong_one_spoils_no_other() {
    let report = |first: &str| {
        format!(
            "firm,item,ref,amount\nAsh,,,\n,tea,A1,3870\nTotal for Ash,,,{first}\nElm,,,\n,jam,A2,94.9\n,tea,A3,558.4\n\
            Total for Elm,,,653.3\nOak,,,\n,jam,A4,12.5\n,tea,A5,31.25\nTotal for Oak,,,43.75\n"
        )
    };
    assert_eq!(suggested(&report("3870")).matches("Total").count(), 0);
    assert_eq!(suggested(&report("1234")).matches("Total").count(), 1);
}

#[test]
fn first_columns_that_each_file_heads_with_its_title_are_one() {
    let scratch = Scratch::with(&[]);
    for (at, river) in ["Ash", "Elm", "Oak"].into_iter().enumerate() {
        scratch.write(&format!("{at}.csv"), format!("Permits for the {river},asked,given\n2025-06-1{at},{at}7,4\n"));
    }
    assert!(scratch.csv(&["--suggested"]).ends_with("given\n2025-06-10,07,4\n2025-06-11,17,4\n2025-06-12,27,4\n"));
}

#[test]
fn an_index_goes_only_if_it_numbers_every_row() {
    let text = |last: usize| {
        let rows: String = (0..6_000).chain([last]).map(|number| format!("{number},tea\n")).collect();
        format!(",item\n{rows}")
    };
    assert!(suggested(&text(6_000)).starts_with("item\n"));
    assert!(suggested(&text(90_017)).ends_with("90017,tea\n"));
}

#[test]
fn all_is_the_label_of_a_total_in_any_column() {
    let text = "shop,item,sum\nAsh,tea,12.5\nAsh,jam,30.1\nAsh,All,42.6\nElm,tea,5.5\nElm,jam,9.1\nElm,All,14.6\n";
    assert_eq!(suggested(text), "shop,item,sum\nAsh,tea,12.5\nAsh,jam,30.1\nElm,tea,5.5\nElm,jam,9.1\n");
}

#[test]
fn a_firm_called_total_stays_although_round_amounts_add_up_to_it() {
    let text = "firm,land,invoice,amount\nAsh,UK,A17,250\nElm,NL,A18,250\nTotal,FR,A19,500\n";
    assert_eq!(suggested(text), text);
}

#[test]
fn rows_of_a_category_with_the_word_total_stay_although_their_amounts_repeat() {
    let care = ["3,7712.45", "6,30168", "9,30168", "12,30168"].map(|end| format!("2025-04-30,Total Care,Ash,{end}\n"));
    let text = format!("day,kind,firm,voucher,amount\n2025-04-29,Rent,Elm,105,246.58\n{}", care.concat());
    assert_eq!(suggested(&text), text);
}

#[test]
fn amounts_stay_numbers_although_one_is_written_in_two_ways() {
    let kind = |name: &str| {
        let scratch = Scratch::with(&[("a.csv", format!("id,{name}\n1,250.1\n2,250.10\n3,71.25\n").as_bytes())]);
        scratch.json(&["table", "data"])["columns"][1].to_string()
    };
    assert!(kind("amount").contains("decimal(5,2)"), "{}", kind("amount"));
    assert!(kind("diagnosis").contains("string"));
}

#[test]
fn a_total_with_an_unknown_label_is_found_below_megabytes_of_rows() {
    let amount = |row: u64| row * 7_919 % 1_000;
    let rows: String = (0..25_000).map(|row| format!("{},{},{}\n", "x".repeat(60), amount(row), row % 7)).collect();
    let [amounts, counts]: [u64; 2] = [(0..25_000).map(amount).sum(), (0..25_000).map(|row| row % 7).sum()];
    let scratch =
        Scratch::with(&[("a.csv", format!("item,amount,count\n{rows}Kikla,{amounts},{counts}\n").as_bytes())]);
    let suggestions = scratch.json(&["check", "data"])["suggestions"].to_string();
    assert!(suggestions.contains("a.csv:25002"), "{suggestions}");
}

#[test]
fn a_total_that_does_not_add_up_among_many_that_do_is_offered() {
    let town = |at: u32| {
        let total = if at == 4 { 9_999 } else { 1_545 + 2 * at };
        format!("t{at},Ann,{}\nt{at},Bo,{}\nt{at},Total votes,{total}\n", 1_234 + at, 311 + at)
    };
    let text = format!("town,name,votes\n{}", String::from_iter((0..7).map(town)));
    let scratch = Scratch::with(&[("a.csv", text.as_bytes())]);
    assert_eq!(scratch.csv(&["--suggested"]).matches("Total").count(), 1);
    assert_eq!(scratch.csv(&["--suggested", "--take=likely-totals"]).matches("Total").count(), 0);
}

#[test]
fn a_firm_with_the_word_total_stays_although_its_amount_is_near_the_sum() {
    let text = "firm,amount\nAsh,1205\nElm,3102\nOak,991\nYew,450\nTotal Wine,5760\n";
    assert_eq!(suggested(text), text);
}

#[test]
fn labels_with_their_values_are_a_title_even_if_they_fill_the_line() {
    let table = "shop,item,qty,amount\nAsh,tea,8,46.26\nElm,tea,3,59.29\nOak,jam,7,97.46\n";
    assert_eq!(suggested(&format!("Report:,Sales,Period:,Spring\nMade by:,Ann,Currency:,EUR\n{table}")), table);
}

#[test]
fn statements_overlap_although_each_has_equal_payments_of_its_own() {
    let row = |day: usize| {
        let date = format!("2025-{:02}-{:02}", 1 + day / 28, 1 + day % 28);
        if day % 7 == 3 {
            format!("{date},tram,3.90\n").repeat(2)
        } else {
            format!("{date},shop,{}.25\n", day * 37 % 900)
        }
    };
    let statement = |days: std::ops::Range<usize>| "day,payee,amount\n".to_owned() + &days.map(row).collect::<String>();
    let scratch = Scratch::with(&[("a.csv", statement(0..45).as_bytes()), ("b.csv", statement(31..76).as_bytes())]);
    assert_eq!(scratch.alarms(&["-o", "header=true"]), ["overlapping-rows"]);
    assert_eq!(scratch.csv(&["--suggested"]), statement(0..76));

    // Three with numbered names could also be states of one list.
    let series = Scratch::with(&[]);
    for number in 0..3 {
        series.write(&format!("{number}.csv"), statement(number * 31..number * 31 + 45));
    }
    assert_eq!(series.alarms(&["-o", "header=true"]), ["overlapping-rows"]);
    assert_eq!(series.csv(&["--suggested"]), statement(0..107));
}

#[test]
fn the_recipe_for_a_title_with_a_date_fits_the_next_date() {
    let report = |title: &str| format!("{title}\n\nitem,qty\ntea,4\n");
    let scratch = Scratch::with(&[]);
    scratch.write("a.csv", report("RUN 03/31/25 STORE: ASH"));
    scratch.write("b.csv", report("RUN 03/31/25 STORE: ELM"));
    scratch.text(&["init", "data", "--take", "title-column"]);
    scratch.write("c.csv", report("RUN 04/30/25 STORE: NEW OAK"));
    let table = scratch.text(&["table", "--recipe", "dryread.toml", "--format", "csv"]);
    assert!(table.starts_with("item,qty,period,STORE\n") && table.ends_with(",NEW OAK\n"), "{table}");
}

#[test]
fn a_filter_that_drops_nothing_gets_a_note() {
    let scratch = Scratch::with(&[("a.csv", b"id,state\n1,Void\n2,paid\n")]);
    let notes = |value: &str| {
        let recipe = format!("version = 1\n[[steps]]\nkind = 'drop-rows'\ncolumns = ['state']\nvalues = ['{value}']\n");
        std::fs::write(scratch.base().join("dryread.toml"), recipe).unwrap();
        scratch.json(&["check", "data", "--recipe", "dryread.toml"])["findings"].to_string()
    };
    assert!(notes("void").contains("Nothing matches the step that drops void"));
    assert!(!notes("Void").contains("unused-step"));
}

#[test]
fn daily_states_that_share_the_rows_that_did_not_change_keep_them() {
    let state = |day: u32| {
        let row = |land: u32| match land % 3 {
            0 => format!("land {land},2025-03-0{day},{},7\n", 100 + land * day),
            _ => format!("land {land},2025-02-01,{},7\n", 100 + land),
        };
        "land,updated,cases,tests\n".to_owned() + &(0..30).map(row).collect::<String>()
    };
    let scratch = Scratch::with(&[("monday.csv", state(3).as_bytes()), ("tuesday.csv", state(4).as_bytes())]);
    assert_eq!(scratch.csv(&["--suggested"]).lines().count(), 61);
    assert_eq!(scratch.csv(&["--take", "overlaps"]).lines().count(), 41);
}

#[test]
fn the_total_of_more_than_the_rows_has_figures_of_its_own_and_stays() {
    let rows = "rank,code,good,in,out,share\n1,87,cars,1321,496,20\n2,84,pumps,833,476,13\n3,85,lamps,799,363,12\n";
    let all = ",,Total of all goods,6335,2691,100\n";
    assert_eq!(suggested(&format!("{rows},,Total of these,2953,1335,45\n{all}")), format!("{rows}{all}"));
}

#[test]
fn amounts_under_a_row_of_units_lose_their_currency_sign() {
    assert_eq!(suggested("id,amount\n,USD\n1,$28.83\n2,$40.71\n3,$7.50\n"), "id,amount\n1,28.83\n2,40.71\n3,7.50\n");
}

#[test]
fn one_row_under_dashes_is_no_title_for_the_same_header_further_down() {
    let text = "id,note\n--,----\n1,call first\nnote,id\nfragile,2\nat the door,3\npaid,4\nlate,5\n";
    assert!(suggested(text).contains("call first"));
}
