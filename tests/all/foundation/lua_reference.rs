//! The Lua stubs and manual are written from the server's definitions. `UPDATE_DOCS=1` writes them again.

use std::{env, fs, path::Path};

use liegeward_core::script;

#[test]
fn the_editor_stubs_and_the_manual_match_the_api() {
    for (path, current) in [("scripts/liegeward.d.lua", script::editor_stubs()), ("docs/lua-api.md", script::manual())]
    {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        if env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&file, &current).unwrap();
        }
        let written = fs::read_to_string(file).unwrap().replace('\r', "");
        assert!(written == current, "{path} is out of date; run this test with UPDATE_DOCS=1");
    }
}
