//! Reports as people make them, taken to one tidy table by suggestions and offers alone.

use crate::support::Scratch;

fn suggested(text: &str) -> String {
    Scratch::with(&[("a.csv", text.as_bytes())]).csv(&["--suggested"])
}

#[test]
fn a_total_that_is_a_little_off_is_not_green_and_can_be_dropped() {
    let rows = "shop,sales\nAsh,1205\nElm,3102\nOak,991\nYew,450\n";
    for total in ["Total,5749\n", "Total,5300\n"] {
        let scratch = Scratch::with(&[("a.csv", (rows.to_owned() + total).as_bytes())]);
        assert_eq!(scratch.alarms(&["-o", "header=true"]), ["title-rows"]);
        assert_eq!(scratch.csv(&["--suggested"]), rows);
    }
    assert!(suggested(&(rows.to_owned() + "Total,870\n")).ends_with("Total,870\n"));
    let firms = "firm,amount,id\nAsh,775.25,101\nElm,-310.75,102\nOak,840.55,103\nTotal,1297.45,104\n";
    assert_eq!(suggested(firms), firms);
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
