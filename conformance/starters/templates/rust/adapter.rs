//! Connects your port to `lodestar-ref check`. Only `cluster` needs changing.

#![allow(dead_code)] // A port need not use every field.

use serde_json::{from_value, json, Value};
use std::error::Error;
use std::io::{self, BufRead, Write};

struct Request {
    /// Can be empty, or hold NaN and infinities.
    samples: Vec<Vec<f64>>,
    linkage: String,
    metric: String,
    /// Can be out of range, even negative. None when there is a threshold.
    n_clusters: Option<i64>,
    distance_threshold: Option<f64>,
    /// Edges, in the graph suite.
    connectivity: Option<Vec<[i64; 2]>>,
    compute_full_tree: Option<bool>,
}

/// Row k of `children` creates node n + k, at height `distances[k]`.
struct Clustering {
    children: Vec<[usize; 2]>,
    distances: Vec<f64>,
    labels: Vec<usize>,
    n_clusters: usize,
}

enum NoAnswer {
    /// Your port rejects the input. A panic is a crash.
    Refusal(String),
    /// Your port lacks the feature.
    Unsupported(String),
}

fn cluster(request: &Request) -> Result<Clustering, NoAnswer> {
    // FILL IN: call your port and return a Clustering, or Err(NoAnswer::Refusal(why)).
    Err(NoAnswer::Unsupported(format!("cluster is not filled in for {}", request.linkage)))
}

fn read_sample(value: &Value) -> Result<f64, Box<dyn Error>> {
    match value {
        Value::String(name) => Ok(name.parse()?), // "NaN", "Infinity" or "-Infinity".
        _ => Ok(value.as_f64().ok_or("a sample is not a number")?),
    }
}

fn answer(mut fields: Value) -> Result<Value, Box<dyn Error>> {
    if fields["op"] != "agglomerative" {
        return Ok(json!({ "unsupported": "this adapter only clusters" }));
    }
    let rows: Vec<Vec<Value>> = from_value(fields["samples"].take())?;
    let request = Request {
        samples: rows
            .iter()
            .map(|row| row.iter().map(read_sample).collect())
            .collect::<Result<_, _>>()?,
        linkage: from_value(fields["linkage"].take())?,
        metric: from_value(fields["metric"].take())?,
        n_clusters: from_value(fields["n_clusters"].take())?,
        distance_threshold: from_value(fields["distance_threshold"].take())?,
        connectivity: from_value(fields["connectivity"].take())?,
        compute_full_tree: from_value(fields["compute_full_tree"].take())?,
    };
    Ok(match cluster(&request) {
        Ok(result) => json!({
            "children": result.children,
            "distances": result.distances,
            "labels": result.labels,
            "n_clusters": result.n_clusters,
        }),
        Err(NoAnswer::Refusal(why)) => json!({ "error": why }),
        Err(NoAnswer::Unsupported(why)) => json!({ "unsupported": why }),
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    for line in io::stdin().lock().lines() {
        let mut fields: Value = serde_json::from_str(&line?)?;
        let id = fields["id"].take();
        let mut reply = answer(fields)?;
        reply["id"] = id;
        println!("{reply}");
        io::stdout().flush()?;
    }
    Ok(())
}
