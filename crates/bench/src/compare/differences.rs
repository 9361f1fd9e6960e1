//! What differs between two runs, apart from their times.

use crate::saved::{Manifest, ShardRecord};
use crate::views::figures::listed;

/// `all`, or `shard 1/3 and 2/3`.
fn share(manifest: &Manifest) -> String {
    if manifest.missing_shards().next().is_none() {
        return "all".to_owned();
    }
    let name = |shard: &ShardRecord| format!("{}/{}", shard.number, manifest.options.shards);
    let names: Vec<String> = manifest.shards.iter().map(name).collect();
    format!("shard {}", listed(&names))
}

/// A sentence for each difference between two runs that could explain a change of time.
pub(crate) fn differences(old: &Manifest, new: &Manifest) -> Vec<String> {
    let facts = |manifest: &Manifest| {
        let (machine, build) = (&manifest.shards[0].machine, &manifest.build);
        let flags = format!("{} {}", build.profile, build.rustflags);
        let as_given = manifest.options.as_given;
        [
            ("CPU", machine.cpu.clone()),
            ("number of cores", machine.cores.to_string()),
            ("set of CPU features", machine.features.join(" ")),
            ("system", machine.os.clone()),
            ("commit", build.revision()),
            ("compiler", build.rustc.clone()),
            ("build", flags.trim().to_owned()),
            ("choice of --as-given", as_given.to_string()),
            ("share of each corpus", share(manifest)),
        ]
    };
    let changed = facts(old)
        .into_iter()
        .zip(facts(new))
        .filter(|(old, new)| old != new);
    let mut notes: Vec<String> = changed
        .map(|((what, old), (_, new))| format!("The {what} was {old}, and is now {new}."))
        .collect();
    for solver in &old.solvers {
        let (name, was) = (&solver.name, &solver.backend);
        notes.extend(match new.solver(name).map(|now| &now.backend) {
            None => Some(format!("The solver {name} is not in the new run.")),
            Some(now) => {
                (now != was).then(|| format!("{name} ran on {was}, and now runs on {now}."))
            }
        });
        let now = new.solver(name).into_iter().flat_map(|now| &now.files);
        let changed =
            now.filter(|&(file, hash)| solver.files.get(file).is_some_and(|it| it != hash));
        notes.extend(changed.map(|(file, _)| format!("The file {file} of {name} has changed.")));
    }
    for corpus in &old.corpora {
        let name = &corpus.name;
        notes.extend(match new.corpus(name) {
            None => Some(format!("The corpus {name} is not in the new run.")),
            Some(now) => (now.sha256 != corpus.sha256)
                .then(|| format!("The corpus {name} has changed, and is not compared.")),
        });
    }
    notes
}
