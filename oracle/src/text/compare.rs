//! What a tool's answer says about an encoding.

use decoders::text::printable;
use decoders::{Form, Insn, Options, assemble};

use super::protocol::{Answer, Question};
use super::{Dialect, Difference, Verdict};

/// The most characters of a tool's answer that are kept.
const MAX_ANSWER: usize = 200;

pub(super) fn judge<I: Dialect>(question: &Question, answer: &Answer, assembles: bool, syntax: usize) -> Verdict {
    let what = match (answer, &question.decoded) {
        (Answer::NotAsked, _) => return Verdict::Unsupported,
        (Answer::Crash(_), _) => Some(Difference::Crash),
        (Answer::Hang, _) => Some(Difference::Hang),
        (Answer::Refused(_), Err(_)) => None,
        (Answer::Refused(_) | Answer::Text { .. }, _) if assembles => Some(Difference::Encoding),
        (Answer::Refused(_), Ok(ours)) if I::may_be_refused(ours, question.bytes) => return Verdict::Permitted,
        (Answer::Refused(_), Ok(_)) => Some(Difference::Validity),
        (Answer::Text { text, .. }, Err(_)) if I::names_illegal(question.bytes, text) => None,
        (Answer::Text { text, .. }, _) if I::is_foreign(question.bytes, text) => return Verdict::Unsupported,
        (Answer::Text { text, .. }, Err(_)) if forms_named::<I>(text).is_empty() => {
            return Verdict::Unsupported;
        }
        (Answer::Text { length: Some(length), .. }, _) if *length != question.bytes.len() => Some(Difference::Length),
        (Answer::Text { .. } | Answer::Bytes(_), Err(_)) => Some(Difference::Validity),
        (Answer::Text { text, .. }, Ok(ours)) => text_difference::<I>(ours, text, syntax),
        (Answer::Bytes(bytes), Ok(ours)) => match sole_instruction::<I>(bytes) {
            Some(theirs) if !I::same(ours, &theirs) => Some(Difference::Encoding),
            Some(theirs) => (!I::HAS_SYNONYMS && theirs.length() > ours.length()).then_some(Difference::Length),
            None => Some(Difference::Encoding),
        },
    };
    let Some(what) = what else { return Verdict::Agree };
    let ours = question.text::<I>(syntax);
    let theirs = describe::<I>(answer).split_whitespace().collect::<Vec<_>>().join(" ");
    Verdict::Differs { what, ours, theirs: printable(&theirs).chars().take(MAX_ANSWER).collect() }
}

fn text_difference<I: Dialect>(ours: &Insn, text: &str, syntax: usize) -> Option<Difference> {
    let assembled = assemble::<I>(&I::respell(text), &Options { syntax, ..Options::default() }).ok();
    match assembled.and_then(|assembled| sole_instruction::<I>(&assembled.code)) {
        // A short instruction may be printed as what it stands for, but not a long one as a short one.
        Some(theirs) if I::same(ours, &theirs) => {
            (!I::HAS_SYNONYMS && theirs.length() < ours.length()).then_some(Difference::Length)
        }
        _ => {
            let forms = [ours.form.id, I::expand(ours).form.id];
            let is_named = forms_named::<I>(text).iter().any(|form| forms.contains(&form.id));
            Some(if is_named { Difference::Operands } else { Difference::Mnemonic })
        }
    }
}

/// The forms of the mnemonic in `text`, which may follow prefixes.
fn forms_named<I: Dialect>(text: &str) -> Vec<&'static Form> {
    text.split_whitespace().map(I::forms_named).find(|forms| !forms.is_empty()).unwrap_or_default()
}

/// The instruction that an assembler would give as `bytes`.
fn sole_instruction<I: Dialect>(bytes: &[u8]) -> Option<Insn> {
    I::decode(bytes)
        .ok()
        .filter(|insn| if I::HAS_SYNONYMS { insn.length() == bytes.len() } else { I::is_usual(insn, bytes) })
}

pub(super) fn describe<I: Dialect>(answer: &Answer) -> String {
    match answer {
        Answer::Text { text, .. } | Answer::Refused(text) => text.clone(),
        Answer::Bytes(bytes) => {
            let listing = decoders::listing::<I>(&bytes[..bytes.len().min(MAX_ANSWER)]);
            format!("{} ({})", hex::encode(bytes), listing.trim_end().replace('\n', "; "))
        }
        Answer::Crash(status) => format!("ended without an answer ({status})"),
        Answer::Hang | Answer::NotAsked => "no answer in time".into(),
    }
}
