//! Text as editors save it, and names as people type them.

use super::InputError;

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, and turns line ends into `\n`.
pub fn decode_text(bytes: &[u8]) -> Result<String, InputError> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => decode_utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => decode_utf16(rest, u16::from_be_bytes)?,
        [1..=127, 0, ..] => decode_utf16(bytes, u16::from_le_bytes)?,
        [0, 1..=127, ..] => decode_utf16(bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let good = &bytes[..error.utf8_error().valid_up_to()];
            let line = good.iter().filter(|&&byte| byte == b'\n').count() + 1;
            InputError::new("this is not UTF-8 or UTF-16 text; save it as UTF-8")
                .at_line(Some(line))
        })?,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, InputError> {
    let (pairs, rest) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).collect::<Result<_, _>>();
    text.ok()
        .filter(|_| rest.is_empty())
        .ok_or_else(|| InputError::new("this UTF-16 text is damaged or cut short"))
}

/// The name that `typed` is most likely a slip for.
pub fn nearest_name<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(100).collect();
    let last_part = |name: &str| name.rsplit('.').next().unwrap_or_default().to_owned();
    let likeness = |name: &str| {
        // Besides slips of the finger: a missing unit, and the right key in the wrong table.
        let whole = strsim::normalized_damerau_levenshtein(&typed, name);
        let (typed_key, key) = (last_part(&typed), last_part(name));
        let within = typed_key.len() >= 3 && key.contains(&typed_key);
        whole + if within { 0.5 } else { 0.0 }
    };
    let scored = names.into_iter().map(|name| (likeness(name), name));
    scored.filter(|(score, _)| *score >= 0.5).min_by(|a, b| b.0.total_cmp(&a.0)).map(|best| best.1)
}

/// The error for a `what` (a pilot, a goal) that is none of `names`.
pub fn unknown_name(what: &str, typed: &str, names: &[&str]) -> InputError {
    let hint = nearest_name(typed, names.iter().copied())
        .map(|name| format!(" Did you mean `{name}`?"))
        .unwrap_or_default();
    InputError::new(format!("unknown {what} `{typed}`.{hint} Allowed: {}", names.join(", ")))
}

/// The one of `options` whose name is `typed`, in any letter case.
pub fn choose<T: Copy>(
    what: &str,
    typed: &str,
    options: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, InputError> {
    let names: Vec<&str> = options.iter().map(|&option| name(option)).collect();
    let place = names.iter().position(|name| name.eq_ignore_ascii_case(typed.trim()));
    place.map(|place| options[place]).ok_or_else(|| unknown_name(what, typed, &names))
}

/// The shortest text that reads back as the same number, in TOML too.
pub fn show_number(value: f64) -> String {
    if value.is_nan() {
        "nan".to_owned()
    } else if value == 0.0 || (1e-4..1e9).contains(&value.abs()) {
        format!("{value}")
    } else {
        format!("{value:e}")
    }
}

/// `text` as a TOML string.
pub fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// Keeps a spreadsheet from taking a user's words for a formula, by an apostrophe before them.
pub fn as_spreadsheet_text(words: &str) -> String {
    format!("{}{words}", if looks_like_formula(words) { "'" } else { "" })
}

/// Undoes [`as_spreadsheet_text`].
pub fn from_spreadsheet_text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|words| looks_like_formula(words)).unwrap_or(cell)
}

fn looks_like_formula(words: &str) -> bool {
    words.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}
