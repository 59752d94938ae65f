//! What a terminal can show: how many colours, and which characters.
//!
//! Without evidence the answer is 256 colours, because SSH drops `COLORTERM` and a terminal that
//! lacks RGB garbles it. The name that a terminal gives when it is asked is such evidence.

use clap::ValueEnum;

/// How colours are sent: as RGB, as xterm's 256, by the codes 30 to 37 and 90 to 97, or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Colors {
    #[value(name = "truecolor", aliases = ["true", "24bit", "24", "rgb"])]
    True,
    #[value(name = "256")]
    Indexed,
    #[value(name = "16")]
    Basic,
    #[value(name = "mono", aliases = ["none", "never", "off"])]
    Mono,
}

impl Colors {
    /// The mode with fewer colours, or after the last the first.
    pub fn next(self) -> Self {
        match self {
            Self::True => Self::Indexed,
            Self::Indexed => Self::Basic,
            Self::Basic => Self::Mono,
            Self::Mono => Self::True,
        }
    }
}

/// The means that a picture is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub colors: Colors,
    /// Whether the terminal takes UTF-8. If not, it gets ASCII.
    pub unicode: bool,
}

impl Style {
    /// The style that a flag asks for, or else the environment.
    pub fn detect(flag: Option<Colors>, variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| {
            variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase())
        };
        // GNU screen passes on the variables of the terminal around it, but not its RGB.
        let in_screen =
            set("STY").is_some() || set("TERM").is_some_and(|term| term.starts_with("screen"));
        let colors = flag
            .or_else(|| set("NO_COLOR").map(|_| Colors::Mono))
            .or_else(|| {
                let claims_rgb = matches!(set("COLORTERM").as_deref(), Some("truecolor" | "24bit"));
                let colors = if claims_rgb { Colors::True } else { colors_of(&set("TERM")?) };
                Some(colors).filter(|&colors| !(in_screen && colors == Colors::True))
            })
            .unwrap_or(Colors::Indexed);
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        let unicode = locale.map_or(cfg!(windows), |name| name.replace('-', "").contains("utf8"));
        Self { colors, unicode }
    }
}

/// Terminals that have RGB, and are the only ones to put their name into `TERM`.
const RGB_TERMS: [&str; 5] = ["alacritty", "foot", "ghostty", "kitty", "wezterm"];

/// Terminals that have RGB in every version that answers the question for its name. tmux takes
/// RGB whatever terminal is around it, and finds the nearest colours for one that has none.
const RGB_ANSWERS: [&str; 6] = ["iterm2", "konsole", "mintty", "tmux", "vte", "xterm"];

/// The model that GNU screen says it is: the code of `S`.
pub const GNU_SCREEN: u32 = 83;

/// Whether a terminal that gives this name and version, such as `XTerm(379)`, has RGB.
pub fn has_rgb(answer: &str) -> bool {
    let answer = answer.to_lowercase();
    RGB_TERMS.iter().chain(&RGB_ANSWERS).any(|name| answer.starts_with(name))
}

/// What the value of `TERM` proves.
fn colors_of(term: &str) -> Colors {
    let has = |parts: &[&str]| parts.iter().any(|part| term.contains(part));
    let family = term.split(['-', '.']).next().unwrap_or(term);
    if has(&["direct", "truecolor"]) || has(&RGB_TERMS) {
        Colors::True
    } else if has(&["256"]) {
        Colors::Indexed
    } else if has(&["mono"]) || ["dumb", "vt100", "vt102", "vt220", "vt320"].contains(&family) {
        Colors::Mono
    } else if has(&["-color", "16color", "8color"]) || ["linux", "ansi", "cons25"].contains(&family)
    {
        Colors::Basic
    } else {
        Colors::Indexed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(flag: Option<Colors>, environment: &str) -> Style {
        Style::detect(flag, |name| {
            let mut pairs = environment.split_whitespace().filter_map(|pair| pair.split_once('='));
            pairs.find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())
        })
    }

    #[test]
    fn the_flag_outranks_no_color_which_outranks_colorterm_which_outranks_term() {
        let all = "NO_COLOR=1 COLORTERM=truecolor TERM=linux";
        assert_eq!(detect(Some(Colors::Indexed), all).colors, Colors::Indexed);
        for (environment, colors) in [
            (all, Colors::Mono),
            ("NO_COLOR= COLORTERM=truecolor TERM=linux", Colors::True),
            ("COLORTERM=yes TERM=linux", Colors::Basic),
            ("TERM=xterm-direct", Colors::True),
            ("TERM=xterm-16color", Colors::Basic),
            ("TERM=vt100", Colors::Mono),
            ("TERM=tmux-256color", Colors::Indexed),
            ("COLORTERM=truecolor TERM=screen", Colors::Indexed),
            ("COLORTERM=truecolor TERM=xterm-256color STY=7.pts-0.host", Colors::Indexed),
            ("TERM=screen.xterm-kitty", Colors::Indexed),
            ("TERM=xterm", Colors::Indexed),
            ("", Colors::Indexed),
        ] {
            assert_eq!(detect(None, environment).colors, colors, "{environment}");
        }
    }

    #[test]
    fn the_first_locale_variable_that_is_set_decides_on_utf8() {
        assert!(detect(None, "LANG=fr_FR.UTF-8").unicode);
        assert!(detect(None, "LC_ALL= LC_CTYPE=C.utf8 LANG=C").unicode);
        assert!(!detect(None, "LC_ALL=C LANG=en_US.UTF-8").unicode);
    }
}
