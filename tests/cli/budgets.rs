use crate::support::{Folder, rows, uniform};

/// Far more than any machine finishes in a test's time.
fn endless() -> Folder {
    Folder::new().with("m.txt", uniform(120, 3) + "[Constraint]\np0 != p1\n")
}

#[track_caller]
fn check_partial_suite(folder: &Folder) {
    let rows = rows(&folder.read("s.csv"));
    assert!(!rows.is_empty());
    assert!(
        rows.iter().all(|row| row["p0"] != row["p1"] && row.values().all(|cell| cell.parse::<u8>().is_ok()))
    );
}

#[test]
fn at_a_limit_the_suite_is_valid_and_the_summary_says_how_far_it_got() {
    let wide = Folder::new().with("m.txt", uniform(8, 12) + "[Constraint]\np0 != p1\n");
    for (folder, flags, reason) in
        [(endless(), "--time-limit 1s", "time-limit"), (wide, "--memory-limit 24MiB", "memory-limit")]
    {
        let document = folder.json(&format!("generate m.txt -t 6 --algorithm ipog {flags} -o s.csv"), 3);
        let partial = &document["partial"];
        assert_eq!(document["stopped"], reason);
        assert!((0.0..1.0).contains(&partial["covered"].as_f64().unwrap()));
        assert!(partial["advice"][0].as_str().unwrap().starts_with("`-t "));
        check_partial_suite(&folder);
    }
}

#[test]
fn a_count_that_runs_out_of_time_is_no_result() {
    let document = endless().with("s.csv", "p0\n1\n").json("coverage m.txt s.csv -t 6 --time-limit 100ms", 3);
    assert!(document.get("t_way").is_none());
}

/// More pigeons than holes: no valid row, and no short proof of that.
#[test]
fn a_constraint_too_hard_for_the_budget_ends_in_exit_3() {
    let apart = (0..24).flat_map(|a| (0..a).map(move |b| format!("p{a} != p{b}\n")));
    let folder = Folder::new().with("m.txt", uniform(24, 23) + "[Constraint]\n" + &String::from_iter(apart));
    folder.json("generate m.txt --time-limit 300ms", 3);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_there_is() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let folder = endless();
    let mut command = folder.command("generate /dev/stdin -t 6 --algorithm ipog -o s.csv");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so that the write ends only when the process has started to read.
    let model = folder.read("m.txt") + &"\n".repeat(1 << 17);
    child.stdin.take().unwrap().write_all(model.as_bytes()).unwrap();
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    if output.stderr.starts_with(b"Stopped by Ctrl-C; wrote") {
        check_partial_suite(&folder);
    } else {
        assert!(String::from_utf8_lossy(&output.stderr).contains("stopped by Ctrl-C while"));
    }
}

#[test]
fn an_input_that_cannot_fit_is_not_parsed() {
    let folder = Folder::new().with("big.xml", "<".repeat(1 << 20));
    let document = folder.json("generate big.xml --memory-limit 24MiB", 3);
    assert_eq!(document["diagnostics"][0]["code"], "out-of-budget");
}
