//! What went into a result: the pilot, the command and the scenario.

use crate::Subject;
use crate::markup::{Markup, html};
use crate::number::chosen;
use crate::page::Column::{Code, Numbers, Words};
use crate::page::{command, remark, section, table};

pub fn pilot(title: &str, subject: Subject) -> Markup {
    let Some(design) = subject.pilot else {
        return section(title, remark("The pilot's parameters are not known to Downrange."));
    };
    let kind = design.kind();
    let values = design.completed(subject.scenario).chosen();
    if values.is_empty() {
        return section(title, remark(&format!("The pilot “{}” has no parameters.", kind.name())));
    }
    let rows = values.into_iter().zip(kind.parameters()).map(|((name, value), parameter)| {
        [name.to_owned(), chosen(value), parameter.about.to_owned()]
    });
    let table = table([Code("Parameter"), Numbers("Value"), Words("Meaning")], rows);
    section(title, html!("<p>Of the kind <b>{}</b>.</p>{}", kind.name(), table))
}

pub fn reproduction(subject: Subject, digest: Option<&str>) -> Markup {
    let check = digest.map(|digest| remark(&format!("A faithful repeat has the digest {digest}.")));
    let content = html!(
        "{}{}<details><summary>The scenario, as a file</summary><pre>{}</pre></details>",
        command(subject.command),
        check.unwrap_or_default(),
        subject.scenario.to_toml()
    );
    section("Run it again", content)
}
