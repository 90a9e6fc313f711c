//! PDS3 labels: `KEY = VALUE` statements in nested objects, up to `END`.

/// Real labels are a few kilobytes.
const MAX_BYTES: usize = 1 << 18;

pub(super) struct Label {
    /// The innermost object, the key, and the value without quotes; the first two in capitals.
    statements: Vec<[String; 3]>,
}

impl Label {
    /// The label at the start of `bytes`, if there is one.
    pub fn find(bytes: &[u8]) -> Option<Result<Self, String>> {
        let head = &bytes[..bytes.len().min(MAX_BYTES)];
        let text: String = match head {
            // Labels are ASCII, so after an editor has made one UTF-16, half the bytes are zero.
            [0xff, 0xfe, rest @ ..] | [0xfe, 0xff, rest @ ..] => {
                rest.iter().filter(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect()
            }
            [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
                rest.iter().map(|&byte| char::from(byte)).collect()
            }
        };
        let opening: String = text.chars().take(200).collect();
        opening.to_ascii_uppercase().contains("PDS_VERSION_ID").then(|| Self::parse(&text))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let (mut statements, mut objects) = (Vec::new(), Vec::<String>::new());
        let (mut line, mut quoted, mut depth) = (String::new(), false, 0_u32);
        let mut characters = text.chars().chain(['\n']).peekable();
        while let Some(character) = characters.next() {
            match character {
                '"' => quoted = !quoted,
                _ if quoted => line.push(character),
                '/' if characters.next_if_eq(&'*').is_some() => {
                    while let Some(skipped) = characters.next_if(|&next| next != '\n') {
                        if skipped == '*' && characters.next_if_eq(&'/').is_some() {
                            break;
                        }
                    }
                }
                '(' | '{' => depth += 1,
                ')' | '}' => depth = depth.saturating_sub(1),
                '\n' | '\0' if depth == 0 && !line.trim_end().ends_with('=') => {
                    let (key, value) = line.split_once('=').unwrap_or((&line, ""));
                    let (key, value) = (key.trim().to_ascii_uppercase(), value.trim());
                    match key.as_str() {
                        "END" => return Ok(Self { statements }),
                        "OBJECT" => objects.push(value.to_ascii_uppercase()),
                        "END_OBJECT" => drop(objects.pop()),
                        _ => {
                            let object = objects.last().cloned().unwrap_or_default();
                            statements.push([object, key, value.to_owned()]);
                        }
                    }
                    line.clear();
                }
                _ => line.push(character),
            }
        }
        Err("the label has no END, so it is truncated or damaged".into())
    }

    /// The value of `key` in `object`, or anywhere if `object` is empty.
    pub fn text(&self, object: &str, key: &str) -> Option<&str> {
        let found = |[within, name, _]: &&[String; 3]| {
            name == key && (object.is_empty() || within == object)
        };
        self.statements.iter().find(found).map(|[_, _, value]| value.as_str())
    }

    /// A number, without its `<unit>`. One that is absent or "N/A" is `None`.
    pub fn number(&self, object: &str, key: &str) -> Result<Option<f64>, String> {
        let Some(text) = self.text(object, key).filter(|text| !text.contains("N/A")) else {
            return Ok(None);
        };
        let digits = text.split('<').next().unwrap_or(text).trim();
        let number = digits.parse().ok().filter(|number: &f64| number.is_finite());
        number.map(Some).ok_or_else(|| format!("the label's {key} is \"{text}\", not a number"))
    }

    /// The file that `^IMAGE` names. An attached label gives only a position.
    pub fn image_file(&self) -> Option<String> {
        let first = self.text("", "^IMAGE")?.split(',').next()?.trim();
        (position(first).is_none()).then(|| first.to_owned())
    }

    /// Where the image starts in its file.
    pub fn image_start(&self) -> Result<usize, String> {
        let pointer = self.text("", "^IMAGE").ok_or("the label has no ^IMAGE")?;
        let last = pointer.rsplit(',').next().unwrap_or(pointer);
        let unit = match position(last) {
            None if pointer.contains(',') => None,
            None | Some(1) => return Ok(0),
            Some(_) if last.to_ascii_uppercase().contains("<BYTES>") => Some(1),
            Some(_) => self.number("", "RECORD_BYTES")?.map(|bytes| bytes as usize),
        };
        let start = || position(last)?.checked_sub(1)?.checked_mul(unit?);
        start().ok_or_else(|| format!("the label's ^IMAGE, \"{pointer}\", gives no position"))
    }
}

fn position(text: &str) -> Option<usize> {
    text.split('<').next()?.trim().parse().ok()
}
