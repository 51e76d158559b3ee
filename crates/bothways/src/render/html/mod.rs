//! The viewer: one page that holds its script, its style and the scene.

mod packed;

use std::io::{self, Write};

use self::packed::Packed;
use super::ink::Ink;
use super::look::LOOK;
use super::scene::Scene;

const TEMPLATE: &str = include_str!("../../../page/index.html");
const STYLE: &str = include_str!("../../../page/style.css");

/// The style sheet's names for the inks, which are its light theme.
const THEME: [(&str, Ink); 7] = [
    ("floor", Ink::Floor),
    ("wall", Ink::Wall),
    ("ink", Ink::Text),
    ("lattice", Ink::Lattice),
    ("alarm", Ink::Alarm),
    ("grey", Ink::Grey),
    ("accent", Ink::Blue),
];

/// The script's modules. `main.js` starts the viewer, so it comes last.
const MODULES: &[&str] = &[
    include_str!("../../../page/look.js"),
    include_str!("../../../page/layout.js"),
    include_str!("../../../page/track.js"),
    include_str!("../../../page/scene.js"),
    include_str!("../../../page/congestion.js"),
    include_str!("../../../page/camera.js"),
    include_str!("../../../page/player.js"),
    include_str!("../../../page/pen.js"),
    include_str!("../../../page/ground.js"),
    include_str!("../../../page/board.js"),
    include_str!("../../../page/spots.js"),
    include_str!("../../../page/pieces.js"),
    include_str!("../../../page/dom.js"),
    include_str!("../../../page/panel.js"),
    include_str!("../../../page/agent.js"),
    include_str!("../../../page/controls.js"),
    include_str!("../../../page/pointers.js"),
    include_str!("../../../page/main.js"),
];

pub(super) fn write(scene: &Scene, mut out: impl Write) -> io::Result<()> {
    // Only `<` can end a script element early, and in JSON it stands only inside strings.
    let data = serde_json::to_string(&Packed::new(scene))?.replace('<', r"\u003c");
    let look = serde_json::to_string(&LOOK)?;
    // Joined into one module, the sources share a scope and so need no imports.
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let code: String = lines.filter(|line| !line.starts_with("import ")).collect();
    let scripts = format!(
        "<script id=\"scene\" type=\"application/json\">{data}</script>\n\
         <script id=\"look\" type=\"application/json\">{look}</script>\n\
         <script type=\"module\">\n{code}</script>"
    );
    let inks = THEME.map(|(name, ink)| format!("--{name}: {ink};")).join(" ");
    let style = format!("<style>\n:root {{ {inks} }}\n{STYLE}</style>");
    let styled = TEMPLATE.replacen("<!-- style -->", &style, 1);
    out.write_all(styled.replacen("<!-- script -->", &scripts, 1).as_bytes())
}
