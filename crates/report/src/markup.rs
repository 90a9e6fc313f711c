//! The only way for text to enter a page: [`html!`] escapes every argument but other markup.

use std::fmt::Display;

/// HTML or SVG in which all text has been escaped.
#[derive(Clone, Debug, Default)]
pub struct Markup(String);

/// `format!` with a literal template and escaped arguments.
macro_rules! html {
    ($template:literal $(, $argument:expr)* $(,)?) => {
        // `concat!` forbids `{name}` captures, which would get past the escaping.
        $crate::markup::Markup::trusted(format!(
            concat!($template) $(, $crate::markup::Content::markup(&$argument))*
        ))
    };
}
pub(crate) use html;

impl Markup {
    /// For [`html!`] and the style sheet alone.
    pub fn trusted(source: String) -> Self {
        Self(source)
    }

    pub fn push(&mut self, more: Self) {
        self.0 += &more.0;
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_string(self) -> String {
        self.0
    }
}

impl FromIterator<Markup> for Markup {
    fn from_iter<I: IntoIterator<Item = Markup>>(parts: I) -> Self {
        Self(parts.into_iter().map(|part| part.0).collect())
    }
}

/// What may be put in an element or a quoted attribute.
pub trait Content {
    fn markup(&self) -> String;
}

impl Content for Markup {
    fn markup(&self) -> String {
        self.0.clone()
    }
}

impl<T: Display> Content for T {
    fn markup(&self) -> String {
        let mut escaped = String::new();
        for character in self.to_string().chars() {
            match character {
                '&' => escaped += "&amp;",
                '<' => escaped += "&lt;",
                '>' => escaped += "&gt;",
                '"' => escaped += "&quot;",
                '\'' => escaped += "&#39;",
                '\n' | '\t' => escaped.push(character),
                _ if character.is_control() => escaped.push(char::REPLACEMENT_CHARACTER),
                _ => escaped.push(character),
            }
        }
        escaped
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_is_escaped_once_however_deeply_it_is_nested() {
        let page = html!("<p>{}</p>", html!("<b>{}</b>", "<&>\"'\0"));
        assert_eq!(page.into_string(), "<p><b>&lt;&amp;&gt;&quot;&#39;\u{fffd}</b></p>");
    }
}
