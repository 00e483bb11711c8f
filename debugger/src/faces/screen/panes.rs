//! Draws the source, the code, the registers, the calls, memory, the history and the log.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, LineGauge, Paragraph};

use super::{Screen, Speaker};
use crate::engine::Trigger;
use crate::target::{Group, Shown};

const PROMPT: &str = "(isadiff) ";
const KEYS: &str = " → stepi  ← back  Tab completes  Ctrl-D quits ";
const REGISTER_WIDTH: usize = 26;
const ROW_BYTES: usize = 8;
/// Code is listed from the start of its function, unless that is further back than this.
const MAX_LEAD: u64 = 1 << 14;

impl Screen {
    pub(super) fn draw(&mut self, frame: &mut Frame) {
        let [state, history, log, input] =
            Layout::vertical([Fill(3), Length(1), Fill(1), Length(1)]).areas(frame.area());
        let [left, right] = Layout::horizontal([Fill(1), Length(2 * REGISTER_WIDTH as u16 + 2)]).areas(state);
        let source = self.session.target().symbols().source(self.session.pc());
        let lines = source.as_ref().map(|source| self.session.sources.lines(&source.file)).unwrap_or_default();
        let [text, code] = Layout::vertical([if lines.is_empty() { Length(0) } else { Fill(1) }, Fill(1)]).areas(left);
        let [registers, memory, calls] = Layout::vertical([Fill(4), Fill(1), Fill(1)]).areas(right);

        if let Some(source) = source {
            let first = (source.line as usize).saturating_sub(rows(text) / 2).max(1);
            let line =
                |(number, text): (usize, _)| marked(format!("{number:5}  {text}"), number == source.line as usize);
            pane(frame, text, &source.short(), (1..).zip(&*lines).skip(first - 1).map(line));
        }
        let function = self.session.target().symbols().at(self.session.pc()).map_or("code", |symbol| &symbol.name);
        pane(frame, code, function, self.code(rows(code)).into_iter());
        pane(
            frame,
            registers,
            &format!("thread {}", self.session.thread()),
            self.registers(rows(registers)).into_iter(),
        );
        pane(frame, memory, "memory", self.memory());
        let frames = self.session.target().backtrace(self.session.thread()).into_iter().map(|frame| {
            let name = frame.scope.function.unwrap_or_else(|| format!("{:#x}", frame.pc));
            Line::from(vec![
                name.into(),
                frame.scope.source.map(|it| format!("  {}", it.short())).unwrap_or_default().dim(),
            ])
        });
        pane(frame, calls, "calls", frames);

        let (now, frontier) = (self.session.engine.position(), self.session.engine.timeline.frontier());
        let gauge = LineGauge::default().ratio(now as f64 / frontier.max(1) as f64).filled_style(Style::new().cyan());
        let [bar, keys] = Layout::horizontal([Fill(1), Length(KEYS.chars().count() as u16)]).areas(history);
        frame.render_widget(
            gauge.unfilled_style(Style::new().dark_gray()).label(format!(" instruction {now} of {frontier}")),
            bar,
        );
        frame.render_widget(KEYS.dim(), keys);
        frame.render_widget(Paragraph::new(self.log(log.height.into())), log);
        let line = Line::from(vec![PROMPT.cyan(), self.input.as_str().into()]);
        let hidden = (line.width() as u16).saturating_sub(input.width.saturating_sub(1));
        frame.set_cursor_position((line.width() as u16 - hidden, input.y));
        frame.render_widget(Paragraph::new(line).scroll((0, hidden)), input);
    }

    fn code(&self, rows: usize) -> Vec<Line<'static>> {
        let (target, pc) = (self.session.target(), self.session.pc());
        let next = |&address: &u64| address.checked_add(target.instruction(address)?.length);
        let start = target.symbols().extent(pc).map(|code| code.start).filter(|start| pc - start < MAX_LEAD);
        let before: Vec<_> = std::iter::successors(start, next).take_while(|&address| address < pc).collect();
        let addresses = before[before.len().saturating_sub(rows / 2)..]
            .iter()
            .copied()
            .chain(std::iter::successors(Some(pc), next));
        let line = |address: u64| {
            let mut triggers = self.session.engine.points.iter().filter(|it| it.is_enabled).map(|it| &it.trigger);
            let is_breakpoint = triggers.any(|it| matches!(it, Trigger::Addresses(all) if all.contains(&address)));
            let mut line = marked(format!("{address:#x}  {}", target.instruction(address)?.text), address == pc);
            line.spans.insert(0, if is_breakpoint { "● ".red() } else { "  ".into() });
            Some(line)
        };
        addresses.take(rows).map_while(line).collect()
    }

    /// The general ones in two columns. Floats, vectors and flags get a line with their meaning once they change.
    fn registers(&self, rows: usize) -> Vec<Line<'static>> {
        let [now, before] = &self.registers;
        let has_changed = |shown: &Shown| !before.is_empty() && !before.contains(shown);
        let styled =
            |text: String, shown: &Shown| if has_changed(shown) { text.yellow().bold() } else { Span::from(text) };
        let mark = |shown: &Shown| if shown.undefined == 0 { "" } else { "?" };
        let (general, other) = now.split_at(self.session.target().registers(Group::General).len().min(now.len()));
        let is_wide = |shown: &&Shown| {
            shown.meaning.starts_with('[') || shown.bits > u128::from(u64::MAX) || shown.name.len() > 7
        };
        let wide = general.iter().filter(is_wide).chain(other.iter().filter(|shown| has_changed(shown)));
        let wide =
            wide.map(|shown| Line::from(styled(format!("{:6} {}{}", shown.name, shown.meaning, mark(shown)), shown)));
        let mut lines: Vec<_> = wide.collect();

        let mut narrow: Vec<_> = general.iter().filter(|shown| !is_wide(shown)).collect();
        // Where there is no room for all, zeros give way.
        if narrow.len() > 2 * rows.saturating_sub(lines.len()) {
            narrow.retain(|shown| shown.bits != 0 || has_changed(shown));
        }
        let cell = |shown: &&Shown| {
            styled(format!("{:REGISTER_WIDTH$}", format!("{:6} {:#x}{}", shown.name, shown.bits, mark(shown))), shown)
        };
        let height = narrow.len().div_ceil(2);
        lines.splice(..0, (0..height).map(|row| narrow[row..].iter().step_by(height).map(cell).collect()));
        lines
    }

    /// From where `x` last looked, or else from the stack pointer.
    fn memory(&self) -> impl Iterator<Item = Line<'static>> {
        let target = self.session.target();
        let stack = || target.read(self.session.thread(), &target.register("sp").or_else(|| target.register("g0"))?);
        let start = self.session.examined().or_else(|| Some(stack()?.bits.as_u64())).unwrap_or(0);
        (start..u64::MAX).step_by(ROW_BYTES).map_while(|address| {
            let bytes = Some(target.peek(address, ROW_BYTES)).filter(|bytes| !bytes.is_empty())?;
            let digits: String = bytes.iter().map(|byte| format!(" {byte:02x}")).collect();
            let text: String =
                bytes.iter().map(|&byte| if byte.is_ascii_graphic() { byte.into() } else { '.' }).collect();
            Some(Line::from(vec![format!("{address:#x} ").dim(), digits.into(), format!("  {text}").dim()]))
        })
    }

    fn log(&self, rows: usize) -> Vec<Line<'_>> {
        let end = self.log.len().saturating_sub(self.scrolled);
        let lines = self.log.range(end.saturating_sub(rows)..end).map(|(speaker, text)| match speaker {
            Speaker::User => Line::from(vec![PROMPT.dim(), text.as_str().bold()]),
            Speaker::Debugger => text.as_str().into(),
            Speaker::Program => text.as_str().green().into(),
            Speaker::Error => text.as_str().red().into(),
        });
        lines.collect()
    }
}

/// Those within its border.
fn rows(area: Rect) -> usize {
    area.height.saturating_sub(2).into()
}

fn pane<'a>(frame: &mut Frame, area: Rect, title: &str, lines: impl Iterator<Item = Line<'a>>) {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().dark_gray());
    let lines: Vec<_> = lines.take(rows(area)).collect();
    frame.render_widget(Paragraph::new(lines).block(block.title(format!(" {title} ").cyan())), area);
}

fn marked(text: String, is_current: bool) -> Line<'static> {
    if is_current { text.black().on_cyan().into() } else { text.into() }
}
