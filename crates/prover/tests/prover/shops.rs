//! Money: shops, tolls, and coins that run out or do not.

use crate::harness::{prove, sketch};

const SHOP: &str = r#"
    ###########
    #a..@..D.*#
    #......####
    #.x..y.####
    ###########
    a: place "chest" holds="coin" count=25
    x: place "shopkeeper" sells="small-key charm" prices="15 10"
    y: place "sign" says="Keys cut."
"#;

#[test]
fn money_for_all_the_wares_is_sound() {
    prove(sketch(SHOP)).assert_sound().won_by("key");
}

#[test]
fn money_for_only_one_ware_can_be_spent_on_the_wrong_one() {
    prove(sketch(SHOP).with("count=25", "count=20")).assert_dead_end().lost_by("charm");
}

#[test]
fn too_little_money_buys_no_key() {
    prove(sketch(SHOP).with("count=25", "count=14")).assert_unwinnable();
}

#[test]
fn a_ware_that_can_be_bought_again_and_again_uses_up_any_purse() {
    prove(sketch(SHOP).with("small-key charm", "small-key arrow")).assert_dead_end().lost_by("arrow");
}

#[test]
fn a_pot_that_leaves_coins_mends_any_purchase() {
    prove(sketch(SHOP).with("count=25", "count=20").with(".x..y.", ".x..o.")).assert_sound();
}

#[test]
fn a_pot_that_leaves_nothing_does_not() {
    let quest =
        sketch(SHOP).with("count=25", "count=20").with(r#""sign" says="Keys cut.""#, r#""pot" drops="nothing""#);
    prove(quest).assert_dead_end();
}

#[test]
fn a_foe_that_comes_back_with_a_coin_pays_for_anything() {
    let quest = sketch(SHOP).with("count=25", "count=1").with(r#""sign" says="Keys cut.""#, r#""slime" drops="coin""#);
    prove(quest).assert_sound();
}

#[test]
fn a_shop_that_wants_other_money_sells_nothing() {
    prove(sketch(SHOP).with(r#"prices="15 10""#, r#"prices="15 10" money="arrow""#)).assert_unwinnable();
}

const WELL: &str = r#"
    actor "well" { snap; body "fixed"; blocks; on "use" { give "coin" announce=#false; }; }
    ###########
    #a..@..D.*#
    ####x######
    ###########
    a: place "well"
    x: place "shopkeeper" sells="potion small-key" prices="5 40"
"#;

#[test]
fn a_price_is_saved_up_a_coin_at_a_time() {
    prove(sketch(WELL)).assert_sound().won_by("well");
}

#[test]
fn a_price_above_what_a_purse_holds_is_never_met() {
    prove(sketch(WELL).with(r#""5 40""#, r#""5 1000""#)).assert_unwinnable();
}

const TREASURY: &str = r#"
    #################
    #c.c.c.c.c.c#####
    #.c.c.c.c.c.c####
    #c.c.c.c.c.c@.G*#
    #.c.c.c.c.c.c####
    #c.c.c.c.c.c#####
    #################
    G: place "gate" when="has(coin, 30)"
"#;

#[test]
fn thirty_coins_are_gathered_without_trying_every_order() {
    prove(sketch(TREASURY)).assert_sound();
}

#[test]
fn thirty_coins_do_not_make_thirty_one() {
    prove(sketch(TREASURY).with("coin, 30", "coin, 31")).assert_unwinnable();
}

#[test]
fn thirty_coins_do_not_hide_a_wasted_key() {
    prove(sketch(TREASURY).with("#c.c.c.c.c.c@.G*", "#D.k.c.c.c.c@.D*")).assert_dead_end().lost_by("door");
}

const FERRY: &str = r#"
    actor "ferryman" extends="villager" {
        on "use" if="has(coin, 5)" { take "coin" count=5; go "island"; }
    }
    ##########
    #a...@..x#
    ###k######
    ##########
    a: place "chest" holds="coin" count=10
    x: place "ferryman"
    == island
    ##########
    #u.@..D.*#
    ##########
    u: door to="hall"
"#;

#[test]
fn a_fare_that_can_be_paid_only_so_often_is_a_dead_end() {
    prove(sketch(FERRY)).assert_dead_end();
}

#[test]
fn a_ferry_that_only_looks_at_the_fare_is_sound() {
    prove(sketch(FERRY).with(r#"take "coin" count=5;"#, "")).assert_sound();
}

#[test]
fn two_things_are_bought_with_money_that_could_also_be_gathered() {
    let quest = r#"
        ##########
        #..m..#..#
        #@c...G*o#
        ##########
        c: place "coin" count=30
        m: place "shopkeeper" sells="charm bow" prices="15 15"
        G: place "gate" when="has(charm) and has(bow)"
    "#;
    assert_eq!(prove(sketch(quest)).proof.winnable, Some(true));
}
