//! A folder with several tables: they are listed, one can be picked, and none is stacked on a guess.

use serde_json::json;

use crate::support::{Scratch, workbook};

const ORDERS: &str = "order,day,qty\n1,2024-01-02,3\n2,2024-02-02,4\n";

fn shop() -> Scratch {
    Scratch::with(&[
        ("orders_2024-01.csv", b"order,day,qty\n1,2024-01-02,3\n"),
        ("orders_2024-02.csv", b"order,day,qty\n2,2024-02-02,4\n"),
        ("shops.csv", b"shop,city,staff\nA,Oslo,4\n"),
    ])
}

#[test]
fn with_none_picked_the_largest_is_shown_and_nothing_is_written() {
    let scratch = shop();
    let tables = &scratch.json(&["tables", "data"])["tables"];
    assert_eq!((&tables[0]["name"], &tables[0]["rowCount"]), (&json!("orders"), &json!(2)));
    assert_eq!((&tables[1]["files"], &tables[1]["columns"][2]["type"]), (&json!(["data/shops.csv"]), &json!("int")));
    assert!(scratch.alarms(&[]).contains(&"several-tables".into()));
    assert_eq!(scratch.json(&["table", "data"])["rowCount"], 2);
    for words in [
        &["fix", "data", "--copy=x"][..],
        &["fix", "data", "--script=x"],
        &["table", "data", "--format=csv"],
        &["init", "data"],
    ] {
        assert!(scratch.refusal(1, words).contains("several tables: orders, shops"));
    }
}

#[test]
fn a_pick_holds_in_a_recipe_and_for_next_month() {
    let scratch = shop();
    assert_eq!(scratch.csv(&["--table=orders"]), ORDERS);
    assert_eq!(scratch.csv(&["--table=Shops"]), "shop,city,staff\nA,Oslo,4\n");
    assert!(scratch.run(&["init", "data", "--table=orders"]).status.success());
    scratch.write("orders_2024-03.csv", "order,day,qty\n3,2024-03-02,5\n");
    assert_eq!(scratch.csv(&["--recipe=dryread.toml"]), format!("{ORDERS}3,2024-03-02,5\n"));
}

#[test]
fn a_file_of_the_picked_series_with_other_names_is_not_dropped_in_silence() {
    let scratch = shop();
    scratch.write("orders_2024-03.csv", "Auftrag,Tag,Menge\n3,2024-03-02,5\n");
    let refusal = scratch.refusal(1, &["fix", "data", "--copy=x", "--table=orders"]);
    assert!(refusal.contains("orders_2024-03.csv may be a part of the table"), "{refusal}");
}

#[test]
fn two_that_are_picked_are_one_and_an_unknown_name_is_refused() {
    let scratch = shop();
    assert_eq!(scratch.csv(&["--table=orders", "--table=shops"]).lines().count(), 4);
    assert!(scratch.refusal(1, &["fix", "data", "--copy=x", "--table=bills"]).contains("no table is called bills"));
    assert!(scratch.alarms(&["--table=bills"]).contains(&"several-tables".into()));
}

#[test]
fn a_filter_that_reads_one_table_is_clean() {
    assert!(shop().alarms(&["-oheader=true", "-opathGlobFilter=orders*"]).is_empty());
}

#[test]
fn a_summary_sheet_needs_no_pick_and_a_second_table_does() {
    let orders: (&str, &[&[&str]]) = ("Orders", &[&["order", "buyer", "qty"], &["1", "7", "5"], &["2", "8", "6"]]);
    let scratch = Scratch::with(&[("a.xlsx", &workbook(&[orders, ("Summary", &[&["what", "sum"], &["qty", "11"]])]))]);
    assert_eq!(scratch.csv(&[]), "order,buyer,qty\n1,7,5\n2,8,6\n");
    scratch.write("a.xlsx", workbook(&[orders, ("Buyers", &[&["buyer", "city"], &["7", "Oslo"]])]));
    assert!(scratch.refusal(1, &["fix", "data", "--copy=x"]).contains("several tables: Orders, Buyers"));
    assert_eq!(scratch.csv(&["--table=Buyers"]), "buyer,city\n7,Oslo\n");
}

#[test]
fn files_that_each_have_a_key_of_their_own_name_are_two_tables() {
    let scratch = Scratch::with(&[
        ("orders.csv", b"order_id,date,amount\n1,2024-01-01,5\n2,2024-01-02,6\n"),
        ("refunds.csv", b"refund_id,date,amount\n1,2024-01-03,5\n"),
    ]);
    assert!(scratch.refusal(1, &["fix", "data", "--copy=clean"]).contains("--table"));
}

#[test]
fn files_with_no_header_and_each_line_in_one_cell_are_one_table() {
    let scratch = Scratch::with(&[
        ("sales-01.csv", b"\"1,6.5,Elm\"\n\"2,7.25,Oak\"\n\"3,1.5,Ash\"\n"),
        ("sales-02.csv", b"\"4,2.5,Yew\"\n\"5,3.75,Fir\"\n"),
    ]);
    assert_eq!(scratch.csv(&["--suggested"]).lines().count(), 6);
}

#[test]
fn two_tables_in_each_file_are_listed_and_copied_one_by_one() {
    let month = |first: u32| {
        let second = first + 1;
        format!(
            "order,day,qty\n{first},2024-01-01,5\n{second},2024-01-02,6\n\nShops\nshop,city,staff\nA,Rome,{first}\nB,Oslo,9\n"
        )
    };
    let scratch = Scratch::with(&[("stock_01.csv", month(1).as_bytes()), ("stock_02.csv", month(3).as_bytes())]);
    assert!(scratch.refusal(1, &["fix", "data", "--copy=x"]).contains("several tables: stock_01, stock_01_2"));
    assert_eq!(scratch.csv(&["--table=stock_01"]).lines().count(), 5);
    assert_eq!(scratch.csv(&["--table=stock_01_2"]), "shop,city,staff\nA,Rome,1\nB,Oslo,9\nA,Rome,3\nB,Oslo,9\n");
    assert!(scratch.run(&["fix", "data", "--copy=x", "--table=stock_01"]).status.success());
}

#[test]
fn lists_that_share_all_but_their_key_are_two_tables() {
    let scratch = Scratch::with(&[
        ("customers.csv", b"customer,city,phone,since\nAsh,Oslo,555,2020\n"),
        ("suppliers.csv", b"supplier,city,phone,since\nElm,Rome,556,2021\n"),
    ]);
    assert!(scratch.refusal(1, &["fix", "data", "--copy=clean"]).contains("--table"));
}

#[test]
fn files_whose_names_have_several_words_are_told_apart_by_their_keys() {
    let scratch = Scratch::with(&[
        ("room_list.csv", b"Room id,day,heat,damp\n1,2025-01-01,20.5,41\n"),
        ("device_list.csv", b"Device id,day,heat,damp\n7,2025-01-01,21.5,40\n"),
    ]);
    assert_eq!(scratch.json(&["tables", "data"])["tables"].as_array().unwrap().len(), 2);
}
