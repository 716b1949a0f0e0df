//! Agglomerative clustering with the euclidean metric: one JSON request a line, one reply a line.
use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

enum Json {
    Null,
    Bool,
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(BTreeMap<String, Json>),
}

impl Json {
    fn number(&self) -> Option<f64> {
        match self {
            Json::Number(value) => Some(*value),
            Json::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    fn list(&self) -> Option<&[Json]> {
        match self {
            Json::List(items) => Some(items),
            _ => None,
        }
    }

    fn text(&self) -> Option<&str> {
        match self {
            Json::Text(text) => Some(text),
            _ => None,
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    /// Reads up to the closing quote. Escapes stay as written, so an id can be echoed as it is.
    fn string(&mut self) -> Option<String> {
        let mut end = 0;
        loop {
            match self.rest.as_bytes().get(end)? {
                b'"' => break,
                b'\\' => end += 2,
                _ => end += 1,
            }
        }
        let text = self.rest[..end].to_owned();
        self.rest = &self.rest[end + 1..];
        Some(text)
    }

    fn value(&mut self) -> Option<Json> {
        if self.eat("null") {
            Some(Json::Null)
        } else if self.eat("true") || self.eat("false") {
            Some(Json::Bool)
        } else if self.eat("\"") {
            self.string().map(Json::Text)
        } else if self.eat("[") {
            let mut items = Vec::new();
            while !self.eat("]") {
                items.push(self.value()?);
                self.eat(",");
            }
            Some(Json::List(items))
        } else if self.eat("{") {
            let mut fields = BTreeMap::new();
            while !self.eat("}") {
                let key = self.value()?.text()?.to_owned();
                self.eat(":");
                fields.insert(key, self.value()?);
                self.eat(",");
            }
            fields.retain(|_, value| !matches!(value, Json::Null));
            Some(Json::Object(fields))
        } else {
            let end = self.rest.find(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c))?;
            let (token, rest) = self.rest.split_at(end);
            self.rest = rest;
            token.parse().ok().map(Json::Number)
        }
    }
}

enum Failure {
    Refused(&'static str),
    Unsupported(&'static str),
}
use Failure::{Refused, Unsupported};

type Outcome<T> = Result<T, Failure>;
type Request = BTreeMap<String, Json>;

#[derive(Clone, Copy, PartialEq)]
enum Linkage {
    Ward,
    Complete,
    Average,
    Single,
}

impl Linkage {
    fn update(self, dx: f64, dy: f64, dxy: f64, sizes: [usize; 3]) -> f64 {
        let [nx, ny, ni] = sizes.map(|size| size as f64);
        match self {
            Linkage::Ward => {
                let t = 1.0 / (nx + ny + ni);
                ((ni + nx) * t * dx * dx + (ni + ny) * t * dy * dy - ni * t * dxy * dxy).sqrt()
            }
            Linkage::Complete => dx.max(dy),
            Linkage::Average => (nx * dx + ny * dy) / (nx + ny),
            Linkage::Single => dx.min(dy),
        }
    }
}

enum Stop {
    Count(usize),
    Threshold(f64),
}

struct Merge {
    p: usize,
    q: usize,
    height: f64,
}

fn finite(value: f64) -> Outcome<f64> {
    if value.is_finite() {
        Ok(value)
    } else {
        Err(Refused("a value is not finite"))
    }
}

fn read_samples(request: &Request) -> Outcome<Vec<Vec<f64>>> {
    let rows = request.get("samples").and_then(Json::list).ok_or(Refused("no samples"))?;
    let mut samples: Vec<Vec<f64>> = Vec::new();
    for row in rows {
        let cells = row.list().ok_or(Refused("a sample is not a list"))?;
        let values = cells.iter().map(|cell| finite(cell.number().unwrap_or(f64::NAN)));
        samples.push(values.collect::<Outcome<_>>()?);
    }
    if samples.len() < 2 {
        return Err(Refused("at least two samples are needed"));
    }
    let width = samples[0].len();
    if width == 0 || samples.iter().any(|sample| sample.len() != width) {
        return Err(Refused("rows are empty or differ in length"));
    }
    Ok(samples)
}

fn read_stop(request: &Request, n: usize) -> Outcome<Stop> {
    let number = |key: &str| request.get(key).map(|value| value.number().unwrap_or(f64::NAN));
    match (number("n_clusters"), number("distance_threshold")) {
        (Some(k), None) if k.fract() == 0.0 && k >= 1.0 && k <= n as f64 => Ok(Stop::Count(k as usize)),
        (None, Some(t)) if t.is_finite() && t >= 0.0 => Ok(Stop::Threshold(t)),
        _ => Err(Refused("give one valid n_clusters or distance_threshold")),
    }
}

fn distance(a: &[f64], b: &[f64]) -> Outcome<f64> {
    let squares: f64 = a.iter().zip(b).map(|(x, y)| (x - y) * (x - y)).sum();
    finite(squares.sqrt())
}

fn nn_chain(samples: &[Vec<f64>], linkage: Linkage) -> Outcome<Vec<Merge>> {
    let n = samples.len();
    let mut dist = vec![vec![0.0; n]; n];
    for i in 0..n {
        for j in i + 1..n {
            let d = distance(&samples[i], &samples[j])?;
            dist[i][j] = d;
            dist[j][i] = d;
        }
    }
    let mut size = vec![1usize; n];
    let mut live: Vec<usize> = (0..n).collect();
    let mut chain: Vec<usize> = Vec::new();
    let mut merges = Vec::with_capacity(n - 1);
    while live.len() > 1 {
        if chain.is_empty() {
            chain.push(live[0]);
        }
        let (a, b) = loop {
            let tip = chain[chain.len() - 1];
            let row = &dist[tip];
            let others = live.iter().copied().filter(|&i| i != tip);
            let nearest = others.min_by(|&i, &j| row[i].total_cmp(&row[j])).unwrap();
            match chain[..] {
                [.., before, _] if row[before] <= row[nearest] => break (before, tip),
                _ => chain.push(nearest),
            }
        };
        chain.truncate(chain.len() - 2);
        let (x, y) = (a.min(b), a.max(b));
        let height = dist[x][y];
        merges.push(Merge { p: x, q: y, height });
        live.retain(|&i| i != x);
        for &i in live.iter().filter(|&&i| i != y) {
            let merged = finite(linkage.update(dist[x][i], dist[y][i], height, [size[x], size[y], size[i]]))?;
            dist[y][i] = merged;
            dist[i][y] = merged;
        }
        size[y] += size[x];
    }
    Ok(merges)
}

fn prim(samples: &[Vec<f64>]) -> Outcome<Vec<Merge>> {
    let n = samples.len();
    let mut reach = vec![f64::INFINITY; n];
    let mut outside: Vec<usize> = (1..n).collect();
    let mut edges = Vec::with_capacity(n - 1);
    let mut last = 0;
    while !outside.is_empty() {
        let mut best = 0;
        for (at, &j) in outside.iter().enumerate() {
            reach[j] = reach[j].min(distance(&samples[last], &samples[j])?);
            if reach[j] < reach[outside[best]] {
                best = at;
            }
        }
        let next = outside.remove(best);
        edges.push(Merge { p: last, q: next, height: reach[next] });
        last = next;
    }
    Ok(edges)
}

struct Dendrogram {
    n: usize,
    children: Vec<[usize; 2]>,
    heights: Vec<f64>,
}

fn find(parent: &mut [usize], mut node: usize) -> usize {
    while parent[node] != node {
        parent[node] = parent[parent[node]];
        node = parent[node];
    }
    node
}

fn sift_up(heap: &mut [usize], mut p: usize) {
    while p > 0 && heap[p] > heap[(p - 1) / 2] {
        heap.swap(p, (p - 1) / 2);
        p = (p - 1) / 2;
    }
}

fn replace_top(heap: &mut [usize], node: usize) {
    heap[0] = node;
    let mut p = 0;
    while 2 * p + 1 < heap.len() {
        let mut c = 2 * p + 1;
        if c + 1 < heap.len() && heap[c] <= heap[c + 1] {
            c += 1;
        }
        heap.swap(p, c);
        p = c;
    }
    sift_up(heap, p);
}

impl Dendrogram {
    fn new(mut merges: Vec<Merge>, linkage: Linkage) -> Self {
        let n = merges.len() + 1;
        merges.sort_by(|a, b| a.height.partial_cmp(&b.height).unwrap());
        let mut parent: Vec<usize> = (0..2 * n - 1).collect();
        let mut children = Vec::with_capacity(n - 1);
        for (k, merge) in merges.iter().enumerate() {
            let mut pair = [find(&mut parent, merge.p), find(&mut parent, merge.q)];
            parent[pair[0]] = n + k;
            parent[pair[1]] = n + k;
            if linkage != Linkage::Single {
                pair.sort();
            }
            children.push(pair);
        }
        let heights = merges.iter().map(|merge| merge.height).collect();
        Dendrogram { n, children, heights }
    }

    fn count(&self, stop: Stop) -> usize {
        match stop {
            Stop::Count(k) => k,
            Stop::Threshold(t) => self.n - self.heights.partition_point(|&h| h < t),
        }
    }

    /// The top node of each cluster, in the order of a max-heap's array.
    fn roots(&self, count: usize) -> Vec<usize> {
        let mut heap = vec![2 * self.n - 2];
        for end in 1..count {
            let [left, right] = self.children[heap[0] - self.n];
            heap.push(left);
            sift_up(&mut heap, end);
            replace_top(&mut heap, right);
        }
        heap
    }

    fn labels(&self, roots: &[usize]) -> Vec<usize> {
        let mut labels = vec![0; 2 * self.n - 1];
        for (label, &root) in roots.iter().enumerate() {
            labels[root] = label;
        }
        let kept = self.n - roots.len();
        for k in (0..kept).rev() {
            for child in self.children[k] {
                labels[child] = labels[self.n + k];
            }
        }
        labels.truncate(self.n);
        labels
    }
}

fn show(height: f64) -> String {
    format!("{height:?}")
}

fn answer(request: &Request) -> Outcome<String> {
    const FIELDS: [&str; 7] = ["id", "op", "samples", "linkage", "metric", "n_clusters", "distance_threshold"];
    let text = |key: &str| request.get(key).and_then(Json::text);
    if text("op") != Some("agglomerative") || text("metric") != Some("euclidean") {
        return Err(Unsupported("operation or metric"));
    }
    if request.keys().any(|key| !FIELDS.contains(&key.as_str())) {
        return Err(Unsupported("field"));
    }
    let linkage = match text("linkage") {
        Some("ward") => Linkage::Ward,
        Some("complete") => Linkage::Complete,
        Some("average") => Linkage::Average,
        Some("single") => Linkage::Single,
        _ => return Err(Unsupported("linkage")),
    };
    let samples = read_samples(request)?;
    let stop = read_stop(request, samples.len())?;
    let merges = match linkage {
        Linkage::Single => prim(&samples)?,
        _ => nn_chain(&samples, linkage)?,
    };
    let tree = Dendrogram::new(merges, linkage);
    let count = tree.count(stop);
    let labels = tree.labels(&tree.roots(count));
    let heights: Vec<String> = tree.heights.iter().copied().map(show).collect();
    Ok(format!(
        r#""children":{:?},"distances":[{}],"labels":{:?},"n_clusters":{}"#,
        tree.children,
        heights.join(","),
        labels,
        count
    ))
}

fn main() -> io::Result<()> {
    let mut out = io::stdout().lock();
    for line in io::stdin().lock().lines() {
        let line = line?;
        let Some(Json::Object(request)) = (Parser { rest: &line }).value() else {
            continue;
        };
        let id = request.get("id").and_then(Json::text).unwrap_or("");
        let body = match answer(&request) {
            Ok(fields) => fields,
            Err(Refused(why)) => format!(r#""error":"{why}""#),
            Err(Unsupported(what)) => format!(r#""unsupported":"{what}""#),
        };
        writeln!(out, r#"{{"id":"{id}",{body}}}"#)?;
    }
    Ok(())
}
