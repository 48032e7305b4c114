//! Chance that depends only on where it is asked, so that blocks can be painted in any order.

/// Well-mixed bits for a tile. Each `salt` gives an unrelated pattern.
pub fn roll(x: u16, y: u16, salt: u32) -> u32 {
    let mut bits = ((x as u32) << 16 | y as u32) ^ salt.wrapping_mul(0x9E37_79B9);
    bits = (bits ^ bits >> 16).wrapping_mul(0x7FEB_352D);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846C_A68B);
    bits ^ bits >> 16
}

/// From 0 up to, but not including, 1.
pub fn fraction(x: u16, y: u16, salt: u32) -> f32 {
    (roll(x, y, salt) >> 8) as f32 / (1 << 24) as f32
}

/// A rolling surface between -1 and 1, with crests about `wavelength` tiles apart and smaller ripples on them.
pub fn swell(x: u16, y: u16, wavelength: u16) -> f32 {
    wave(x, y, wavelength.max(4)) * 0.75 + wave(x, y, (wavelength / 4).max(3)) * 0.25
}

fn wave(x: u16, y: u16, wavelength: u16) -> f32 {
    let corner = |dx, dy| fraction(x / wavelength + dx, y / wavelength + dy, wavelength.into());
    let blend = |from: f32, to: f32, along: u16| {
        let part = f32::from(along % wavelength) / f32::from(wavelength);
        from + (to - from) * part * part * (3.0 - 2.0 * part)
    };
    blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y) * 2.0 - 1.0
}

/// Folds a file into a hash (FNV-1a), ignoring its line endings.
pub fn digest(hash: u64, text: &str) -> u64 {
    let bytes = text.bytes().filter(|&byte| byte != b'\r');
    bytes.fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}
