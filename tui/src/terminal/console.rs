//! The terminal while the program has it: events in, paced frames out.
//!
//! No call here waits on the link for longer than it is told to, and dropping the console gives
//! the terminal back as it was, in a panic too.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use miette::{Context, IntoDiagnostic};
use ratatui::layout::Size;
use ratatui::{Frame, Terminal};

use super::backend::Screen;
use super::event::Report;
use super::input::Parser;
use super::link::{Link, Message};
use super::modes::{self, REPEATED_COLUMN, STATUS_QUERY};
use super::notice::{self, NOTICE_TIME};
use super::pacer::Pacer;
use super::style::{GNU_SCREEN, has_rgb};
use super::{Colors, Event, Limits, Press, Style};

/// What a terminal of unknown size, which says 0x0, is taken to have.
const USUAL_SIZE: Size = Size::new(80, 24);
/// The longest wait for the last replies. After a signal the process must end within a second.
const FAREWELL: Duration = Duration::from_secs(3);
const HASTY_FAREWELL: Duration = Duration::from_millis(600);
/// How often a console in the background looks whether it may draw again.
const BACKGROUND_CHECK: Duration = Duration::from_millis(100);

/// How a terminal is to be used.
#[derive(Clone, Copy)]
pub struct Settings {
    pub style: Style,
    /// Whether the colours are only a guess, which the terminal's answers may improve on.
    pub colors_are_guessed: bool,
    pub limits: Limits,
    /// Of a larger terminal only this much is used.
    pub largest: Size,
    /// Whether Ctrl-Z stops the process.
    pub suspends: bool,
}

impl Settings {
    /// The part of the terminal that a console uses, if it tells of this size.
    pub fn fit(&self, size: Option<(u16, u16)>) -> Size {
        match size {
            Some((width @ 1.., height @ 1..)) => {
                Size::new(width.min(self.largest.width), height.min(self.largest.height))
            }
            _ => USUAL_SIZE,
        }
    }
}

pub struct Console {
    settings: Settings,
    terminal: Terminal<Screen>,
    parser: Parser,
    pacer: Pacer,
    link: Box<dyn Link>,
    inbox: Receiver<Message>,
    events: VecDeque<Event>,
    /// The pieces of output that the system has not taken yet.
    unwritten: usize,
    /// Whether the terminal is in our modes.
    entered: bool,
    /// How long the last replies are worth waiting for.
    farewell: Duration,
    releases: bool,
    /// When the notice on the colours goes, if it is on the screen.
    notice: Option<Instant>,
}

impl Console {
    /// Takes over the terminal at the end of a link.
    pub fn open(
        settings: Settings,
        link: impl Link + 'static,
        inbox: Receiver<Message>,
    ) -> miette::Result<Self> {
        let Ok(terminal) = Terminal::new(Screen::new(settings.style, settings.fit(link.size())));
        let mut console = Self {
            settings,
            terminal,
            parser: Parser::default(),
            pacer: Pacer::new(settings.limits, Instant::now()),
            link: Box::new(link),
            inbox,
            events: VecDeque::new(),
            unwritten: 0,
            entered: false,
            farewell: FAREWELL,
            releases: false,
            notice: None,
        };
        console.enter().into_diagnostic().wrap_err("cannot take over the terminal")?;
        Ok(console)
    }

    /// The part of the terminal that is used.
    pub fn size(&self) -> Size {
        self.settings.fit(self.link.size())
    }

    /// Whether the terminal tells when keys come up.
    pub fn reports_releases(&self) -> bool {
        self.releases
    }

    /// The colours in use. After a change, the screen has to be drawn again as on a resize.
    pub fn colors(&self) -> Colors {
        self.settings.style.colors
    }

    /// Whether more frames would improve the screen, even of the same picture.
    pub fn is_rough(&self) -> bool {
        !self.terminal.backend().is_exact() || self.notice.is_some_and(|end| Instant::now() >= end)
    }

    /// When the link can take a frame. Ask again after every wait.
    pub fn next_frame(&mut self, now: Instant) -> Instant {
        if !self.entered || self.unwritten > 0 {
            return now + BACKGROUND_CHECK;
        }
        if self.pacer.expire(now) {
            self.send(Vec::new());
        }
        self.pacer.next_frame(now)
    }

    /// Draws a frame, and sends as much of it as the link has room for.
    pub fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) {
        let now = Instant::now();
        let (wanted, spared) = (self.settings.limits.fps, self.link.most_fps());
        self.pacer.limit_fps(wanted.min(spared));
        self.terminal.backend_mut().hurries = spared < wanted;
        self.pacer.begin(now);
        self.terminal.backend_mut().budget = self.pacer.budget(now);
        self.notice.take_if(|end| now >= *end);
        let Ok(_) = self.terminal.draw(|frame| {
            render(frame);
            if self.notice.is_some() {
                notice::draw(frame.buffer_mut(), self.settings.style.colors);
            }
        });
        let bytes = self.terminal.backend_mut().take_output();
        if !bytes.is_empty() {
            self.send(bytes);
        }
    }

    /// The next event. `None` comes at the deadline, or sooner if the link's state has changed.
    pub fn wait(&mut self, deadline: Instant) -> Option<Event> {
        if self.events.is_empty() {
            let notice = self.notice.filter(|&end| end > Instant::now());
            let deadline =
                self.parser.deadline().into_iter().chain(notice).fold(deadline, Instant::min);
            let mut timeout = deadline.saturating_duration_since(Instant::now());
            while self.events.is_empty()
                && let Ok(message) = self.inbox.recv_timeout(timeout)
            {
                self.receive(message);
                timeout = Duration::ZERO;
            }
            self.events.extend(self.parser.expire(Instant::now()));
        }
        let event =
            self.link.has_ended().then_some(Event::Quit).or_else(|| self.events.pop_front());
        match event {
            Some(Event::Key(Press::Ctrl('c'))) => return Some(Event::Quit),
            Some(Event::Key(Press::Ctrl('z'))) => self.suspend(),
            Some(Event::Key(Press::Ctrl('t'))) => {
                self.settings.colors_are_guessed = false;
                self.notice = Some(Instant::now() + NOTICE_TIME);
                self.set_colors(self.colors().next());
                return self.wait(deadline);
            }
            Some(Event::Key(Press::Ctrl('l')) | Event::Resize) => {
                self.start_over();
                return Some(Event::Resize);
            }
            Some(Event::Quit) => self.farewell = self.farewell.min(HASTY_FAREWELL),
            None if !self.entered && self.link.is_foreground() => {
                return Some(self.enter().map_or(Event::Quit, |()| Event::Resize));
            }
            _ => {}
        }
        event
    }

    fn receive(&mut self, message: Message) {
        match message {
            Message::Bytes(bytes, at) => {
                for report in self.parser.feed(&bytes, at) {
                    match report {
                        Report::Event(event) => self.receive(Message::Event(event)),
                        Report::Status => self.pacer.answered(at),
                        Report::Column(column) => {
                            self.terminal.backend_mut().repeats = column == REPEATED_COLUMN;
                        }
                        Report::ReportsReleases => self.releases = true,
                        Report::Name(name) => self.recognize(&name),
                        Report::Model(GNU_SCREEN) => self.guess(Colors::Indexed),
                        Report::Model(_) => {}
                    }
                }
            }
            Message::Event(event) => {
                self.releases |= matches!(event, Event::Release(_));
                self.events.push_back(event);
            }
            Message::Wake => {}
            Message::Written => self.unwritten -= 1,
            Message::Hangup => {
                self.farewell = Duration::ZERO;
                self.events.push_back(Event::Quit);
            }
            Message::Suspend => self.events.push_back(Event::Key(Press::Ctrl('z'))),
            // Whoever had the terminal meanwhile may have changed its modes.
            Message::Continued => self.entered = false,
        }
    }

    fn recognize(&mut self, name: &str) {
        self.terminal.backend_mut().spills = name.starts_with("XTerm(");
        if has_rgb(name) {
            self.guess(Colors::True);
        }
    }

    /// Settles whether the terminal has RGB. Fewer colours than 256 are never a guess.
    fn guess(&mut self, colors: Colors) {
        let Settings { style, colors_are_guessed, .. } = self.settings;
        let is_open = colors_are_guessed && matches!(style.colors, Colors::True | Colors::Indexed);
        if is_open && colors != style.colors {
            self.set_colors(colors);
        }
    }

    fn set_colors(&mut self, colors: Colors) {
        self.settings.style.colors = colors;
        self.terminal.backend_mut().set_colors(colors);
        self.events.push_front(Event::Resize);
    }

    fn send(&mut self, mut bytes: Vec<u8>) {
        if self.link.hears_replies() {
            self.pacer.sent(bytes.len(), Instant::now());
            bytes.extend(STATUS_QUERY.as_bytes());
        }
        self.unwritten += usize::from(self.link.send(bytes));
    }

    fn enter(&mut self) -> io::Result<()> {
        self.link.take()?;
        self.entered = true;
        self.send(modes::enter(self.link.hears_replies(), self.settings.style.unicode).into());
        self.start_over();
        Ok(())
    }

    /// Forgets what is on the screen, and takes its present size.
    fn start_over(&mut self) {
        let size = self.size();
        self.pacer.resize(u32::from(size.width) * u32::from(size.height));
        self.terminal.backend_mut().reset(size);
        let Ok(()) = self.terminal.resize(size.into());
    }

    fn leave(&mut self) {
        if !std::mem::take(&mut self.entered) {
            return;
        }
        // Replies come in order, so after the one to this query nothing more is on its way.
        self.send(modes::leave(self.link.hears_replies()).into());
        let start = Instant::now();
        let mut heard = start;
        while let Some(patience) = match self.unwritten {
            0 => self.pacer.owed(Instant::now()),
            _ => Some(HASTY_FAREWELL),
        } {
            let deadline = (heard + patience).min(start + self.farewell);
            let Some(left) = deadline.checked_duration_since(Instant::now()) else { break };
            let Ok(message) = self.inbox.recv_timeout(left) else { break };
            self.receive(message);
            heard = Instant::now();
        }
        self.events.retain(|event| *event == Event::Quit);
        self.link.release();
    }

    fn suspend(&mut self) {
        if self.settings.suspends && self.link.has_job_control() {
            self.leave();
            self.link.stop();
            self.events.push_back(Event::FocusLost);
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.leave();
    }
}
