//! A change that would give a better plan, where there is one.

use crate::app::actions::{Action, Edit};
use crate::model::{Api, words};
use crate::report::{Report, Schedule};
use crate::spark::{Formula, MAX_PARTITION_BYTES, OPEN_COST_BYTES};

/// Tasks below this size take longer to start than to run.
const SMALL_TASK: u64 = 8 << 20;

/// What to say, and perhaps a button's label with its action.
pub type Advice = (String, Option<(String, Action)>);

pub fn advice(report: &Report, schedule: &Schedule) -> Option<Advice> {
    let prediction = &report.data.spark.prediction;
    let plan = &report.data.spark.prediction.plan;
    let cores = report.data.call.cores;
    let name = |piece: usize| report.data.tree.short(&prediction.files[plan.pieces[piece].file].input.entry.path);
    let setting = |key: &str, value: &str| {
        let label = say!(plan_advice_set, setting = key.rsplit('.').next().unwrap_or(key), value);
        Some((label, Edit::Setting(key.into(), Some(value.into())).into()))
    };
    let is_frame = matches!(plan.formula, Formula::Frame { .. });
    let telling = |bytes: u64| is_frame || bytes > SMALL_TASK;
    if let Some((&piece, &bytes)) = schedule
        .long_records
        .iter()
        .max_by_key(|(piece, bytes)| (**bytes, **piece))
        .filter(|(_, bytes)| telling(**bytes))
    {
        let size = words::bytes(bytes);
        return Some((say!(plan_advice_long_record, size, file = name(piece)), None));
    }
    let largest = *schedule.files.first()?.first()?;
    let length = plan.pieces[largest].length;
    if !prediction.files[plan.pieces[largest].file].splittable
        && length > plan.split_bytes
        && telling(length)
        && report.data.has_meant_table()
    {
        let text = say!(plan_advice_unsplittable, file = name(largest));
        return Some((
            text,
            Some((say!(plan_advice_open_fixes).into(), Action::OpenFix(Some(crate::app::views::fix::Output::Copy)))),
        ));
    }
    let count = plan.partitions.len() as u64;
    let total = schedule.partition_bytes.iter().sum::<u64>();
    let is_crowded = count > 8 * u64::from(cores) && total / count < SMALL_TASK;
    let crowded = say!(plan_advice_crowded, size = words::bytes(total / count));
    match plan.formula {
        Formula::Frame { max_bytes, .. } if is_crowded && max_bytes < SMALL_TASK => {
            Some((crowded, setting(MAX_PARTITION_BYTES, "128m")))
        }
        Formula::Frame { open_cost, .. } if is_crowded && open_cost > 256 << 10 => {
            Some((crowded, setting(OPEN_COST_BYTES, "128k")))
        }
        Formula::Hadoop { .. }
            if is_crowded && report.data.call.api == Api::TextFile && schedule.files.len() as u64 * 2 > count =>
        {
            Some((
                words::paragraph([crowded.as_str(), say!(plan_advice_frame_packs)]),
                Some((say!(plan_advice_use_text).into(), Edit::Api(Api::Text).into())),
            ))
        }
        Formula::Hadoop { wanted: Some(_), .. }
            if count < cores.into()
                && plan.split_bytes > SMALL_TASK
                && prediction.files[plan.pieces[largest].file].splittable =>
        {
            Some((
                say!(plan_advice_idle_cores).into(),
                Some((
                    say!(plan_advice_set, setting = "minPartitions", value = cores),
                    Edit::MinPartitions(cores).into(),
                )),
            ))
        }
        _ => None,
    }
}
