//! What went into a result: the pilot, the command and the scenario.

use downrange_lab::{AnyPilot, Goal, Parameter, Scenario};

use crate::Subject;
use crate::markup::{Markup, html};
use crate::number::chosen;
use crate::page::Column::{Code, Numbers, Words};
use crate::page::{command, remark, section, table};

pub fn pilot(title: &str, subject: Subject) -> Markup {
    let Some(pilot) = subject.pilot else {
        return section(title, remark("The pilot's parameters are not known to Downrange."));
    };
    let (kind, parameters) = (pilot.kind_name(), pilot.parameters(subject.scenario));
    let row = |Parameter { name, value, about, .. }| [name, chosen(value), about];
    let columns = [Code("Parameter"), Numbers("Value"), Words("Meaning")];
    let table = (!parameters.is_empty()).then(|| table(columns, parameters.into_iter().map(row)));
    let content = match (pilot, table) {
        (AnyPilot::Script(script), table) => {
            html!("{}{}", table.unwrap_or_default(), command(script.source()))
        }
        (_, Some(table)) => html!("<p>Of the kind <b>{}</b>.</p>{}", kind, table),
        (_, None) => remark(&format!("The pilot “{kind}” has no parameters.")),
    };
    section(title, content)
}

pub fn goal(goal: &Goal) -> Markup {
    match goal {
        Goal::Script(script) => section("The goal", command(script.source())),
        _ => Markup::default(),
    }
}

pub fn reproduction(subject: Subject, digest: Option<&str>) -> Markup {
    command_and_scenario(subject.command, subject.scenario, digest)
}

pub fn command_and_scenario(line: &str, scenario: &Scenario, digest: Option<&str>) -> Markup {
    let check = digest.map(|digest| remark(&format!("A faithful repeat has the digest {digest}.")));
    let content = html!(
        "{}{}<details><summary>The scenario, as a file</summary><pre>{}</pre></details>",
        command(line),
        check.unwrap_or_default(),
        scenario.to_toml()
    );
    section("Run it again", content)
}
