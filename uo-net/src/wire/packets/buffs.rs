//! The icons of the buff bar.

use super::*;

layouts! {
    /// With no details, it takes the icon away.
    struct Buff { mobile: Serial, icon: u16, details: Vec<BuffDetails> as list(0u16), unused: u32 }
    struct BuffDetails {
        [0; 4] icon: u16,
        /// The client counts them down. With 0 it shows no time.
        [0, 1, 0, 0, 0, 0] seconds: u16,
        [0; 3] title: u32,
        /// A tab, and then the title's arguments. Two more clilocs go before them, and are left at 0.
        [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0] arguments: String as terminated(Charset::Utf16Le),
        [0, 1] unused: u16,
    }
}
