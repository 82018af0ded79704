//! Sites, the shop, the stash, orders and the schedule in an export, and the ledger as CSV.

use super::Folder;

const PLAYED: &str = "/campaign create name:Deep rules:smithing gm_role:@GM
    /campaign settings schedule:7 days every Sunday
    /gm site name:Pit table:2 Iron [stock 3] stats:dc=0, roll=d20
    /gm site name:Vault table:Steel channel:#gm
    /gm shop what:2 Steel price:7 gp
    as bob
    /character create name:=Corin stats:strength=3
    as ann
    /character create name:Brenna stats:strength=3
    /gather site:Pit
    /buy what:Steel
    /stash put what:1 Iron
    /commission item:Dagger price:4 gp materials:Steel
    as gm
    /gm grant character:=Corin what:Dagger reason:=1+1";

#[test]
fn a_restored_campaign_keeps_its_sites_shop_stash_orders_and_schedule() {
    let old = Folder::empty();
    old.play("1", &format!("{PLAYED}\n/campaign export\nsave deep-campaign.json.gz deep.json.gz"));
    let play_on = "as ann
        /gather site:Pit
        expect Found: 1 Iron
        /gather site:Vault
        expect is no open site
        /buy
        expect Steel: 7 gp, 1 left
        /stash take what:all Iron
        expect Taken: 1 Iron
        /offers
        choose Brenna orders Dagger
        press Withdraw
        expect Brenna gets back 1 Steel, 4 gp
        wait 7 days
        /inventory
        expect Downtime: 7 days 6 h";
    let file = old.path("deep.json.gz");
    Folder::empty()
        .play("1", &format!("/campaign restore file:{} gm_role:@GM\n{play_on}", file.display()));
}

/// Each row's holder, holding and unit, what was gained and lost, and what is left.
fn moves_after(steps: &str) -> Vec<String> {
    let host = Folder::empty();
    let export = "as gm\n/gm export format:ledger\nsave ledger.csv ledger.csv";
    host.play("1", &format!("{PLAYED}\n{steps}\n{export}"));
    let rows = csv::Reader::from_path(host.path("ledger.csv")).unwrap().into_records();
    let rows: Vec<_> = rows.map(Result::unwrap).collect();
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])), "{rows:?}");
    rows.iter().map(|row| Vec::from_iter(row.iter().skip(4).take(6)).join("|")).collect()
}

#[test]
fn the_ledger_file_follows_goods_into_and_out_of_an_order() {
    let mut moves = moves_after(
        "as bob
        press Accept
        as gm
        /offers
        choose Brenna orders Dagger
        press End it as a GM
        press Confirm
        /gm undo
        press Confirm
        as ann
        /commission item:Dagger price:5 sp
        as gm
        /gm undo
        press Confirm",
    );
    moves.retain(|it| it.contains("order"));
    let expected = [
        "Brenna's order for Dagger|Coins|gp|4||4",
        "Brenna's order for Dagger|Steel||1||1",
        "Brenna's order for Dagger|Steel|||1|0",
        "Brenna's order for Dagger|Coins|gp||4|0",
        "Brenna's order for Dagger|Coins|gp|4||4",
        "An order since undone|Coins|gp|0.5||0.5",
        "An order since undone|Coins|gp||0.5|0",
    ];
    assert_eq!(moves, expected);
}

#[test]
fn the_ledger_file_has_a_row_for_each_holding_moved_and_no_formula() {
    let moves = moves_after("");
    for expected in [
        "Brenna|Iron||2||2",
        "Brenna|Downtime|hours||1|7",
        "Brenna|Coins|gp||7|43",
        "Brenna|Iron|||1|1",
        "Brenna|Coins|gp||4|39",
        "'=Corin|Dagger|item|1||",
    ] {
        assert!(moves.iter().any(|it| it == expected), "no {expected} in {moves:#?}");
    }
}
