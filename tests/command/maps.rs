//! The `map` commands.

use crate::harness::Sandbox;
use serde_json::json;

#[test]
fn a_path_is_measured_or_is_null() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", "1 0 1\n1 2 1");
    assert_eq!(sandbox.ask("map path m.txt --from 0,0 --to 2,0"), json!({ "length": 4.0 }));
    assert_eq!(sandbox.ask("map path m.txt --from 0,0 --to 2,0 --solid 0,2"), json!({ "length": null }));
}

#[test]
fn a_grid_is_shown_converted_to_tiled_and_back_drawn_and_played() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "0 0 0 0\n0 2 3 -1\n");
    assert_eq!(sandbox.ask("map show a.txt")["layers"][0]["tiles"], json!([[0, 0, 0, 0], [0, 2, 3, -1]]));
    for files in ["a.txt b.tmx", "b.tmx deep/c.tmx", "deep/c.tmx d.csv"] {
        assert_eq!(sandbox.ask(&format!("map convert {files}"))["left_out"], json!([]));
    }
    assert_eq!(sandbox.ask("map show b.tmx")["layers"][0]["tiles"], json!([[1, 1, 1, 1], [1, 3, 4, 0]]));
    assert_eq!(sandbox.text("d.csv"), "0,0,0,0\n0,2,3,-1\n");
    sandbox.ask("map render b.tmx -o b.png");
    assert_eq!(sandbox.picture_size("b.png"), (128, 64));
    sandbox.ask("shot b.tmx --scene crypt -o c.png");
    sandbox.assert_refused("map convert a.txt a.bmp", ".txt, .csv or .tmx");
}
