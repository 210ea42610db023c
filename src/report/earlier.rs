//! The good drops that a request holds its files against.

use super::Request;
use crate::dataset::{self, Dataset, Depth, Role, TablePlan, Takes, Tree};
use crate::model::{Api, ReadCall};
use crate::scan::fastpath::Surveyor;
use crate::source::Disk;
use crate::spark::Terms;
use crate::work::Memo;

/// Their table as meant. Unless the request's recipe expects something, theirs is as `dryread init` would write it.
pub fn read(request: &Request, tree: Tree, drop: &Dataset, disk: &mut Disk, memo: &mut Memo) -> Dataset {
    let is_delta = tree.snapshot().is_some();
    let call = if is_delta { ReadCall { api: Api::Delta, ..call_for(request) } } else { call_for(request) };
    let most = request.access.most_bytes();
    let depth = Depth::Whole { left: most.saturating_sub(drop.tree.remote_bytes()), most };

    let surveyor = Surveyor::new(Terms::of(&call, disk, memo), request.abridging, memo);
    let mut items =
        dataset::take_inventory(&tree, |node| node.is_wanted, &call, &request.overrides, surveyor, depth, memo);
    // A drop may lie in the table's folder already, and must not teach what to expect of itself.
    let own = drop.places();
    let may_have_rows = |role: &Role| {
        matches!(role, Role::Table(_))
            || (drop.row_tag().is_some() && *role == Role::Foreign(crate::meant::ForeignKind::Xml))
    };
    if items.iter().any(|item| may_have_rows(&item.role) && !own.contains(&item.place())) {
        items.iter_mut().filter(|item| own.contains(&item.place())).for_each(|item| item.role = Role::Excluded);
    }
    let mut data = Dataset::new(call, tree, items);
    if !is_delta {
        request.assume_api(&mut data, true, memo);
    }
    data.meant = TablePlan::combine(&data, true, memo);
    data.find_tables(&request.recipe, memo);
    if request.recipe.expect.is_empty() {
        data.shape(&request.recipe, Some(&Takes { suggestions: true, ..request.takes.clone() }), memo);
        if !memo.wants_more() {
            data.learn(memo);
        }
    } else {
        data.shape(&request.recipe, None, memo);
        data.gather_figures(memo);
    }
    data
}

/// `None` if the request names none.
pub fn list(request: &Request, disk: &mut Disk, memo: &mut Memo) -> Option<Tree> {
    let call = (!request.against.is_empty()).then(|| call_for(request))?;
    let mut tree = Tree::list(&call, disk);
    // Whatever format the drop has, the table that it joins may be one of Delta.
    tree.follow_delta_log(&ReadCall { api: Api::Parquet, ..call }, false, disk, memo);
    Some(tree)
}

fn call_for(request: &Request) -> ReadCall {
    ReadCall { paths: request.against.clone(), ..request.call.clone() }
}
