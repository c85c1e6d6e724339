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
    sandbox.ask("shot b.tmx -o c.png");
    sandbox.assert_refused("map convert a.txt a.bmp", ".txt, .csv or .tmx");
}

#[test]
fn a_level_of_an_ldtk_project_is_shown_drawn_and_played() {
    let level = |name: &str, values: &[i32]| {
        let walls = json!({
            "__identifier": "Walls", "__type": "IntGrid", "__cWid": values.len(), "__cHei": 1, "__gridSize": 8,
            "intGridCsv": values,
        });
        json!({ "identifier": name, "pxWid": values.len() * 8, "pxHei": 8, "layerInstances": [walls] })
    };
    let levels = [level("Hall", &[1, 0, 0]), level("Cellar", &[0, 2])];
    let sandbox = Sandbox::new();
    let project = json!({ "jsonVersion": "1.5.3", "defaultGridSize": 8, "defs": {}, "levels": levels });
    sandbox.write("a.ldtk", project.to_string());
    assert_eq!(sandbox.ask("map show a.ldtk")["levels"], json!(["Hall", "Cellar"]));
    assert_eq!(sandbox.ask("map show a.ldtk --level Cellar")["layers"][0]["tiles"], json!([[0, 2]]));
    sandbox.ask("map render a.ldtk --level Cellar -o a.png");
    assert_eq!(sandbox.picture_size("a.png"), (16, 8));
    sandbox.ask("shot a.ldtk --scene cellar -o b.png");
    sandbox.assert_refused("shot a.ldtk --scene Celar -o c.png", "no scene `Celar`; choose from `Hall`, `Cellar`");
    let walk = sandbox.run("map path a.ldtk --from 1,0 --to 2,0 --solid 1");
    assert!(String::from_utf8_lossy(&walk.stderr).contains("only the tiles in --solid (1)"));
    sandbox.assert_refused("map show a.ldtk --level Attic", "there is no level `Attic`; there are `Hall`, `Cellar`");
    sandbox.write("a.txt", "0 1");
    sandbox.assert_refused("map show a.txt --level Hall", "--level is for an LDtk project or a Tiled world");
}
