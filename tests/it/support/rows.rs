//! The store, read and changed behind the gateway's back.

use serde_json::Value;

use super::Gateway;

impl Gateway {
    /// `pk sk` of each row for which that is like `pattern`.
    pub fn rows(&self, pattern: &str) -> Vec<String> {
        let database = self.database();
        let select = "SELECT pk || ' ' || sk AS name FROM items WHERE name LIKE ?";
        let mut statement = database.prepare(select).unwrap();
        statement.query_map([pattern], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }

    pub fn record(&self, row: &str) -> Value {
        let select = "SELECT data FROM items WHERE pk || ' ' || sk = ?";
        let data: Vec<u8> = self.database().query_row(select, [row], |row| row.get(0)).unwrap();
        serde_json::from_slice(&data).unwrap()
    }

    /// Whether any job is due by this time, or was due as soon as it was made.
    pub fn has_work(&self, by: jiff::Timestamp) -> bool {
        let database = self.database();
        let mut select = database.prepare("SELECT data FROM items WHERE pk LIKE 'JOB#%'").unwrap();
        let mut jobs = select.query_map([], |row| row.get::<_, Vec<u8>>(0)).unwrap();
        jobs.any(|data| {
            let job: Value = serde_json::from_slice(&data.unwrap()).unwrap();
            let time = |name: &str| job[name].as_str().map(|it| it.parse().unwrap());
            time("due_at").is_some_and(|due| Some(due) <= time("created_at").max(Some(by)))
        })
    }

    /// Edits each record that [`Self::rows`] finds, of which there must be one at least.
    pub fn edit(&self, pattern: &str, change: impl Fn(&mut Value)) {
        let rows = self.rows(pattern);
        assert!(!rows.is_empty(), "no row is like {pattern}");
        for row in rows {
            let mut record = self.record(&row);
            change(&mut record);
            self.overwrite(&row, record.to_string().as_bytes());
        }
    }

    /// A copy has its record's version, and changes with it.
    pub fn overwrite(&self, row: &str, data: &[u8]) {
        let update = "UPDATE items SET data = ?
            WHERE version = (SELECT version FROM items WHERE pk || ' ' || sk = ?)";
        assert!(self.database().execute(update, (data, row)).unwrap() > 0);
    }

    /// The store takes this many more changes of a row, and then none.
    pub fn allow_writes(&self, count: usize) {
        let guard = "BEGIN SELECT RAISE(FAIL, 'stopped') FROM budget WHERE writes = 0;
            UPDATE budget SET writes = writes - 1; END";
        let setup = format!(
            "BEGIN IMMEDIATE; CREATE TABLE budget AS SELECT {count} AS writes;
            CREATE TRIGGER on_put BEFORE INSERT ON items {guard};
            CREATE TRIGGER on_delete BEFORE DELETE ON items {guard}; COMMIT"
        );
        self.database().execute_batch(&setup).unwrap();
    }

    /// The store refuses each row, `NEW`, of which this holds, until [`Self::accept_writes`].
    pub fn refuse_writes(&self, condition: &str) {
        let guard = "BEGIN SELECT RAISE(FAIL, 'refused'); END";
        let setup =
            format!("CREATE TRIGGER refusal BEFORE INSERT ON items WHEN {condition} {guard}");
        self.database().execute_batch(&setup).unwrap();
    }

    /// Jobs are queued, but no worker can take one.
    pub fn hold_jobs(&self) {
        self.refuse_writes(
            "NEW.pk LIKE 'JOB#%' AND CAST(NEW.data AS TEXT) ->> 'leased_until' NOT NULL",
        );
    }

    pub fn accept_writes(&self) {
        self.database().execute_batch("DROP TRIGGER refusal").unwrap();
    }

    /// Nothing in the data folder or in the process's output has any of these.
    #[track_caller]
    pub fn assert_keeps_none_of(&self, secrets: &[&str]) {
        let files = self.files().into_iter().map(|file| std::fs::read(file).unwrap_or_default());
        let files = String::from_iter(files.map(|it| String::from_utf8_lossy(&it).into_owned()));
        let kept = [files, self.logs(), self.stdout()].concat();
        assert_eq!(secrets.iter().find(|secret| kept.contains(**secret)), None);
    }

    pub fn allow_all_writes(&self) {
        let undo = "BEGIN IMMEDIATE; DROP TRIGGER on_put; DROP TRIGGER on_delete; DROP TABLE budget; COMMIT";
        self.database().execute_batch(undo).unwrap();
    }
}
