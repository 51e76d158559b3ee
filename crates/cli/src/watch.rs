//! What happens at the terminal while a search runs: Ctrl-C and the progress line.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use bothways::{Cancel, Observer, Options, Progress};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// A search that ends sooner shows no progress line, which would only flicker.
const QUIET_START: Duration = Duration::from_millis(100);

/// Runs `search` with a progress line, Ctrl-C as cancellation, and a time limit that counts from
/// `began`.
pub fn watched<T>(mut options: Options, began: Instant, search: impl FnOnce(&Options) -> T) -> T {
    let line = io::stderr()
        .is_terminal()
        .then(|| ProgressBar::no_length().with_style(style("{spinner} {wide_msg}")));
    let limits = &mut options.limits;
    limits.cancel = Some(on_interrupt());
    limits.time = limits.time.map(|time| time.saturating_sub(began.elapsed()));
    limits.observer = line.clone().map(|line| {
        Observer::new(move |progress| {
            if progress.elapsed >= QUIET_START {
                line.set_message(describe(progress, began.elapsed()));
                line.tick();
            }
            ControlFlow::Continue(())
        })
    });
    let found = search(&options);
    line.inspect(ProgressBar::finish_and_clear);
    found
}

/// A handle that Ctrl-C or SIGTERM cancels. A Ctrl-C after that ends the process; a SIGTERM does
/// not, since `timeout` sends two at once.
pub fn on_interrupt() -> Cancel {
    let interrupted = Arc::new(AtomicBool::new(false));
    // Without the handlers Ctrl-C still ends the process, so a refusal is no reason to stop.
    let _ = flag::register_conditional_default(SIGINT, Arc::clone(&interrupted))
        .and_then(|_| flag::register(SIGINT, Arc::clone(&interrupted)))
        .and_then(|_| flag::register(SIGTERM, Arc::clone(&interrupted)));
    interrupted.into()
}

pub fn style(template: &'static str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is a constant")
}

fn describe(progress: Progress, elapsed: Duration) -> String {
    let figure = |number: u32| HumanCount(number.into()).to_string();
    let plan = progress.upper_bound.map_or("none yet".to_owned(), figure);
    let (seconds, bound) = (elapsed.as_secs_f64(), figure(progress.lower_bound));
    format!("{seconds:.1} s, lower bound {bound}, best plan {plan} (Ctrl-C stops here)")
}
