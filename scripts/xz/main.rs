//! Packs a wasm module for a docs page: `millrace-xz MODULE PACKED LEVEL`.

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let [module, packed, level] = [1, 2, 3].map(|place| env::args().nth(place).expect("three arguments"));
    let mut options = XzOptions::with_preset(level.parse().expect("a level from 0 to 9"));
    // The transport checks the bytes, and so does the compiler. A third check would only delay the page.
    options.set_check_sum_type(CheckType::None);
    // Wasm is not aligned, so a byte's position says nothing, and the byte before it says much.
    (options.lzma_options.pb, options.lzma_options.lc) = (0, 4);
    let mut writer = XzWriter::new(Vec::new(), options)?;
    io::copy(&mut fs::File::open(module)?, &mut writer)?;
    fs::write(packed, writer.finish()?)
}
