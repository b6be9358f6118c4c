//! `mistc-bindgen MODULE FOLDER NAME` writes a module with its JavaScript and its types.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder, name] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: mistc-bindgen MODULE FOLDER NAME".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.web(true)?.typescript(true).omit_default_module_path(true).remove_name_section(true);
    Ok(bindgen.input_path(module).out_name(name).generate(folder)?)
}
