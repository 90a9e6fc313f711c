//! The `best` bot as one Rust file, to paste into the site.

/// Each module of `standalone`, by name.
macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("standalone/", $name, ".rs")))),*] };
}

const MODULES: [(&str, &str); 11] = sources!(
    "rules",
    "surface",
    "field",
    "course",
    "lanes",
    "dice",
    "rollout",
    "evolution",
    "best",
    "player",
    "sines"
);

/// It needs only the standard library of Rust 1.70. With `is_safe`, it lands under both readings of
/// the rules; without, under the site's as we know it, for a few litres more.
pub fn export(is_safe: bool) -> String {
    let caution = if is_safe { "Caution::Both" } else { "Caution::Rounded" };
    let main = include_str!("../export/main.rs").replace("Caution::Both", caution);
    MODULES.iter().fold(main, |text, (name, source)| format!("{text}\nmod {name} {{\n{source}}}\n"))
}
