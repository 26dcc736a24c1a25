//! The Markdown tables.

/// What Aura must reach beside one peer.
#[derive(Clone, Copy)]
pub enum Target {
    /// At most this many times the peer's figure.
    Within(f64),
    /// At least this many times faster than the peer.
    Faster(f64),
    /// At least this share of the peer's speed.
    Share(f64),
}

impl Target {
    fn judge(self, peer: &str, aura: f64, theirs: f64) -> [String; 3] {
        let (ratio, bound, words, met) = match self {
            Self::Within(most) => (aura / theirs, most, format!("× {peer}"), aura <= theirs * most),
            Self::Faster(least) => (theirs / aura, least, format!("× faster than {peer}"), aura * least <= theirs),
            Self::Share(least) => (theirs / aura, least, format!("of the {peer}"), aura * least <= theirs),
        };
        let sign = if matches!(self, Self::Within(_)) { '≤' } else { '≥' };
        [format!("{} {words}", digits(ratio)), format!("{sign} {bound}"), if met { "met" } else { "MISSED" }.into()]
    }
}

/// A table whose first column of figures is Aura's.
pub struct Table<const N: usize> {
    peers: [&'static str; N],
    /// The peer that a row with no target is compared with.
    baseline: &'static str,
}

impl<const N: usize> Table<N> {
    pub fn new(title: &str, peers: [&'static str; N], baseline: &'static str) -> Self {
        println!("\n## {title}\n\n| Case | {} | Ratio | Target | Result |", peers.join(" | "));
        println!("|---|{}---|---|---|", "--:|".repeat(N));
        Self::continued(peers, baseline)
    }

    /// For more rows of a table that another process has begun.
    pub fn continued(peers: [&'static str; N], baseline: &'static str) -> Self {
        Self { peers, baseline }
    }

    /// A row of nanoseconds. A peer that was left out at this size has `None`.
    pub fn times(&self, case: &str, figures: [Option<f64>; N], targets: &[(&str, Target)]) {
        self.row(case, figures, time, targets);
    }

    pub fn row(&self, case: &str, figures: [Option<f64>; N], show: fn(f64) -> String, targets: &[(&str, Target)]) {
        let of = |peer| self.peers.iter().position(|name| *name == peer).and_then(|column| figures[column]);
        let aura = figures[0].expect("Aura runs every case");
        let judge = |&(peer, target): &(_, Target)| target.judge(peer, aura, of(peer).expect("a target's peer ran"));
        let mut verdicts: Vec<_> = targets.iter().map(judge).collect();
        if verdicts.is_empty() {
            let ratio = of(self.baseline).map(|theirs| format!("{} × {}", digits(aura / theirs), self.baseline));
            verdicts.push([ratio.unwrap_or_default(), String::new(), String::new()]);
        }
        let verdicts = [0, 1, 2].map(|part| verdicts.iter().map(|each| &*each[part]).collect::<Vec<_>>().join("; "));
        let figures = figures.map(|figure| figure.map_or("-".into(), show));
        println!("| {case} | {} | {} |", figures.join(" | "), verdicts.join(" | "));
    }
}

/// Three significant digits, or all those before the point.
pub fn digits(value: f64) -> String {
    let decimals = [100.0, 10.0, 0.1].iter().filter(|&&bound| value < bound).count();
    format!("{value:.decimals$}")
}

fn time(ns: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| ns >= size).unwrap_or((1.0, "ns"));
    format!("{} {unit}", digits(ns / size))
}

/// With a comma before the thousands. No count here reaches a million.
pub fn count(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", count / 1000, count % 1000) }
}
