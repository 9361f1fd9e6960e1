//! What was run, where and how: all that a sceptic needs to repeat it.

use maud::{Markup, html};

use super::key::Key;
use super::layout::PageSection;
use crate::analysis::Analysis;
use crate::saved::{Manifest, ShardRecord};
use crate::views::conclusion::conditions;
use crate::views::figures::{counted, listed, time};

pub(super) fn section(analysis: &Analysis<'_>, key: Key<'_>) -> PageSection {
    let manifest = &analysis.run.manifest;
    PageSection {
        id: "setup",
        title: "Machine and seed",
        guide: "Times belong to this machine, and ratios travel better. To check them on yours, \
            give this run's folder to “sudoku reproduce”.",
        body: html! {
            div.tiles {
                article.card { h3 { "Run" } (run(analysis)) }
                article.card { h3 { "Solvers" } (solvers(key)) }
                article.card { h3 { "Corpora" } (corpora(manifest)) }
            }
        },
    }
}

fn run(analysis: &Analysis<'_>) -> Markup {
    let manifest = &analysis.run.manifest;
    let (options, build) = (&manifest.options, &manifest.build);
    let first = &manifest.shards[0];
    let models: Vec<&str> = options.models.iter().map(|model| model.name()).collect();
    html! {
        dl {
            @for (label, value) in conditions(analysis) { dt { (label) } dd { (value) } }
            dt { "features" } dd { (first.machine.features.join(" ")) }
            dt { "target" } dd { (build.target) ", " (build.profile) " " (build.rustflags) }
            dt { "models" } dd { (listed(&models)) }
            dt { "budget" } dd {
                (time(options.budget_ns as f64)) ", " (counted(options.threads, "thread", "threads"))
            }
            @if options.shards == 1 {
                dt { "started" } dd { (first.started) }
            } @else {
                @for record in &manifest.shards { (shard(record, options.shards)) }
            }
        }
    }
}

fn shard(shard: &ShardRecord, shards: u32) -> Markup {
    html! {
        dt { "shard " (shard.number) "/" (shards) }
        dd { (shard.started) ", " (shard.machine.cpu) @if !shard.complete { ", incomplete" } }
    }
}

fn solvers(key: Key<'_>) -> Markup {
    html! {
        ul.roll {
            @for solver in key.solvers {
                li {
                    (key.tag_with(solver, &solver.name)) " " small { (solver.backend) }
                    @if let Some(command) = &solver.command { code { (command) } }
                    @for fact in solver.build() { code { (fact) } }
                }
            }
        }
    }
}

fn corpora(manifest: &Manifest) -> Markup {
    html! {
        ul.roll {
            @for corpus in &manifest.corpora {
                li {
                    bdi { (corpus.name) } " "
                    small title=(corpus.sha256) { "SHA-256 " (format!("{:.8}", corpus.sha256)) }
                    @if let Some(path) = corpus.paths.first() { code { (path) } }
                }
            }
        }
    }
}
