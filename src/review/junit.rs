//! JUnit's XML. Only what is new is a failure, and only a gap is an error, as with the exit status.

use oracle::campaign::Status;

use super::{Review, escaped, evidence, heading};

struct Test {
    class: String,
    name: String,
    /// Unless it passes: the element that says how it went, the message, and the details.
    outcome: Option<(&'static str, String, String)>,
}

pub fn junit(review: &Review) -> String {
    let findings = review.findings.iter().map(|&(status, finding)| {
        let details = evidence(finding).into_iter().chain(review.replay_command(finding)).collect();
        let outcome = match status {
            Status::New => Some(("failure", finding.title().into(), details)),
            Status::Fixed => None,
            _ => Some(("skipped", format!("{}: {}", heading(status), finding.title()), details)),
        };
        Test { class: format!("{}.{}", finding.isa, finding.oracle), name: finding.id.clone(), outcome }
    });
    let runs = review.merged.summary.runs.iter().map(|(command, run)| {
        let outcome = (run.tally.executions == 0).then(|| ("skipped", "nothing was checked".into(), String::new()));
        Test { class: format!("{}.{}", run.isa, run.oracle), name: command.clone(), outcome }
    });
    let gaps = review.gaps.iter().map(|gap| Test {
        class: "campaign".into(),
        name: gap.clone(),
        outcome: Some(("error", gap.clone(), String::new())),
    });
    let tests: Vec<_> = findings.chain(gaps).chain(runs).collect();

    let count = |element| tests.iter().filter(|test| test.outcome.as_ref().is_some_and(|it| it.0 == element)).count();
    let [failures, errors, skipped] = ["failure", "error", "skipped"].map(count);
    let counts = format!(r#"name="isadiff" tests="{}" failures="{failures}" errors="{errors}""#, tests.len());
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n<testsuite {counts} skipped=\"{skipped}\">\n"
    );
    for Test { class, name, outcome } in &tests {
        let outcome = outcome.as_ref().map_or_default(|(element, message, details)| {
            format!("<{element} message=\"{}\">{}</{element}>", escaped(message), escaped(details))
        });
        xml += &format!("<testcase classname=\"{}\" name=\"{}\">{outcome}</testcase>\n", escaped(class), escaped(name));
    }
    xml + "</testsuite>\n</testsuites>\n"
}
