//! ROS maps, images and spreadsheets.

use std::fs;
use std::path::PathBuf;

use bothways::fleet::Rules;
use bothways::formats::floor::{Floor, parse_sheet};
use bothways::formats::{InputError, Remedy, rows};
use bothways::{Cell, files};
use image::{GrayImage, Luma, Rgba, RgbaImage};
use tempfile::TempDir;

use crate::bad_input::refuses;

const ROS: &str = "image: map.pgm\nresolution: 0.050000\norigin: [-1.0, 2.0, 0.0]\nnegate: 0\n\
                   occupied_thresh: 0.65\nfree_thresh: 0.25\n";

/// A folder with an image of 7 x 5, white but for a black pixel and an unknown one.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let mut image = GrayImage::from_pixel(7, 5, Luma([254]));
        (image[(0, 1)], image[(5, 3)]) = (Luma([0]), Luma([205]));
        ["map.pgm", "map.png"].iter().for_each(|name| image.save(folder.path(name)).unwrap());
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn load(&self, name: &str, size: &str) -> Result<Floor, InputError> {
        files::load_floor(self.path(name), size.parse().ok())
    }

    fn ros(&self, text: &str, size: &str) -> Result<Floor, InputError> {
        fs::write(self.path("map.yaml"), text).unwrap();
        self.load("map.yaml", size)
    }
}

fn drawn(floor: Result<Floor, InputError>) -> String {
    rows::draw(&floor.unwrap().grid).join("/")
}

#[test]
fn a_cell_is_free_only_if_all_its_pixels_are_known_to_be() {
    let folder = Folder::new();
    for name in ["map.pgm", "map.png"] {
        assert_eq!(drawn(folder.load(name, "")), "......./#....../......./.....#./.......");
        assert_eq!(drawn(folder.load(name, "2")), "#../..#");
        assert_eq!(drawn(folder.load(name, "1.5px")), "#.../#.../...#");
    }
    // These cells begin at the bottom.
    for size in ["0.1", "10cm", "2px"] {
        assert_eq!(drawn(folder.ros(ROS, size)), "#../..#");
    }
    assert_eq!(drawn(folder.ros(ROS, "3px")), ".#");
    assert_eq!(drawn(folder.load("map.png", "3px")), "#.");

    let pixels =
        [[255, 255, 255, 255], [255, 255, 255, 0], [255, 255, 0, 255], [250, 240, 230, 255]];
    RgbaImage::from_fn(4, 1, |x, _| Rgba(pixels[x as usize])).save(folder.path("a.png")).unwrap();
    assert_eq!(drawn(folder.load("a.png", "")), ".##.");
}

#[test]
fn a_ros_map_follows_its_keys() {
    let folder = Folder::new();
    let second_row = |from, to| drawn(folder.ros(&ROS.replace(from, to), ""))[8..11].to_owned();
    assert_eq!(second_row("negate: 0", "negate: 1"), ".##");
    assert_eq!(second_row("negate: 0", "negate: true"), ".##");
    assert_eq!(second_row("negate: 0", "mode: raw"), ".##");
    assert_eq!(second_row("0.25", "0.001"), "###");
    assert_eq!(second_row("map.pgm", "/no/such/robot/map.png"), "#..");
    assert_eq!(folder.ros(ROS, "").unwrap().warnings[0].remedy, Some(Remedy::CellSize));

    for (yaw, centre) in [("0.0]", [-0.75, 2.15]), ("1.5707963]", [-1.15, 2.25])] {
        let Floor { grid, frame, .. } = folder.ros(&ROS.replace("0.0]", yaw), "0.1").unwrap();
        assert_eq!(frame.unwrap().to_metres(Cell::new(2, 0)), centre);
        assert_eq!(frame.unwrap().locate(centre, &grid), Ok(Cell::new(2, 0)));
    }
}

#[test]
fn a_bad_image_or_ros_map_has_its_cause() {
    let folder = Folder::new();
    fs::write(folder.path("huge.pgm"), "P5 90000 90000 255\n").unwrap();
    fs::write(folder.path("short.pgm"), "P5 9 9 255\nabc").unwrap();
    fs::write(folder.path("text.png"), "hello").unwrap();
    for (from, to, line, cause) in [
        ("map.pgm", "absent.pgm", 1, "absent.pgm: "),
        ("map.pgm", "huge.pgm", 1, "90000 x 90000 is past the limit"),
        ("map.pgm", "short.pgm", 1, "cut short"),
        ("map.pgm", "text.png", 1, "neither a PNG nor a PGM"),
        ("0.050000", "0", 2, "above 0"),
        ("0.050000", "fine", 2, "expected a number"),
        (", 0.0]", "]", 3, "[x, y, yaw]"),
        ("0.25", "25", 6, "from 0 to 1"),
    ] {
        refuses(&[(&ROS.replace(from, to), line, cause)], |text| folder.ros(text, ""));
    }
    for (size, cause) in
        [("0.5", "less than a pixel"), ("1m", "only a ROS map"), ("6", "larger than")]
    {
        assert!(folder.load("map.png", size).unwrap_err().cause.contains(cause), "{size}");
    }
}

#[test]
fn an_instance_names_a_floor_and_paints_lanes_on_it() {
    let folder = Folder::new();
    folder.ros(ROS, "").unwrap();
    let clean = "map:\n  file: map.yaml\n  cell_size: 0.1\n  lanes:\n  - {from: [1, 1], to: [1, 0]}\n  \
                 - {from: [1, 0], to: [2, 0]}\nagents: [{start: [0, 1], goal: [2, 0]}]";
    let load = |text: &str| {
        fs::write(folder.path("jobs.yaml"), text).unwrap();
        files::load_fleet(folder.path("jobs.yaml"), None, None, Rules::default())
    };
    let (instance, origin) = load(clean).unwrap();
    assert_eq!(rows::draw(instance.grid()), ["#>>", ".^#"]);
    assert!(origin.frame.is_some() && origin.map == folder.path("map.yaml"));
    for (from, to, line, cause) in [
        ("map.yaml", "absent.map", 2, "absent.map: "),
        ("map.yaml", "jobs.yaml", 2, "expected a ROS map"),
        ("0.1", "big", 3, "expected a cell size"),
        ("to: [2, 0]", "to: [0, 0]", 6, "meets a wall or the edge at (0, 0)"),
        ("to: [2, 0]", "to: [2, 1]", 6, "along a row or a column"),
        ("to: [2, 0]", "to: [1, 1]", 6, "goes against another"),
    ] {
        refuses(&[(&clean.replace(from, to), line, cause)], load);
    }
}

#[test]
fn a_sheet_reads_alike_however_it_was_saved() {
    for text in [
        "0,1,0\n0,0,0\n1,0,0",
        ",x,\r\n,,\r\nX,,\r\n",
        "sep=;\n0,0;1,0;0,0\n0;0;0\n100;0;0",
        "0.0e+00 1.0e+00 0.0e+00\n0 0 0\n-1 0 0",
        "\t\t\t\t\n\t.\t#\t.\t\n\t.\t.\t.\t\n\t#\t.\t.\t\n\t\t\t\t",
        ",0,1,2\n0,False,True,False\n1,False,False,False\n2,True,False,False",
        "0,1,2\n0,1,0\n0,0,0\n1,0,0",
    ] {
        assert_eq!(rows::draw(&parse_sheet(text).unwrap().grid), [".#.", "...", "#.."], "{text}");
    }
    assert_eq!(["x,\n,x", "x,\nx,"].map(|text| parse_sheet(text).unwrap().warnings.len()), [0, 1]);
    let cases = [
        ("0,0\n0,0.5", 2, "\"0.5\" in column 2 is no cell"),
        ("0,0,0\n0,,0", 2, "column 2 is empty"),
        ("0,0,0\n\n0,0", 3, "too short"),
        ("x,,\n\n,,x", 2, "floor or spacing"),
        (&"0,".repeat(9000), 1, "past the limit"),
    ];
    refuses(&cases, parse_sheet);
}
