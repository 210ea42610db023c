//! What both stores share, on a client in memory. `tests/conformance/stores.py` has the real servers.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use futures::FutureExt;

use super::*;

#[derive(Default)]
struct InMemory {
    bytes: Bytes,
    problem: Mutex<Option<RemoteProblem>>,
    requests: AtomicU64,
    sent: AtomicU64,
}

impl Client for InMemory {
    fn stat<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Answer<Option<Stat>>> {
        async { Ok(Some(Stat { size: self.bytes.len() as u64, ..Stat::bare(EntryKind::File) })) }.boxed()
    }

    fn list<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Answer<Listing>> {
        async { panic!("a planned panic") }.boxed()
    }

    fn read<'a>(&'a self, _: &'a ListedFile, range: Range<u64>) -> BoxFuture<'a, Answer<Vec<Bytes>>> {
        self.requests.fetch_add(1, Relaxed);
        self.sent.fetch_add(range.end - range.start, Relaxed);
        let bytes = vec![self.bytes.slice(range.start as usize..range.end as usize)];
        std::future::ready(lock(&self.problem).clone().map_or(Ok(bytes), Err)).boxed()
    }
}

fn store_of(size: usize, most_bytes: u64) -> (RemoteStore, Arc<InMemory>) {
    let mut bytes = vec![0; size];
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    let client = Arc::new(InMemory { bytes: bytes.into(), ..InMemory::default() });
    let given = client.clone();
    (RemoteStore::new(Box::new(move || Ok(given.clone())), Allowance::of(most_bytes).into()), client)
}

fn read(store: &RemoteStore, name: &str, range: Range<usize>) -> Answer<Vec<u8>> {
    let path = Path::new("s3a://sales").join(name);
    let stat = Stat { size: store.stat(Path::new("s3a://sales/a")).unwrap().size, ..Stat::bare(EntryKind::File) };
    let mut file = store.open(&path, &stat).unwrap();
    let mut bytes = vec![0; range.len()];
    let mut filled = 0;
    while filled < bytes.len() {
        let read = file.read_range((range.start + filled) as u64, &mut bytes[filled..]);
        filled += read.map_err(|fault| fault.problem.remote().unwrap().clone())?;
    }
    Ok(bytes)
}

#[test]
fn any_reads_give_the_bytes_and_fetch_each_once() {
    const SIZE: usize = 3 << 20;
    for seed in 0..20 {
        let (store, client) = store_of(SIZE, SIZE as u64);
        let mut random = fastrand::Rng::with_seed(seed);
        let some = (0..30).map(|_| {
            let start = random.usize(..SIZE);
            start..SIZE.min(start + (1 << random.u32(..21)))
        });
        for range in some.chain(std::iter::once(0..SIZE)) {
            assert!(read(&store, "a", range.clone()).unwrap() == client.bytes[range], "seed {seed}");
        }
        assert_eq!(client.sent.load(Relaxed), SIZE as u64, "seed {seed}");
    }
}

#[test]
fn no_more_is_fetched_than_is_allowed() {
    let (store, client) = store_of(1 << 20, 500_000);
    assert_eq!(read(&store, "a", 0..1 << 20), Err(RemoteProblem::OverLimit { most: 500_000 }));
    assert!(client.sent.load(Relaxed) <= 500_000);
}

#[test]
fn a_silent_store_is_given_up_until_it_is_refreshed() {
    let (store, client) = store_of(10, 1_000);
    *lock(&client.problem) = Some(RemoteProblem::NoAnswer);
    for name in 0..50 {
        assert_eq!(read(&store, &name.to_string(), 0..10), Err(RemoteProblem::NoAnswer));
    }
    assert_eq!(client.requests.load(Relaxed), u64::from(connection::MOST_SILENCES));

    *lock(&client.problem) = None;
    store.refresh();
    assert_eq!(read(&store, "0", 0..10).unwrap(), client.bytes);
}

#[test]
fn a_client_that_panics_gives_a_fault() {
    let listed = store_of(0, 0).0.list(Path::new("s3a://sales"), &mut |_, _| Ok(()));
    assert!(matches!(listed.unwrap_err().problem.remote(), Some(RemoteProblem::Failed { .. })));
}

#[test]
fn a_full_spool_never_gives_other_bytes() {
    let spool = Spool::of_size(10);
    let positions = [b"aaaa", b"bbbb", b"cccc"].map(|text| spool.add(&[Bytes::from_static(text)], 4).unwrap());
    let kept = positions.map(|position| {
        let mut buffer = [0; 4];
        spool.read(position, &mut buffer).unwrap().then_some(buffer)
    });
    assert_eq!(kept, [None, Some(*b"bbbb"), Some(*b"cccc")]);
}
