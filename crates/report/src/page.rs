//! The frame of a report, and the blocks that fill it.

use downrange_lab::VERSION;

use crate::Subject;
use crate::markup::{Markup, html};
use crate::plot::{Ink, symbol_definitions};

/// What a reader should know after five seconds.
pub struct Headline {
    pub ink: Ink,
    pub verdict: String,
    pub explanation: String,
    pub figures: Vec<Markup>,
}

/// A page about what a pilot did in a scenario.
pub fn flight_page(kind: &str, subject: Subject, headline: Headline, body: Markup) -> String {
    let name = subject.scenario.name();
    page(
        kind,
        name,
        html!("<b>{}</b>, flown by <b>{}</b>", name, subject.pilot_name),
        headline,
        body,
    )
}

pub fn page(kind: &str, name: &str, about: Markup, headline: Headline, body: Markup) -> String {
    let footnote = "The same command gives the same result on any machine.";
    page_with_footnote(kind, name, about, headline, body, footnote)
}

pub fn page_with_footnote(
    kind: &str,
    name: &str,
    about: Markup,
    headline: Headline,
    body: Markup,
    footnote: &str,
) -> String {
    let header = html!(
        r#"<header class="{}"><p class="kind">Downrange · {}</p><h1>{}</h1><p class="subject">{}</p><p class="lead">{}</p><dl class="figures">{}</dl></header>"#,
        headline.ink.class(),
        kind,
        headline.verdict,
        about,
        headline.explanation,
        headline.figures.into_iter().collect::<Markup>()
    );
    html!(
        r#"<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"/><meta name="viewport" content="width=device-width, initial-scale=1"/>
<link rel="icon" href="data:,"/><title>{}: {} · Downrange</title>
<style>{}</style></head>
<body>{}<main>{}
{}<footer>Made by Downrange {}. {}</footer></main></body></html>
"#,
        name,
        headline.verdict,
        Markup::trusted(include_str!("report.css").to_owned()),
        symbol_definitions(),
        header,
        body,
        VERSION,
        footnote
    )
    .into_string()
}

pub fn key_figure(name: &str, value: &str, unit: &str, context: &str) -> Markup {
    html!(
        r#"<div><dt>{}</dt><dd class="value">{} <small>{}</small></dd><dd>{}</dd></div>"#,
        name,
        value,
        unit,
        context
    )
}

/// Nothing at all, if there is no content.
pub fn section(title: &str, content: Markup) -> Markup {
    match content.is_empty() {
        true => content,
        false => html!("<section><h2>{}</h2>{}</section>\n", title, content),
    }
}

/// Side by side where there is room.
pub fn grid(figures: impl IntoIterator<Item = Markup>) -> Markup {
    html!(r#"<div class="grid">{}</div>"#, figures.into_iter().collect::<Markup>())
}

pub fn remark(text: &str) -> Markup {
    html!(r#"<p class="remark">{}</p>"#, text)
}

pub fn command(line: &str) -> Markup {
    html!(r#"<pre class="command">{}</pre>"#, line)
}

/// The heading of a table's column, and what is in it.
#[derive(Clone, Copy)]
pub enum Column<'a> {
    Words(&'a str),
    Code(&'a str),
    Numbers(&'a str),
    /// A program's output, with its line breaks.
    Printed(&'a str),
}

pub fn table<const N: usize>(
    columns: [Column; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Markup {
    let columns = columns.map(|column| match column {
        Column::Words(heading) => ("words", heading),
        Column::Code(heading) => ("code", heading),
        Column::Numbers(heading) => ("numbers", heading),
        Column::Printed(heading) => ("code printed", heading),
    });
    let headings = columns.map(|(class, text)| html!(r#"<th class="{}">{}</th>"#, class, text));
    let row = |cells: [String; N]| {
        let cells = columns.iter().zip(cells);
        let cells = cells.map(|((class, _), text)| html!(r#"<td class="{}">{}</td>"#, class, text));
        html!("<tr>{}</tr>", cells.collect::<Markup>())
    };
    html!(
        r#"<div class="table"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>"#,
        Markup::from_iter(headings),
        rows.into_iter().map(row).collect::<Markup>()
    )
}
