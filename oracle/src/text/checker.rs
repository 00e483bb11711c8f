//! A tool that has been probed for what it is and what it knows.

use std::ffi::{OsStr, OsString};
use std::marker::PhantomData;

use anyhow::{Context, bail, ensure};
use decoders::text::printable;
use decoders::{Form, Random};
use rand::SeedableRng;
use rustc_hash::FxHashMap;

use super::compare::{describe, judge};
use super::protocol::{Answer, Protocol, Question};
use super::session::Session;
use super::{Dialect, Tool, Verdict, llvm};

/// The most encodings that a tool gets at once, which bounds memory and the search for a crash.
const BATCH: usize = 1 << 15;
/// Of each form in the probe.
const SAMPLES: usize = 2;

/// A clone has processes of its own, and starts them when it needs them.
#[derive(Clone)]
pub struct Checker<I> {
    name: String,
    /// The ways in which the tool is asked, the disassembler first.
    sessions: Vec<Session>,
    /// By form.
    supported: Vec<bool>,
    isa: PhantomData<I>,
}

impl<I: Dialect> Checker<I> {
    pub fn open(tool: &Tool) -> anyhow::Result<Self> {
        let session = |protocol, syntax, program: &OsStr, arguments: &[&str]| {
            let command = [program].into_iter().chain(arguments.iter().map(OsStr::new));
            Session::new(protocol, syntax, command.map(OsString::from).collect())
        };
        let syntaxes = [&[][..]].into_iter().chain(I::SECOND_SYNTAX.map(|(arguments, _)| arguments)).enumerate();
        let (name, sessions) = match tool {
            Tool::Capstone => {
                let (program, arguments) = (std::env::current_exe()?, ["serve", "capstone", "--isa", I::NAME]);
                let sessions =
                    syntaxes.map(|(syntax, _)| session(Protocol::Capstone, syntax, program.as_ref(), &arguments));
                ("capstone".into(), sessions.collect())
            }
            Tool::LlvmMc => {
                let program = llvm::find()?;
                let ways = [(Protocol::LlvmDisassembler, "--disassemble"), (Protocol::LlvmAssembler, "--assemble")];
                let sessions = syntaxes.flat_map(|(syntax, further)| {
                    ways.map(|(protocol, action)| {
                        let arguments = [I::LLVM_ARGUMENTS, further, &[action, "--show-encoding"]].concat();
                        session(protocol, syntax, program.as_ref(), &arguments)
                    })
                });
                ("llvm-mc".into(), sessions.collect())
            }
            Tool::Command(command) => {
                let ways = [Protocol::LineDisassembler, Protocol::LineAssembler];
                let sessions = ways.map(|protocol| session(protocol, 0, "sh".as_ref(), &["-c", command]));
                (format!("cmd:{}", printable(command)), sessions.into())
            }
        };
        let mut checker = Self { name, sessions, supported: Vec::new(), isa: PhantomData };
        checker.probe(matches!(tool, Tool::Command(_))).with_context(|| format!("cannot use {}", checker.name))?;
        Ok(checker)
    }

    /// Whether the tool knows the extensions of `form`. If so, any fault in `form` is a mismatch.
    pub fn supports(&self, form: &Form) -> bool {
        self.supported[form.id.index()]
    }

    /// A verdict for each encoding, which is the bytes of one instruction, valid or not.
    pub fn check(&mut self, encodings: &[&[u8]]) -> anyhow::Result<Vec<Verdict>> {
        let mut verdicts = vec![Verdict::Unsupported; encodings.len()];
        for (encodings, verdicts) in encodings.chunks(BATCH).zip(verdicts.chunks_mut(BATCH)) {
            let questions: Vec<_> = encodings.iter().map(|bytes| Question::new::<I>(bytes)).collect();
            for session in &mut self.sessions {
                let (assembles, is_llvm) = (session.protocol.assembles(), session.protocol == Protocol::LlvmAssembler);
                let is_open = |(question, verdict): &(&Question, &mut Verdict)| {
                    !matches!(verdict, Verdict::Differs { .. } | Verdict::Permitted)
                        && question.decoded.map_or(!assembles, |insn| {
                            self.supported[insn.form.id.index()] && (!is_llvm || I::llvm_assembles(&insn))
                        })
                };
                let (asked, verdicts): (Vec<_>, Vec<_>) = questions.iter().zip(&mut *verdicts).filter(is_open).unzip();
                let answers = session.ask::<I>(&asked).with_context(|| format!("{} failed", self.name))?;
                for ((question, answer), verdict) in asked.iter().zip(&answers).zip(verdicts) {
                    match judge::<I>(question, answer, assembles, session.syntax) {
                        Verdict::Unsupported => {}
                        judged => *verdict = judged,
                    }
                }
            }
        }
        Ok(verdicts)
    }

    /// Finds the extensions that the tool knows, and for a user's command which of the sessions it speaks.
    fn probe(&mut self, is_command: bool) -> anyhow::Result<()> {
        let mut random = Random::seed_from_u64(0);
        let mut samples = vec![Vec::new(); SAMPLES * I::forms().len()];
        for (bytes, form) in samples.iter_mut().zip(I::forms().iter().cycle()) {
            I::encode(&I::sample(form, &mut random), bytes)?;
        }
        let questions: Vec<_> = samples.iter().map(|bytes| Question::new::<I>(bytes)).collect();
        let questions: Vec<_> = questions.iter().collect();

        let mut failures = Vec::new();
        for index in 0..if is_command { self.sessions.len() } else { 1 } {
            match understood::<I>(&mut self.sessions[index], &questions)? {
                Ok(answers) => {
                    if is_command {
                        self.sessions = vec![self.sessions.swap_remove(index)];
                    }
                    self.supported = supported(I::forms(), &answers);
                    ensure!(self.supported.contains(&true), "it refuses most instructions of every extension");
                    return Ok(());
                }
                Err(failure) => failures.push(failure),
            }
        }
        bail!("it neither disassembles nor assembles {} a line at a time: {}", I::NAME, failures.join("; "))
    }
}

/// The answers to `questions` if any is right, or else an example of what the tool said.
fn understood<I: Dialect>(
    session: &mut Session,
    questions: &[&Question],
) -> anyhow::Result<Result<Vec<Answer>, String>> {
    let assembles = session.protocol.assembles();
    // A tool that dies of everything is found out at once, not question by question.
    let mut answers = session.ask::<I>(&questions[..1])?;
    let is_alive = |answers: &[Answer]| !matches!(answers, [Answer::Crash(_) | Answer::Hang]);
    if is_alive(&answers) || is_alive(&session.ask::<I>(&questions[2..3])?) {
        answers = session.ask::<I>(questions)?;
    }
    if questions
        .iter()
        .zip(&answers)
        .any(|(question, answer)| judge::<I>(question, answer, assembles, 0) == Verdict::Agree)
    {
        return Ok(Ok(answers));
    }
    let asked = if assembles { questions[0].text::<I>(0) } else { hex::encode(questions[0].bytes) };
    Ok(Err(format!("to `{asked}` it gave {}", decoders::text::quoted(&describe::<I>(&answers[0])))))
}

/// For each form, whether the tool takes most forms of every extension that it needs.
fn supported(forms: &[Form], answers: &[Answer]) -> Vec<bool> {
    let mut majority = FxHashMap::<&str, i32>::default();
    for form in forms {
        let mut answers = answers.iter().skip(form.id.index()).step_by(forms.len());
        let taken = answers.any(|answer| !matches!(answer, Answer::Refused(_)));
        *majority.entry(form.extensions[0]).or_default() += if taken { 1 } else { -1 };
    }
    let is_known = |extension| majority.get(extension).is_some_and(|&votes| votes > 0);
    forms.iter().map(|form| form.extensions.iter().all(is_known)).collect()
}
