//! One quest with a little of everything, for the tests that must hold whatever is going on.

use crate::harness::*;
use std::sync::{Arc, LazyLock};

/// A fight in real time, a trial in a foggy maze, and a floor that is played in turns.
pub(crate) const SAMPLER_SCENES: [&str; 3] = ["room", "reef", "vault"];

const LINES: &str = r#"
    quest "Sampler" start="room"
    flag "coins" 0
    ability "swipe" { cooldown "0.3s"; area "cone" radius=2; damage 5; knockback 1; }
    ability "dart" { cost 2; projectile speed=9; motion "bouncing" bounces=2; damage 3; slow "1s"; }
    ability "rain" { windup "0.4s"; area "circle" at="aim" radius=2 lasts="1s" pulse="0.3s"; damage 1; stun "0.2s"; }
    ability "ward" { cooldown "2s"; heal 20; immunity "1s" sprite="dot"; }
    ability "loop" { pattern count=3 fan=90; projectile speed=7; motion "ellipse"; damage 2; on-hit { stick; }; }
    ability "call" { summon "pet" most=2 lasts="4s"; }
    ability "bite" { windup "0.5s"; dash 2; area "circle" follows=#true lasts="0.3s"; damage 2; }
    actor "pet" { speed 6; move "follow" to="owner" keep=1; }
    actor "me" extends="walker" { light 40; light-rate 10; reveal 5
        hotbar "swipe" "dart" "rain" "ward" "loop" "call"; }
    actor "wolf" { side "night"; health 40; speed 2.5; range 30
        on "died" { set "coins" "coins + 1"; send "mourn" to="scene" after="0.5s" persist=#true; }
        state "hunt" { move "chase" keep=1; after "random(0.5, 1.5)" goto="bite"; }
        state "bite" ability="bite" { done goto="roam"; }
        state "roam" { move "wander"; after "1s" goto="hunt"; } }
    actor "keeper" { body "fixed"; talk "chat" reach=1; }
    dialogue "chat" speaker="Keeper" { say "You have {coins}." { choice "Take" { set "coins" "coins + 1"; }; choice "Go"; }; }
    scene "room" extends="bare" { hero "me" at="start"
        place "wolf" 16 10; place "wolf" 35 5 { health 80; }; place "keeper" 11 11
        place "post" 20.5 12 { blocks width=2 if="remainder(time, 4) < 2"; }
        on "mourn" { spawn "wolf" at="near(hero, 5)"; banner "Wolf {coins}"; } }
    scene "reef" { tiles "plain"; maze 5 5; marker "start" 2 2; hero "me" at="start"; fog remembers=#true
        spread "wolf" 3 clear=6
        trial "Reef" leave="room" { score "Time" "time"; medal "bronze" "time > 3s"; } }
    tileset "cells" { tile 0 "wall" solid="wall"; tile 1 "floor"; tile 2 "in" role="entrance"; tile 3 "out" role="exit"
        tile 4 "den" spawn="wolf"; }
    scene "vault" { tiles "cells"; floor "vault.txt"; floor "vault.txt"; turns; hero "me"; }
"#;

pub(crate) static SAMPLER: LazyLock<Arc<Quest>> = LazyLock::new(|| {
    let mut source = source_with(LINES);
    source.insert("vault.txt", b"1 1 1 1 1 4\n1 2 1 0 1 1\n1 1 1 0 1 4\n1 1 1 1 1 3\n");
    compile(source)
});

/// The input of a player who walks in circles and presses everything.
pub(crate) fn mashing(tick: u32) -> Input {
    let input = idle().walking(Vec2::from_angle(tick as f32 / 50.0));
    if !tick.is_multiple_of(9) {
        return input;
    }
    let input = input.pressing(Button::Slot((tick / 9 % 6) as u8));
    if tick.is_multiple_of(45) { input.pressing(Button::Talk) } else { input }
}
